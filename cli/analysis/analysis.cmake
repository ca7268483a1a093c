# placebo reads the user's files as written, to edit one number at a time.
target_include_directories(grue_cli PRIVATE ${YAML_INCLUDE_DIR})
target_link_libraries(grue_cli PRIVATE ${YAML_LIBRARY})
if(APPLE)
    target_link_libraries(grue_cli PRIVATE iconv)
endif()
