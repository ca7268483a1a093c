#include "analysis/chart.h"

#include "view/svg.h"

#include <math.h>

enum { LEFT = 70, WIDE = 560, TOP = 40, TALL = 220, BELOW = 56, ROW = 18, LETTER = 7 };

typedef struct frame {
    FILE *out;
    const cli_panel *panel;
    size_t count; /* of x */
    double top, low, high, step;
} frame;

static const char *colour(size_t series) {
    static const char *const colours[] = {"#2f6fb5", "#e08a1e", "#3a9a68", "#c8484c",
                                          "#8563b8", "#8c6a52", "#d078b0", "#6d7780",
                                          "#a5a52a", "#2aa9bd", "#1b3a63", "#f2c36b"};
    return colours[series % (sizeof colours / sizeof *colours)];
}

static const char *text_at(const json_t *list, size_t index) {
    return json_string_value(json_array_get(list, index));
}

static double x_at(const frame *f, double index) {
    return LEFT + WIDE * (index + 0.5) / (double)f->count;
}

static double y_at(const frame *f, double value) {
    return f->top + TALL * (f->high - fmin(f->high, fmax(f->low, value))) / (f->high - f->low);
}

static void fit(frame *f) {
    f->low = 0;
    f->high = *f->panel->unit == '%';
    for (size_t i = 0; i < json_array_size(f->panel->names) * f->count; i++) {
        cli_point point = f->panel->points[i];
        f->low = fmin(f->low, point.value < 0 ? fmin(point.value, point.low) : 0);
        f->high = fmax(f->high, fmax(point.value, point.high));
    }
    if (f->high == f->low) f->high = 1;
    double rough = (f->high - f->low) / 5, power = pow(10, floor(log10(rough)));
    f->step = power * (rough > 5.001 * power   ? 10
                       : rough > 2.001 * power ? 5
                       : rough > 1.001 * power ? 2
                                               : 1);
    f->low = floor(f->low / f->step) * f->step;
    f->high = ceil(f->high / f->step - 1e-6) * f->step;
}

static void draw_axes(const frame *f, const char *x_title, const json_t *labels) {
    cli_svg_label(f->out, LEFT, f->top - 14, "font-size='15' font-weight='bold'", f->panel->title);
    for (int i = 0; f->low + i * f->step < f->high + f->step / 2; i++) {
        double value = f->low + i * f->step;
        fprintf(f->out,
                "<path d='M%d %.1fh%d' stroke='#ddd'/><text x='%d' y='%.1f' "
                "text-anchor='end'>%g%s</text>\n",
                LEFT, y_at(f, value), WIDE, LEFT - 8, y_at(f, value) + 4,
                *f->panel->unit == '%' ? value * 100 : value, f->panel->unit);
    }
    double widest = 0;
    for (size_t i = 0; i < f->count; i++) widest = fmax(widest, cli_width(text_at(labels, i)));
    size_t every = (size_t)ceil((widest + 1) * LETTER * (double)f->count / WIDE);
    for (size_t i = 0; i < f->count; i += every)
        cli_svg_label(f->out, x_at(f, (double)i), f->top + TALL + 18, "text-anchor='middle'",
                      text_at(labels, i));
    cli_svg_label(f->out, LEFT + WIDE / 2.0, f->top + TALL + 40, "text-anchor='middle' fill='#555'",
                  x_title);
}

static void draw_stack(const frame *f, size_t x) {
    double sum = 0, width = (double)WIDE / (double)f->count, gap = width > 12 ? 1 : 0;
    for (size_t series = 0; series < json_array_size(f->panel->names); series++) {
        double value = f->panel->points[series * f->count + x].value;
        if (!(value > 0)) continue;
        fprintf(f->out, "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' fill='%s'><title>",
                x_at(f, (double)x - 0.5) + gap, y_at(f, sum + value), width - 2 * gap,
                y_at(f, sum) - y_at(f, sum + value), colour(series));
        cli_xml_text(f->out, text_at(f->panel->names, series));
        fprintf(f->out, ": %.1f%%</title></rect>\n", value * 100);
        sum += value;
    }
}

static void draw_line(const frame *f, size_t series) {
    const cli_point *points = &f->panel->points[series * f->count];
    fprintf(f->out, "<g stroke='%s' fill='%s'>\n", colour(series), colour(series));
    for (size_t i = 0; i < f->count; i++) {
        if (isnan(points[i].value)) continue;
        double x = x_at(f, (double)i), y = y_at(f, points[i].value);
        fprintf(f->out, "<circle cx='%.1f' cy='%.1f' r='3'/>", x, y);
        if (!isnan(points[i].low))
            fprintf(f->out, "<path d='M%.1f %.1fV%.1f' stroke-width='7' opacity='0.25'/>", x,
                    y_at(f, points[i].low), y_at(f, points[i].high));
        if (i > 0 && !isnan(points[i - 1].value))
            fprintf(f->out, "<path d='M%.1f %.1fL%.1f %.1f' stroke-width='2'/>", x, y,
                    x_at(f, (double)i - 1), y_at(f, points[i - 1].value));
        fputc('\n', f->out);
    }
    fputs("</g>\n", f->out);
}

static void draw_panel(frame *f, const char *x_title, const json_t *labels) {
    size_t series = json_array_size(f->panel->names);
    fit(f);
    draw_axes(f, x_title, labels);
    for (size_t x = 0; f->panel->stacked && x < f->count; x++) draw_stack(f, x);
    for (size_t i = 0; i < series; i++) {
        if (!f->panel->stacked) draw_line(f, i);
        if (!*text_at(f->panel->names, i)) continue;
        double y = f->top + ROW * (double)(f->panel->stacked ? series - 1 - i : i);
        fprintf(f->out, "<rect x='%d' y='%.1f' width='12' height='12' fill='%s'/>",
                LEFT + WIDE + 16, y, colour(i));
        cli_svg_label(f->out, LEFT + WIDE + 34, y + 10, "", text_at(f->panel->names, i));
    }
}

static double height_of(const cli_panel *panel) {
    return TOP + fmax(TALL + BELOW, ROW * (double)json_array_size(panel->names));
}

void cli_chart(FILE *out, const char *x_title, const json_t *x_labels, const cli_panel *panels,
               size_t count) {
    double height = 0, legend = 0;
    for (size_t i = 0; i < count; i++) {
        height += height_of(&panels[i]);
        for (size_t j = 0; j < json_array_size(panels[i].names); j++)
            legend = fmax(legend, cli_width(text_at(panels[i].names, j)));
    }
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            LEFT + WIDE + 50 + LETTER * legend, fmax(height, 1));
    height = 0;
    for (size_t i = 0; i < count; i++) {
        draw_panel(&(frame){out, &panels[i], json_array_size(x_labels), height + TOP}, x_title,
                   x_labels);
        height += height_of(&panels[i]);
    }
    fputs("</svg>\n", out);
}
