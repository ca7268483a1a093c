/* Small pieces of SVG. */
#ifndef CLI_VIEW_SVG_H
#define CLI_VIEW_SVG_H

#include "output.h"

/* Text for XML, in an element or an attribute. What XML cannot hold becomes U+FFFD. */
void cli_xml_text(FILE *out, const char *text);
/* Path data: a command, and a point to a tenth of a pixel. */
void cli_svg_point(FILE *out, char command, double x, double y);
/* `attributes` is markup, and `text` is not. */
void cli_svg_label(FILE *out, double x, double y, const char *attributes, const char *text);

#endif
