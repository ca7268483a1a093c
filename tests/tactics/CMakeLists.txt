grue_test_folder(grue_arena)
# These load hundreds of battles each.
set_tests_properties(tactics_brute_force tactics_matches tactics_properties PROPERTIES LABELS slow)
