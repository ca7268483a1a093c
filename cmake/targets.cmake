# The settings that every Grue target shares. They are set on targets only, so that a parent
# project keeps its own.

function(grue_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
        CXX_STANDARD 17 CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden
        POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    if(PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    endif()
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    # A game's -ffast-math, or a fused multiply-add, would break "same inputs, same bits".
    if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES "fast")
        target_compile_options(${target} PRIVATE -fno-fast-math)
    endif()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wno-missing-field-initializers
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${GRUE_WERROR}>:-Werror>)
    if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # Otherwise data is reached through `.refptr.NAME`, which seal.cmake cannot make private.
        target_compile_options(${target} PRIVATE -mcmodel=small)
    endif()
    if(GRUE_SANITIZE)
        target_compile_options(${target} PRIVATE -g -fsanitize=${GRUE_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${GRUE_SANITIZE})
    endif()
endfunction()

# grue_library(name SOURCES ... [USES grue libraries] [LINKS other libraries] [INCLUDES folders])
# gives the static library `name` and `name_shared`, which games know as grue::PART and
# grue::PART_shared. Both are made from `name_objects`, except that a DLL is compiled on its own:
# a static library with export marks would put Grue's functions among the game's exports.
function(grue_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;LINKS;INCLUDES" ${ARGN})
    add_library(${name}_objects OBJECT ${ARG_SOURCES})
    add_library(${name} STATIC $<TARGET_OBJECTS:${name}_objects>)
    if(WIN32)
        add_library(${name}_shared SHARED ${ARG_SOURCES})
        target_compile_definitions(${name}_shared PRIVATE GRUE_BUILD_SHARED INTERFACE GRUE_SHARED)
    else()
        add_library(${name}_shared SHARED $<TARGET_OBJECTS:${name}_objects>)
    endif()

    # An installed Grue looks for these again, by name: see install.cmake.
    set(links ${ARG_LINKS})
    list(TRANSFORM links REPLACE "^.+$" "$<BUILD_INTERFACE:\\0>")
    foreach(target ${name}_objects ${name} ${name}_shared)
        grue_configure(${target})
        target_include_directories(${target} PRIVATE ${ARG_INCLUDES})
        target_link_libraries(${target} PRIVATE ${links} $<$<BOOL:${UNIX}>:m>)
    endforeach()
    foreach(used IN LISTS ARG_USES)
        target_link_libraries(${name} PUBLIC ${used})
        target_link_libraries(${name}_shared PUBLIC ${used}_shared)
    endforeach()

    set_property(GLOBAL APPEND PROPERTY GRUE_LIBRARIES ${name})
    set_target_properties(${name} PROPERTIES GRUE_LINKS "${ARG_LINKS}" GRUE_USES "${ARG_USES}")
    grue_name_library(${name})
    grue_hide_private_names(${name})
endfunction()

function(grue_name_library name)
    string(REGEX REPLACE "^grue_" "" part ${name})
    foreach(suffix "" _shared)
        add_library(grue::${part}${suffix} ALIAS ${name}${suffix})
        set_target_properties(${name}${suffix} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${part}${suffix})
    endforeach()
    if(MSVC) # the DLL's import library is NAME.lib
        set_target_properties(${name} PROPERTIES OUTPUT_NAME ${name}_static)
    endif()
    if(WIN32)
        set_target_properties(${name}_shared PROPERTIES PREFIX "")
    endif()
    set_target_properties(${name}_shared PROPERTIES
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(PROJECT_IS_TOP_LEVEL)
        set_target_properties(${name} ${name}_shared PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
            LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    elseif(NOT GRUE_INSTALL) # a game builds only the kinds that it links
        set_target_properties(${name}_objects ${name} ${name}_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

function(grue_hide_private_names name)
    if(UNIX AND NOT APPLE)
        # Hidden visibility misses C++'s templates, and static libraries that are linked in.
        set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
        target_link_options(${name}_shared PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
    endif()
    # The tests call private functions, so their build is sealed only as it is installed.
    if(NOT GRUE_TESTS)
        add_custom_command(TARGET ${name} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DARCHIVE=$<TARGET_FILE:${name}> -DNM=${CMAKE_NM}
                -DOBJCOPY=${CMAKE_OBJCOPY} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/seal.cmake)
    endif()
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
