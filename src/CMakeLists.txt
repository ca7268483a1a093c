find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
grue_library(grue SOURCES ${sources} LINKS ${YAML_LIBRARY}
    INCLUDES ${CMAKE_CURRENT_SOURCE_DIR} ${YAML_INCLUDE_DIR})
grue_embed(grue_objects gr_stock content/stock.h ${CMAKE_CURRENT_SOURCE_DIR}/content/stock *.yaml)
if(WIN32)
    add_dependencies(grue_shared grue_objects) # only one of them may make the file
    target_sources(grue_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gr_stock.c)
endif()
