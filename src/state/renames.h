/* The section `renamed`, by which old saves and running worlds follow a change of name. */
#ifndef GR_RENAMES_H
#define GR_RENAMES_H

#include "content/loader.h"

grue_status gr_renames_describe(grue_schema *schema);

/* What a name is declared to have become, after every rename in turn; or null. */
const char *gr_renamed(const grue_pack *pack, const char *kind, const char *name);
/* The id of a name from older content, or GRUE_NONE. A name that still exists is never renamed. */
grue_id gr_find_old_name(const grue_pack *pack, const char *kind, const char *name);

#endif
