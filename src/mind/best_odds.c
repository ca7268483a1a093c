/* The odds of a sum of rolls against a cap, such as damage against hit points.
 *
 * What the rolls add above their least is tallied on a lattice, one more hit at a time. Whole rolls
 * fall on a lattice of ones, which is exact. Fractional ones, and sums too wide for it, are rounded
 * to POINTS steps, keeping their mean. */
#include "mind/best.h"

enum { POINTS = 2048 };

typedef struct tally {
    double step, least;
    int32_t size, used;
    double odds[POINTS + 1]; /* of least + i * step; what falls past the end is above the cap */
} tally;

double gr_power(double base, int32_t exponent) {
    double result = 1;
    for (; exponent > 0; exponent /= 2, base *= base)
        if (exponent % 2) result *= base;
    return result;
}

static double mean_of(grue_roll roll) { return (roll.low + roll.high) / 2; }

static void add_roll(tally *self, grue_roll roll) {
    double width = roll.high - roll.low + (roll.whole ? 1 : 0);
    double faces = roll.high > roll.low ? gr_max(1, floor(width / self->step + 0.5)) : 1;
    self->least += mean_of(roll) - (faces - 1) / 2 * self->step;
    if (faces == 1) return;
    int32_t used = (int32_t)gr_min(self->used + faces - 1, self->size);
    for (int32_t i = 1; i < used; i++)
        self->odds[i] = self->odds[i - 1] + (i < self->used ? self->odds[i] : 0);
    for (int32_t i = used - 1; i >= 0; i--)
        self->odds[i] = (self->odds[i] - (i >= faces ? self->odds[i - (int32_t)faces] : 0)) / faces;
    self->used = used;
}

static gr_odds against(const tally *self, double cap) {
    double under = 0;
    double short_by = 0;
    for (int32_t i = 0; i < self->used; i++) {
        double gap = cap - (self->least + i * self->step);
        if (gap <= GR_TIE) break;
        under += self->odds[i];
        short_by += self->odds[i] * gap;
    }
    return (gr_odds){cap - short_by, gr_max(0, 1 - under)};
}

typedef struct extent {
    double most, width;
    bool whole;
} extent;

static void widen(extent *self, gr_dice dice) {
    self->most += dice.count * dice.roll.high;
    self->width += dice.count * (dice.roll.high - dice.roll.low);
    self->whole &= dice.roll.whole || dice.roll.high == dice.roll.low || dice.count == 0;
}

gr_odds gr_capped_odds(double chance, gr_dice hits, const gr_dice *extras, int32_t extra_count,
                       double cap) {
    extent all = {.whole = true};
    double extra_mean = 0;
    widen(&all, hits);
    for (int32_t i = 0; i < extra_count; i++) {
        widen(&all, extras[i]);
        extra_mean += extras[i].count * mean_of(extras[i].roll);
    }
    if (cap <= 0 || chance <= 0) return (gr_odds){0};
    if (all.most < cap - GR_TIE)
        return (gr_odds){chance * hits.count * mean_of(hits.roll) +
                         (1 - gr_power(1 - chance, hits.count)) * extra_mean};

    tally sum;
    double span = gr_min(all.width, cap);
    sum.step = all.whole && span <= POINTS ? 1 : span / POINTS;
    if (all.whole) sum.step = ceil(sum.step);
    sum.size = (int32_t)gr_min(span / sum.step + 2, POINTS + 1);
    sum.least = 0;
    sum.used = 1;
    sum.odds[0] = 1;
    for (int32_t i = 0; i < extra_count; i++)
        for (int32_t j = 0; j < extras[i].count && sum.least < cap; j++)
            add_roll(&sum, extras[i].roll);
    gr_odds odds = {0};
    double orders = 1; /* in which that many of the hits can land */
    for (int32_t landed = 1; landed <= hits.count; landed++) {
        if (sum.least < cap) add_roll(&sum, hits.roll);
        orders *= (double)(hits.count - landed + 1) / landed;
        double weight =
            orders * gr_power(chance, landed) * gr_power(1 - chance, hits.count - landed);
        gr_odds given = weight > 0 ? against(&sum, cap) : (gr_odds){0};
        odds.mean += weight * given.mean;
        odds.reaches += weight * given.reaches;
    }
    return odds;
}
