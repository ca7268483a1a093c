find_path(YAML_INCLUDE_DIR yaml.h REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)

set(stock ${CMAKE_CURRENT_SOURCE_DIR}/content/stock)
file(GLOB_RECURSE stock_files CONFIGURE_DEPENDS RELATIVE ${stock} ${stock}/*.yaml)
string(JOIN "|" stock_list ${stock_files})
list(TRANSFORM stock_files PREPEND ${stock}/)
add_custom_command(OUTPUT stock_files.c VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${stock} -DFILES=${stock_list} -DTABLE=gr_stock
        -DHEADER=content/stock.h -DOUTPUT=stock_files.c -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${stock_files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
grue_library(grue SOURCES ${sources} stock_files.c LINKS ${YAML_LIBRARY}
    INCLUDES ${CMAKE_CURRENT_SOURCE_DIR} ${YAML_INCLUDE_DIR})
add_library(grue::grue ALIAS grue)
