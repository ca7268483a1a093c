/* The map readers. Each leaves its outcome in the import. */
#ifndef GR_FORMATS_READERS_H
#define GR_FORMATS_READERS_H

#include "document.h"

void gr_movingai_read(gr_import *import, gr_span text);
void gr_tiled_read(gr_import *import, const gr_item *root);

/* True of a project or of one of its separate levels. */
bool gr_ldtk_recognises(const gr_item *root);
void gr_ldtk_read(gr_import *import, const gr_item *root);

#endif
