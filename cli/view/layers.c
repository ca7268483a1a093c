/* All of the picture but its ground. */
#include "view/layers.h"

#include "grue/defs.h"
#include "view/svg.h"

#include <math.h>

enum { MOST_CONES = 1000, MOST_NAMES = 30, MOST_BODIES = 20000 };

#define NAME_STYLE                                                                                 \
    "font-size='12' text-anchor='middle' stroke='#0d1017' stroke-width='3' stroke-opacity='.7' "   \
    "stroke-linejoin='round' paint-order='stroke'"

typedef struct pixel {
    double x, y;
} pixel;

typedef double reach_fn(const cli_scene *scene, grue_vec3 from, double angle, double range);

static pixel place(const cli_sheet *sheet, double x, double y) {
    return (pixel){(x - sheet->left) * sheet->scale, (y - sheet->top) * sheet->scale};
}

static pixel ahead(pixel from, double angle, double distance) {
    return (pixel){from.x + grue_cos(angle) * distance, from.y + grue_sin(angle) * distance};
}

static void put(const cli_sheet *sheet, char command, pixel at) {
    cli_svg_point(sheet->out, command, at.x, at.y);
}

/* Leaves the element open for more attributes. */
static void begin_circle(const cli_sheet *sheet, pixel at, double radius) {
    fprintf(sheet->out, "<circle cx='%.1f' cy='%.1f' r='%.1f'", at.x, at.y, radius);
}

static bool in_line(pixel a, pixel b, pixel c) {
    double twice_area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return fabs(twice_area) <= 0.02 * hypot(c.x - a.x, c.y - a.y);
}

/* The outline of what rays reach within an arc, as path data. */
static void put_fan(const cli_sheet *sheet, reach_fn *reach, grue_vec3 from, double facing,
                    double arc, double range) {
    pixel origin = place(sheet, from.x, from.y), kept = origin, last = origin;
    int rays = (int)fmin(fmax(range * sheet->scale * arc / 180, 4), arc * 4 + 4);
    if (arc < 360) put(sheet, 'M', origin);
    for (int i = 0; i <= rays; i++) {
        double angle = facing + arc * ((double)i / rays - 0.5);
        pixel end = ahead(origin, angle, reach(sheet->scene, from, angle, range) * sheet->scale);
        if (i == 1 || (i > 1 && !in_line(kept, last, end))) {
            put(sheet, i == 1 && arc >= 360 ? 'M' : 'L', last);
            kept = last;
        }
        last = end;
    }
    put(sheet, 'L', last);
    fputc('z', sheet->out);
}

void cli_draw_light(cli_sheet *sheet) {
    grue_lamp lamp;
    for (grue_id id = 0; cli_scene_lamp(sheet->scene, id, &lamp); id++) {
        if (!lamp.lit) continue;
        pixel at = place(sheet, lamp.at.x, lamp.at.y);
        fprintf(sheet->out,
                "<radialGradient id='lamp%d' gradientUnits='userSpaceOnUse' cx='%.1f' cy='%.1f' "
                "r='%.1f'><stop stop-color='#%06x' stop-opacity='%.2f'/><stop offset='1' "
                "stop-color='#%06x' stop-opacity='0'/></radialGradient>\n"
                "<path class='light' fill='url(#lamp%d)' d='",
                id, at.x, at.y, lamp.radius * sheet->scale, CLI_LAMPLIGHT,
                fmin(lamp.brightness, 1) * 0.55, CLI_LAMPLIGHT, id);
        put_fan(sheet, cli_light_reach, lamp.at, 0, 360, lamp.radius);
        fputs("'/>\n", sheet->out);
    }
}

