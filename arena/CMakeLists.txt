file(GLOB sources CONFIGURE_DEPENDS *.c)
grue_library(grue_arena SOURCES ${sources} USES grue)
