/* Clouds that block sight. */
#include "sense/stimuli.h"

#define CLOUD_HEADROOM 3.0 /* even a small puff stands taller than a person's eyes */

uint64_t gr_add_cloud(gr_lane *lane, grue_vec3 at, float radius, grue_time lasts) {
    gr_stimuli *stimuli = gr_stimuli_of(lane->world);
    if (stimuli->clouds.rows.count >= GRUE_MAX_CLOUDS) return 0;
    gr_cloud *cloud = gr_rows_add(&stimuli->clouds);
    if (!cloud) {
        lane->failed = true;
        return 0;
    }
    *cloud = (gr_cloud){gr_next_stimulus(stimuli), gr_later(lane->world->now, lasts), at, radius};
    gr_boxes_clear(&stimuli->cloud_boxes);
    return cloud->id;
}

static void drop_cloud(gr_stimuli *stimuli, int32_t row) {
    gr_rows_remove(&stimuli->clouds, row);
    gr_boxes_clear(&stimuli->cloud_boxes);
}

bool gr_remove_cloud(grue_world *world, uint64_t id) {
    gr_stimuli *stimuli = gr_stimuli_of(world);
    for (int32_t i = 0; i < stimuli->clouds.rows.count; i++) {
        if (GR_ROW(&stimuli->clouds, gr_cloud, i)->id != id) continue;
        drop_cloud(stimuli, i);
        return true;
    }
    return false;
}

static bool crosses(const gr_cloud *cloud, grue_vec3 from, grue_vec3 to) {
    double x = (double)from.x - cloud->at.x, dx = (double)to.x - from.x;
    double y = (double)from.y - cloud->at.y, dy = (double)to.y - from.y;
    double z = (double)from.z - cloud->at.z, dz = (double)to.z - from.z;
    double bottom = -cloud->radius, top = gr_max(cloud->radius, CLOUD_HEADROOM);
    /* The stretch of the line that is level with the column, then its nearest point to the axis. */
    double first = 0, last = 1;
    if (dz != 0) {
        first = gr_max(first, ((dz > 0 ? bottom : top) - z) / dz);
        last = gr_min(last, ((dz > 0 ? top : bottom) - z) / dz);
    } else if (z < bottom || z > top) {
        return false;
    }
    if (first > last) return false;
    double span = dx * dx + dy * dy;
    double along = gr_clamp(span > 0 ? -(x * dx + y * dy) / span : 0, first, last);
    x += along * dx;
    y += along * dy;
    return x * x + y * y < (double)cloud->radius * cloud->radius;
}

bool gr_clouded(const grue_world *world, grue_vec3 from, grue_vec3 to) {
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    if (stimuli->clouds.rows.count == 0) return false;
    gr_box line = gr_box_at(from);
    gr_widen(&line, gr_box_at(to));
    gr_box_walk walk;
    gr_boxes_walk(&walk, &stimuli->cloud_boxes, line, stimuli->clouds.rows.count);
    for (int32_t i; (i = gr_boxes_next(&walk)) != GRUE_NONE;)
        if (crosses(GR_ROW(&stimuli->clouds, gr_cloud, i), from, to)) return true;
    return false;
}

static void expire_clouds(gr_stimuli *stimuli, grue_time now) {
    for (int32_t i = stimuli->clouds.rows.count; i-- > 0;)
        if (GR_ROW(&stimuli->clouds, gr_cloud, i)->ends < now) drop_cloud(stimuli, i);
}

static bool index_clouds(const grue_world *world, gr_stimuli *stimuli) {
    gr_boxes *boxes = &stimuli->cloud_boxes;
    const gr_array *rows = &stimuli->clouds.rows;
    if (boxes->sorted) return true;
    if (!gr_boxes_reserve(boxes, gr_allocator(world), rows->capacity)) return false;
    for (int32_t i = 0; i < rows->count; i++) {
        const gr_cloud *cloud = GR_AT(rows, gr_cloud, i);
        gr_boxes_add(boxes, gr_box_round(cloud->at, cloud->radius));
    }
    gr_boxes_sort(boxes);
    return true;
}

void gr_tend_clouds(gr_lane *lane) {
    gr_stimuli *stimuli = gr_stimuli_of(lane->world);
    expire_clouds(stimuli, lane->world->now);
    lane->failed |= !index_clouds(lane->world, stimuli);
}
