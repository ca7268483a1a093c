# `cmake --install`: headers, libraries, the command and its manual, a CMake package and pkg-config
# files. All of them find each other by relative paths, so they work under any prefix and after a move.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/grue)
set(staged ${PROJECT_BINARY_DIR}/install)

# The other libraries that a static library needs, by the names that -l takes: `needs` were found as
# files or targets, and `runtime` come with the compiler.
function(grue_sort_links library)
    get_target_property(links ${library} GRUE_LINKS)
    set(needs "")
    set(runtime "")
    foreach(link IN LISTS links)
        get_filename_component(name ${link} NAME)
        string(REGEX REPLACE "^(lib|.*::)|(\\.dll)?\\.(a|so[.0-9]*|dylib|tbd|lib)$" "" name ${name})
        if((IS_ABSOLUTE ${link} OR TARGET ${link}) AND NOT name MATCHES "^(m|dl)$")
            list(APPEND needs ${name})
        else()
            list(APPEND runtime ${name})
        endif()
    endforeach()
    if(UNIX)
        list(APPEND runtime m)
    endif()
    list(REMOVE_DUPLICATES runtime)
    set(needs ${needs} PARENT_SCOPE)
    set(runtime ${runtime} PARENT_SCOPE)
endfunction()

function(grue_install_pkg_config library)
    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    foreach(kind LIBDIR INCLUDEDIR)
        cmake_path(APPEND ${kind} "\${prefix}" ${CMAKE_INSTALL_${kind}})
    endforeach()
    get_target_property(requires ${library} GRUE_USES)
    list(JOIN requires " " requires)
    list(TRANSFORM ARGN PREPEND -l OUTPUT_VARIABLE private)
    list(JOIN private " " private)
    configure_file(packaging/grue.pc.in ${staged}/${library}.pc @ONLY)
    install(FILES ${staged}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Adds a line to `package_parts`, for grue-config.cmake.
function(grue_install_library library)
    grue_sort_links(${library})
    foreach(link IN LISTS needs runtime)
        if(link IN_LIST needs)
            set(link grue::needs_${link})
        endif()
        set_property(TARGET ${library} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<INSTALL_INTERFACE:${link}>)
    endforeach()
    set_target_properties(${library}_shared PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    install(TARGETS ${library} ${library}_shared EXPORT grue INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(CODE "
        set(ARCHIVE \"${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:${library}>\")
        cmake_path(ABSOLUTE_PATH ARCHIVE BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
        execute_process(COMMAND \"${CMAKE_COMMAND}\" -DNAME=${library} \"-DARCHIVE=\$ENV{DESTDIR}\${ARCHIVE}\"
            \"-DNM=${CMAKE_NM}\" \"-DOBJCOPY=${CMAKE_OBJCOPY}\" -P \"${CMAKE_CURRENT_LIST_DIR}/seal.cmake\"
            COMMAND_ERROR_IS_FATAL ANY)")
    grue_install_pkg_config(${library} ${needs} ${runtime})

    get_target_property(part ${library} EXPORT_NAME)
    string(JOIN " " line ${part} ${needs})
    set(package_parts "${package_parts}_grue_find_part(${line})\n" PARENT_SCOPE)
endfunction()

set(package_parts "")
get_property(libraries GLOBAL PROPERTY GRUE_LIBRARIES)
foreach(library IN LISTS libraries)
    grue_install_library(${library})
endforeach()
install(DIRECTORY include/grue TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/grue RENAME copyright)

install(EXPORT grue NAMESPACE grue:: FILE grue-targets.cmake DESTINATION ${package_dir})
configure_file(packaging/grue-config.cmake.in ${staged}/grue-config.cmake @ONLY)
write_basic_package_version_file(${staged}/grue-config-version.cmake
    VERSION ${PROJECT_VERSION} COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/grue-config.cmake ${staged}/grue-config-version.cmake DESTINATION ${package_dir})

if(TARGET grue_cli)
    install(TARGETS grue_cli)
endif()
