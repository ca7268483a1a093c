#include "tables.h"

#include <string.h>

struct grue_import {
    gr_ro_job job;
    grue_import_file files[GR_RO_MAX_OUTPUTS];
    int32_t file_count;
};

void grue_import_defaults(grue_import_def *def, size_t size) {
    grue_sized_give(def, size, &(grue_import_def){0}, sizeof *def);
}

static bool is_valid(const grue_import_def *def) {
    if (!def->root) return false;
    if (def->dialect != GRUE_DIALECT_RATHENA && def->dialect != GRUE_DIALECT_HERCULES) return false;
    if (def->files.open && (!def->files.read || !def->files.close)) return false;
    if (def->spawn_list_count < 0 || (def->map && !*def->map)) return false;
    for (int32_t i = 0; i < def->spawn_list_count; i++)
        if (!def->spawn_lists || !def->spawn_lists[i]) return false;
    return def->players >= 0 && def->players <= (def->map ? GRUE_IMPORT_MAX_PLAYERS : 0);
}

static void convert(grue_import *import) {
    gr_ro_job *job = &import->job;
    gr_ro_tables tables = {.job = job};
    job->def.root = gr_ro_copy(job, gr_span_of(job->def.root)); /* diagnostics point at it */
    if (gr_ro_hercules(job))
        gr_ro_read_hercules(&tables);
    else
        gr_ro_read_rathena(&tables);
    if (!tables.monsters)
        gr_ro_fail(job, (grue_source){job->def.root}, "no-monsters",
                   "its %s tables hold no monster", gr_ro_rules(job));
    if (gr_ro_ok(job)) gr_ro_settle(&tables);
    if (gr_ro_ok(job) && job->def.map) gr_ro_read_map(&tables);
    if (gr_ro_ok(job) && job->def.map) gr_ro_read_spawns(&tables);
    int32_t count = gr_ro_ok(job) ? gr_ro_write(&tables, import->files) : 0;
    if (gr_ro_ok(job)) import->file_count = count;
}

grue_status grue_import_run(const grue_import_def *given, grue_import **import) {
    if (import) *import = NULL;
    grue_import_def def = {0};
    if (!import || !grue_sized_take(&def, sizeof def, given) || !is_valid(&def))
        return GRUE_ERROR_ARGUMENT;
    grue_import *made = grue_resize(&def.allocator, NULL, sizeof *made);
    if (!made) return GRUE_ERROR_MEMORY;
    *made = (grue_import){.job = {.def = def}};
    convert(made);
    grue_status status = made->job.status;
    if (status == GRUE_ERROR_MEMORY)
        grue_import_destroy(made);
    else
        *import = made;
    return status;
}

void grue_import_destroy(grue_import *import) {
    if (!import) return;
    grue_allocator allocator = import->job.def.allocator;
    gr_ro_job_end(&import->job);
    grue_resize(&allocator, import, 0);
}

const grue_import_file *grue_import_file_get(const grue_import *import, int32_t index) {
    return import && index >= 0 && index < import->file_count ? &import->files[index] : NULL;
}

const grue_diagnostic *grue_import_diagnostic(const grue_import *import, int32_t index) {
    if (!import || index < 0) return NULL;
    const gr_ro_buffer *all = &import->job.diagnostics;
    if ((size_t)index >= all->length / sizeof(grue_diagnostic)) return NULL;
    return (const grue_diagnostic *)(const void *)all->bytes + index;
}

const grue_import_counts *grue_import_summary(const grue_import *import) {
    return import ? &import->job.counts : NULL;
}
