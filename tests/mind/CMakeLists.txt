grue_test_folder(grue_arena grue)