void cli_draw_cones(cli_sheet *sheet) {
    const cli_scenario *scenario = sheet->scene->scenario;
    fputs("<g fill-opacity='.13' stroke-opacity='.4' stroke-width='.8' stroke-linejoin='round'>\n",
          sheet->out);
    for (int32_t i = 0, drawn = 0; i < grue_arena_body_count(scenario->arena); i++) {
        grue_arena_body body = cli_body(scenario, i);
        cli_colour colour = cli_tint_colour(cli_scene_tint(sheet->scene, &body));
        grue_cone cone;
        for (int32_t c = 0; drawn < MOST_CONES && cli_scene_cone(sheet->scene, &body, c, &cone);
             c++) {
            if (cone.range <= 0) continue;
            fprintf(sheet->out, "<path class='cone' fill='#%06x' stroke='#%06x'%s d='", colour,
                    colour, cone.glimpse ? " fill-opacity='.04' stroke-dasharray='2 3'" : "");
            put_fan(sheet, cli_sight_reach, body.position, body.facing + cone.facing, cone.arc,
                    cone.range);
            fputs("'/>\n", sheet->out);
            sheet->features[cone.glimpse ? CLI_GLIMPSES : CLI_CONES] = true;
            drawn++;
        }
    }
    fputs("</g>\n", sheet->out);
}

static void draw_route(cli_sheet *sheet, const grue_route *route) {
    const grue_waypoint *points = route->points.items;
    fprintf(sheet->out,
            "<g class='route' stroke='#%06x' opacity='.6' fill='none'>"
            "<path stroke-dasharray='6 5' d='",
            CLI_ROUTE_COLOUR);
    for (int32_t i = 0; i < route->points.count; i++)
        put(sheet, i ? 'L' : 'M', place(sheet, points[i].at.x, points[i].at.y));
    fputs(route->mode == GRUE_ROUTE_LOOP && route->points.count > 2 ? "z'/>" : "'/>", sheet->out);
    for (int32_t i = 0; i < route->points.count; i++) {
        begin_circle(sheet, place(sheet, points[i].at.x, points[i].at.y), 3);
        fputs("/>", sheet->out);
    }
    fputs("</g>\n", sheet->out);
    sheet->features[CLI_ROUTES] = true;
}

static void draw_region(cli_sheet *sheet, const grue_area *area, const char *name) {
    pixel from = place(sheet, area->from.x, area->from.y),
          to = place(sheet, area->to.x, area->to.y);
    fprintf(sheet->out,
            "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' rx='3' fill='none' "
            "stroke='#%06x' stroke-opacity='.5' stroke-dasharray='1 3'/>\n",
            from.x, from.y, to.x - from.x, to.y - from.y, CLI_ROUTE_COLOUR);
    if (to.x - from.x > 7 * cli_width(name))
        cli_svg_label(sheet->out, from.x + 4, from.y + 13, "font-size='11' opacity='.7'", name);
    sheet->features[CLI_REGIONS] = true;
}

void cli_draw_places(cli_sheet *sheet) {
    const grue_pack *pack = sheet->scene->scenario->pack;
    for (grue_id id = 0; grue_pack_region(pack, id); id++)
        draw_region(sheet, grue_pack_region(pack, id), grue_pack_name(pack, "regions", id));
    for (grue_id id = 0; grue_pack_route(pack, id); id++)
        draw_route(sheet, grue_pack_route(pack, id));
    grue_lamp lamp;
    for (grue_id id = 0; cli_scene_lamp(sheet->scene, id, &lamp); id++) {
        begin_circle(sheet, place(sheet, lamp.at.x, lamp.at.y), 3.5);
        fprintf(sheet->out, " fill='#%06x' stroke='#%06x'/>\n",
                lamp.lit ? CLI_LAMPLIGHT : CLI_PAPER, CLI_LAMPLIGHT);
        sheet->features[CLI_LAMPS] = true;
    }
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(cli_scene_world(sheet->scene), i, &mark, sizeof mark);
         i++) {
        fputs("<path d='", sheet->out);
        put(sheet, 'M', place(sheet, mark.at.x, mark.at.y));
        fputs("m0-5l5 5-5 5-5-5z'><title>", sheet->out);
        cli_xml_text(sheet->out, grue_pack_name(pack, "mark_kinds", mark.kind));
        fputs("</title></path>\n", sheet->out);
        sheet->features[CLI_MARKS] = true;
    }
}

