/* Series evaluated in a fixed order, after exact range reduction. */
#include "base/maths.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define LN2 0.6931471805599453

double grue_wrap_angle(double degrees) {
    if (degrees > -180 && degrees <= 180) return degrees;
    if (!isfinite(degrees)) return 0;
    double angle = fmod(degrees, 360);
    if (angle > 180) return angle - 360;
    return angle <= -180 ? angle + 360 : angle;
}

/* Both are good to about 1e-14 within 45 degrees of zero. */
static double near_sin(double degrees) {
    double x = degrees * RADIANS_PER_DEGREE;
    double s = x * x;
    double tail = 1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800));
    return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * tail))));
}

static double near_cos(double degrees) {
    double x = degrees * RADIANS_PER_DEGREE;
    double s = x * x;
    double tail = -1.0 / 3628800 + s * (1.0 / 479001600 + s * (-1.0 / 87178291200));
    return 1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * tail))));
}

double grue_sin(double degrees) {
    double angle = grue_wrap_angle(degrees);
    double size = fabs(angle);
    if (size > 90) size = 180 - size;
    double value = size > 45 ? near_cos(90 - size) : near_sin(size);
    return angle < 0 ? -value : value;
}

double grue_cos(double degrees) {
    double size = fabs(grue_wrap_angle(degrees));
    bool behind = size > 90;
    if (behind) size = 180 - size;
    double value = size > 45 ? near_sin(90 - size) : near_cos(size);
    return behind ? -value : value;
}

/* The arctangent of 0 to 1, measured from the nearest of 0, 22.5 and 45 degrees. */
static double unit_atan(double ratio) {
    static const double tangents[] = {0, 0.41421356237309503, 1};
    static const double terms[] = {-1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9,
                                   -1.0 / 7,  1.0 / 5,  -1.0 / 3,  1};
    int part = (ratio > 0.198912) + (ratio > 0.668179);
    double x = (ratio - tangents[part]) / (1 + ratio * tangents[part]);
    double sum = 0;
    for (int i = 0; i < 8; i++) sum = sum * (x * x) + terms[i];
    return 22.5 * part + x * sum / RADIANS_PER_DEGREE;
}

double grue_atan2(double y, double x) {
    double across = fabs(x);
    double up = fabs(y);
    if (!isfinite(across + up) || across + up == 0) return 0;
    double angle = up > across ? 90 - unit_atan(across / up) : unit_atan(up / across);
    if (x < 0) angle = 180 - angle;
    return y < 0 && angle < 180 ? -angle : angle;
}

double grue_exp(double x) {
    if (!(x > -745)) return isnan(x) ? x : 0;
    if (x > 710) return INFINITY;
    double doublings = floor(x / LN2 + 0.5);
    double rest = x - doublings * LN2;
    double sum = 1;
    for (int n = 14; n > 0; n--) sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

double grue_log(double x) {
    if (!(x > 0)) return x == 0 ? -INFINITY : NAN;
    if (isinf(x)) return x;
    int doublings = 0;
    double fraction = frexp(x, &doublings);
    if (fraction < 0.7071) {
        fraction *= 2;
        doublings--;
    }
    double z = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2) sum = sum * (z * z) + 1.0 / n;
    return 2 * z * sum + doublings * LN2;
}
