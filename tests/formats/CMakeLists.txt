grue_test_folder(grue_formats ${ZLIB_LIBRARY} ${ZSTD_LIBRARY})
target_include_directories(formats_helpers PUBLIC ${ZLIB_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