static void draw_trail(cli_sheet *sheet, const cli_trail *trail) {
    for (int32_t i = 1; i < trail->count;) {
        const cli_footprint *print = &trail->prints[i];
        if (print->leap) {
            i++;
            continue;
        }
        int32_t tint = print->tint;
        fprintf(sheet->out, "<path class='trail' stroke='#%06x' d='", cli_tint_colour(tint));
        put(sheet, 'M', place(sheet, print[-1].x, print[-1].y));
        for (; i < trail->count && !print->leap && print->tint == tint; i++, print++)
            put(sheet, 'L', place(sheet, print->x, print->y));
        fputs("'/>\n", sheet->out);
        sheet->tints[tint] = sheet->features[CLI_TRAILS] = true;
    }
}

void cli_draw_trails(cli_sheet *sheet, const cli_trails *trails) {
    bool crowd = trails->count > MOST_NAMES;
    fprintf(sheet->out,
            "<g fill='none' stroke-width='%s' stroke-opacity='%s' stroke-linecap='round' "
            "stroke-linejoin='round'>\n",
            crowd ? ".8" : "2", crowd ? ".4" : ".8");
    for (int32_t i = 0; i < trails->count; i++) draw_trail(sheet, &trails->trails[i]);
    fputs("</g>\n", sheet->out);
}

void cli_draw_clouds(cli_sheet *sheet) {
    grue_cloud cloud;
    for (int32_t i = 0; cli_scene_cloud(sheet->scene, i, &cloud); i++) {
        begin_circle(sheet, place(sheet, cloud.at.x, cloud.at.y), cloud.radius * sheet->scale);
        fprintf(sheet->out, " class='cloud' fill='#%06x' fill-opacity='.35'/>\n", CLI_SMOKE);
        sheet->features[CLI_CLOUDS] = true;
    }
}

static double body_radius(const cli_sheet *sheet, const grue_arena_body *body) {
    return fmax(body->radius * sheet->scale, 3);
}

static void draw_body(cli_sheet *sheet, const grue_arena_body *body) {
    int32_t tint = cli_scene_tint(sheet->scene, body);
    pixel at = place(sheet, body->position.x, body->position.y);
    double radius = body_radius(sheet, body);
    fprintf(sheet->out, "<g class='actor' fill='#%06x' stroke='#%06x'><title>",
            cli_tint_colour(tint), CLI_PAPER);
    cli_xml_text(sheet->out, body->name);
    fputs(": ", sheet->out);
    cli_xml_text(sheet->out, cli_tint_name(sheet->scene, tint));
    fputs("</title>", sheet->out);
    begin_circle(sheet, at, radius);
    fprintf(sheet->out, "/><path stroke-width='%.1f' stroke-linecap='round' d='", radius / 4);
    for (int arm = 0; arm < (body->alive ? 1 : 4); arm++) { /* a nose, or a cross */
        put(sheet, 'M', at);
        put(sheet, 'L', ahead(at, body->alive ? body->facing : 45 + 90 * arm, radius * 0.9));
    }
    fputs("'/></g>\n", sheet->out);
    sheet->tints[tint] = true;
}

void cli_draw_bodies(cli_sheet *sheet) {
    const cli_scenario *scenario = sheet->scene->scenario;
    int32_t count = grue_arena_body_count(scenario->arena);
    for (int32_t i = 0; i < count && i < MOST_BODIES; i++) {
        grue_arena_body body = cli_body(scenario, i);
        if (!body.gone) draw_body(sheet, &body);
    }
    for (int32_t i = 0; i < count && count <= MOST_NAMES; i++) {
        grue_arena_body body = cli_body(scenario, i);
        pixel at = place(sheet, body.position.x, body.position.y);
        if (!body.gone)
            cli_svg_label(sheet->out, at.x, fmax(at.y - body_radius(sheet, &body) - 5, 12),
                          NAME_STYLE, body.name);
    }
}
