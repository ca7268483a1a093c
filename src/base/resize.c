/* The one way to memory, and the allocator for a game that gives none. */
#if defined(__linux__) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#endif

#include "grue/base.h"

#include <stdlib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* A step of a large world touches more pages than the processor has addresses for, so Linux is
 * asked to use huge ones inside a large block. It is free to refuse. */
static void *with_huge_pages(char *block, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20, lead = (0 - (uintptr_t)block) % huge;
    if (block && size >= lead + huge)
        (void)madvise(block + lead, (size - lead) / huge * huge, MADV_HUGEPAGE);
#else
    (void)size;
#endif
    return block;
}

void *grue_resize(const grue_allocator *allocator, void *block, size_t size) {
    if (!block && size == 0) return NULL;
    if (allocator && allocator->resize) return allocator->resize(allocator->user, block, size);
    if (size > 0) return with_huge_pages(realloc(block, size), size);
    free(block);
    return NULL;
}
