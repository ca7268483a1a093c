# Run by cpack. dpkg-shlibdeps names the packages that the binaries load. This adds those that a game
# needs to link the static libraries: the owners of the files that this build linked.
if(CPACK_GENERATOR STREQUAL "DEB")
    list(FILTER CPACK_GRUE_LINKS INCLUDE REGEX "^/")
    execute_process(COMMAND dpkg-query --search ${CPACK_GRUE_LINKS} OUTPUT_VARIABLE owners)
    string(REGEX REPLACE ":[^\n]*\n" ";" owners "${owners}")
    list(REMOVE_ITEM owners "")
    list(REMOVE_DUPLICATES owners)
    list(JOIN owners ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
