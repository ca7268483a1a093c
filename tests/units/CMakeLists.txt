grue_test_folder(grue)
