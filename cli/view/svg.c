#include "view/svg.h"

#include <string.h>

void cli_xml_text(FILE *out, const char *text) {
    while (*text) {
        uint32_t character;
        int length = cli_decode(text, &character);
        if (length == 0 || cli_is_control(character) || (character | 1) == 0xFFFF)
            fputs("\xEF\xBF\xBD", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length ? length : 1;
    }
}

void cli_svg_point(FILE *out, char command, double x, double y) {
    char across[GRUE_NUMBER_TEXT], down[GRUE_NUMBER_TEXT];
    fprintf(out, "%c%s %s", command, grue_format_number(across, x, 1),
            grue_format_number(down, y, 1));
}

void cli_svg_label(FILE *out, double x, double y, const char *attributes, const char *text) {
    fprintf(out, "<text x='%.1f' y='%.1f' %s>", x, y, attributes);
    cli_xml_text(out, text);
    fputs("</text>\n", out);
}
