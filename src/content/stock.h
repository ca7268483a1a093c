/* The files of stock/, built into the library. Those at its top lie beneath all content; those in
 * a subfolder are included on request, as `stock:archetypes` for optional/archetypes.yaml. */
#ifndef GR_STOCK_H
#define GR_STOCK_H

#include <stddef.h>

typedef struct gr_stock_file {
    const char *path; /* within stock/; null ends the table */
    const char *text;
    size_t size;
} gr_stock_file;

extern const gr_stock_file gr_stock[];

#endif
