# Renames a static library's private symbols to NAME__SYMBOL, so that they cannot clash with a game's
# or with another Grue library's. Each object stays apart, so a game links only those it needs.
# cmake -DNAME=grue -DARCHIVE=libgrue.a -DNM=nm -DOBJCOPY=objcopy -P seal.cmake
# Without these tools, as with MSVC, the names stay as they are.
if(NOT NM OR NOT OBJCOPY)
    return()
endif()
execute_process(COMMAND ${NM} -gP ${ARCHIVE} OUTPUT_VARIABLE listing ERROR_QUIET)

# Weak symbols are C++'s inline functions, which are meant to be shared.
string(REGEX MATCHALL "\n(gr_|_Z)[A-Za-z0-9_]+ [BCDGRST] " symbols "${listing}")
list(TRANSFORM symbols REPLACE "\n([^ ]+) . " "\\1 ${NAME}__\\1\n")
list(REMOVE_DUPLICATES symbols)
if(NOT symbols)
    return()
endif()

file(WRITE ${ARCHIVE}.names ${symbols})
execute_process(COMMAND ${OBJCOPY} --redefine-syms=${ARCHIVE}.names ${ARCHIVE} ${ARCHIVE}.sealed
    RESULT_VARIABLE failed ERROR_VARIABLE complaint)
if(failed OR complaint) # such as for link-time optimisation, whose objects it cannot edit
    message(STATUS "The private names of ${NAME} keep their prefix gr_")
else()
    file(RENAME ${ARCHIVE}.sealed ${ARCHIVE})
endif()
file(REMOVE ${ARCHIVE}.names ${ARCHIVE}.sealed)
