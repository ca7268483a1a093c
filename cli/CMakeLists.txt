find_package(Threads REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# Each verb_NAME.c defines `cli_verb_NAME`.
set(verb_declarations "")
set(verb_rows "")
foreach(source IN LISTS sources)
    if(source MATCHES "/verb_([a-z_]+)\\.c$")
        string(APPEND verb_declarations "extern const cli_verb cli_verb_${CMAKE_MATCH_1};\n")
        string(APPEND verb_rows "&cli_verb_${CMAKE_MATCH_1}, ")
    endif()
endforeach()

# Each library grue_NAME whose header grue/NAME.h declares grue_NAME_register joins the schema.
set(register_includes "")
set(register_rows "")
set(libraries "")
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/grue/*.h)
foreach(header IN LISTS headers)
    get_filename_component(name ${header} NAME_WE)
    file(STRINGS ${header} declared REGEX "grue_${name}_register\\(grue_schema \\*[a-z]*\\)")
    if(declared AND TARGET grue_${name})
        string(APPEND register_includes "#include \"grue/${name}.h\"\n")
        string(APPEND register_rows "grue_${name}_register, ")
        list(APPEND libraries grue_${name})
    endif()
endforeach()
configure_file(tables.c.in tables.c @ONLY)

add_executable(grue_cli ${sources} ${CMAKE_CURRENT_BINARY_DIR}/tables.c)
grue_configure(grue_cli)
target_compile_definitions(grue_cli PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
target_include_directories(grue_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${JANSSON_INCLUDE_DIR})
target_link_libraries(grue_cli PRIVATE ${libraries} grue ${JANSSON_LIBRARY} Threads::Threads m)
set_target_properties(grue_cli PROPERTIES
    OUTPUT_NAME grue RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A verb that needs more, such as another library, adds it to grue_cli in a .cmake file of its own.
file(GLOB_RECURSE extras CONFIGURE_DEPENDS *.cmake)
foreach(extra IN LISTS extras)
    include(${extra})
endforeach()
