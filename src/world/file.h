#ifndef GR_FILE_H
#define GR_FILE_H

#include <stdio.h>

/* Opens a file for writing, by a UTF-8 path on any system. */
FILE *gr_create_file(const char *path);

#endif
