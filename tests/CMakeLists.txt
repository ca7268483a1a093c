find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    # Without the command, as on Windows, only the libraries' tests are built.
    file(GLOB programs ${folder}/test_*.c)
    if(TARGET grue_cli OR (programs AND NOT folder MATCHES "/cli$"))
        add_subdirectory(${folder})
    endif()
endforeach()
