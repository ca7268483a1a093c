grue_test_folder(grue)
grue_posix_tests(hosts_hooks)
find_package(Threads REQUIRED)
target_link_libraries(hosts_hooks PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
