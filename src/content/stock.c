/* Finding the stock files by name. */
#include "content/stock.h"
#include "content/load.h"

gr_phrase gr_stock_source_name(int32_t index) {
    gr_phrase name = {GR_STOCK_PREFIX};
    const char *file = grue_stock_name(index);
    gr_phrase_add(&name, "%.*s", (int)strcspn(file, "."), file);
    return name;
}

int32_t gr_stock_find(const char *name) {
    size_t length = strlen(name);
    for (int32_t i = 0; gr_stock[i].path; i++) {
        const char *file = gr_base_name(gr_stock[i].path);
        if (strncmp(file, name, length) == 0 && (!file[length] || file[length] == '.')) return i;
    }
    return -1;
}

const char *grue_stock_name(int32_t index) {
    for (int32_t i = 0; gr_stock[i].path; i++)
        if (i == index) return gr_base_name(gr_stock[i].path);
    return NULL;
}

/* Stock files are ours and regular: a section starts a line, and its entries are indented by two.
 */
static bool defines_brain(const char *text, const char *name) {
    size_t length = strlen(name);
    bool in_brains = false;
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (!strchr(" #\r\n", *line)) in_brains = strncmp(line, "brains:", strlen("brains:")) == 0;
        if (in_brains && strspn(line, " ") == 2 && strncmp(line + 2, name, length) == 0 &&
            line[2 + length] == ':')
            return true;
    }
    return false;
}

const char *grue_stock_text(const char *name) {
    if (!name) return NULL;
    int32_t found = gr_stock_find(name);
    if (found >= 0) return gr_stock[found].text;
    for (int32_t i = 0; gr_stock[i].path; i++)
        if (defines_brain(gr_stock[i].text, name)) return gr_stock[i].text;
    return NULL;
}
