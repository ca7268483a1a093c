# The settings that every Grue target shares.

function(grue_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS ON)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8)
        return()
    endif()
    # A fused multiply-add rounds differently, which would break "same inputs, same bits".
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-missing-field-initializers
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${GRUE_WERROR}>:-Werror>)
    if(GRUE_SANITIZE)
        target_compile_options(${target} PRIVATE -g -fsanitize=${GRUE_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${GRUE_SANITIZE})
    endif()
endfunction()

# grue_library(name SOURCES ... [USES grue libraries] [LINKS other libraries] [INCLUDES folders])
# gives the static library `name` and `name_shared`, compiled once as `name_objects`.
function(grue_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;LINKS;INCLUDES" ${ARGN})
    add_library(${name}_objects OBJECT ${ARG_SOURCES})
    add_library(${name} STATIC $<TARGET_OBJECTS:${name}_objects>)
    add_library(${name}_shared SHARED $<TARGET_OBJECTS:${name}_objects>)
    target_include_directories(${name}_objects PRIVATE ${ARG_INCLUDES})
    foreach(target ${name}_objects ${name} ${name}_shared)
        grue_configure(${target})
        target_link_libraries(${target} PRIVATE ${ARG_LINKS} $<$<BOOL:${UNIX}>:m>)
    endforeach()
    foreach(used IN LISTS ARG_USES)
        target_link_libraries(${name} PUBLIC ${used})
        target_link_libraries(${name}_shared PUBLIC ${used}_shared)
    endforeach()
    set_target_properties(${name} ${name}_shared PROPERTIES OUTPUT_NAME ${name}
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set_target_properties(${name}_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# grue_test(name SOURCES ... LINKS ...) adds a cmocka program, run from the top of the checkout.
function(grue_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LINKS" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    grue_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name} PRIVATE ${ARG_LINKS} PkgConfig::cmocka m)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# One program for each test_*.c of the current folder. Its other C files are shared by them all.
function(grue_test_folder)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    file(GLOB programs CONFIGURE_DEPENDS test_*.c)
    list(REMOVE_ITEM helpers ${programs})
    set(links ${ARGN})
    if(helpers)
        add_library(${folder}_helpers STATIC ${helpers})
        grue_configure(${folder}_helpers)
        target_include_directories(${folder}_helpers PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
        target_link_libraries(${folder}_helpers PUBLIC ${ARGN} PkgConfig::cmocka)
        set(links ${folder}_helpers)
    endif()
    foreach(program IN LISTS programs)
        get_filename_component(name ${program} NAME_WE)
        string(REGEX REPLACE "^test_" "${folder}_" name ${name})
        grue_test(${name} SOURCES ${program} LINKS ${links})
    endforeach()
endfunction()

# grue_embed(target table header folder patterns...) builds a folder's files into a target, as the
# array `table` that `header` declares. See embed.cmake.
function(grue_embed target table header folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
    string(JOIN "|" names ${files})
    list(TRANSFORM files PREPEND ${folder}/)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
    add_custom_command(OUTPUT ${table}.c VERBATIM DEPENDS ${files} ${script}
        COMMAND ${CMAKE_COMMAND} -DROOT=${folder} -DFILES=${names} -DTABLE=${table}
            -DHEADER=${header} -DOUTPUT=${table}.c -P ${script})
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
endfunction()
