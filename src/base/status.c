#include "grue/base.h"

const char *grue_version(void) { return GRUE_VERSION; }

const char *grue_status_text(grue_status status) {
    switch (status) {
    case GRUE_OK: return "ok";
    case GRUE_ERROR_ARGUMENT: return "invalid argument";
    case GRUE_ERROR_MEMORY: return "out of memory";
    case GRUE_ERROR_STALE: return "no such actor";
    case GRUE_ERROR_NOT_FOUND: return "not found";
    case GRUE_ERROR_CONTENT: return "the content has errors";
    case GRUE_ERROR_FILE: return "a file could not be read or written";
    case GRUE_ERROR_LIMIT: return "past a limit";
    case GRUE_ERROR_BUSY: return "not allowed during a step";
    case GRUE_ERROR_DATA: return "damaged data";
    }
    return "unknown status";
}
