/* Cuts a face into triangles by clipping ears. A fan would roof over the stairwell in a floor. */
#include "level.h"

#include <string.h>

typedef struct direction {
    double x, y, z;
} direction;

static direction twice_area(grue_vec3 a, grue_vec3 b, grue_vec3 c) {
    direction u = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    direction v = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    return (direction){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

/* Positive if the three go round the way that the face does. */
static double turn(direction normal, grue_vec3 a, grue_vec3 b, grue_vec3 c) {
    direction area = twice_area(a, b, c);
    return area.x * normal.x + area.y * normal.y + area.z * normal.z;
}

static bool same(grue_vec3 a, grue_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static gr_triangle ear_at(const grue_vec3 *corners, int32_t count, int32_t tip) {
    return (gr_triangle){
        {corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]}};
}

/* A corner may come twice, where a tool has cut a slit to a hole. */
static bool is_ear(direction normal, const grue_vec3 *corners, int32_t count, int32_t tip) {
    gr_triangle ear = ear_at(corners, count, tip);
    grue_vec3 a = ear.corners[0], b = ear.corners[1], c = ear.corners[2];
    double area = turn(normal, a, b, c);
    if (area <= 0) return area == 0;
    for (int32_t i = 0; i < count; i++) {
        grue_vec3 p = corners[i];
        if (same(p, a) || same(p, b) || same(p, c)) continue;
        if (turn(normal, a, b, p) >= 0 && turn(normal, b, c, p) >= 0 && turn(normal, c, a, p) >= 0)
            return false;
    }
    return true;
}

void gr_cut_face(grue_vec3 *corners, int32_t count, gr_triangle *triangles) {
    direction normal = {0};
    for (int32_t i = 2; i < count; i++) {
        direction area = twice_area(corners[0], corners[i - 1], corners[i]);
        normal = (direction){normal.x + area.x, normal.y + area.y, normal.z + area.z};
    }
    /* A face that crosses itself may have no ear. From then on any corner will do. */
    bool tangled = false;
    for (int32_t tip = 1; count >= 3; count--) {
        int32_t tried = 0;
        for (tip %= count; count > 3 && !tangled && !is_ear(normal, corners, count, tip);) {
            tip = (tip + 1) % count;
            tangled = ++tried == count;
        }
        *triangles++ = ear_at(corners, count, tip);
        memmove(corners + tip, corners + tip + 1, (size_t)(count - tip - 1) * sizeof *corners);
    }
}
