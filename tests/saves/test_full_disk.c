/* Writing a save when the disk fills up. */
#include "rig.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

TEST(a_file_is_replaced_whole_or_not_at_all) {
    char folder[] = "/tmp/grue-saves-XXXXXX", path[64], text[8] = "";
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a.save", folder);
    OK(grue_file_replace(path, "older", 5));
    OK(grue_file_replace(path, "old", 3));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, usual.rlim_max}); /* as if the disk were full */
    grue_status status = grue_file_replace(path, "new", 3);
    int cause = errno;
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, GRUE_ERROR_FILE);
    assert_int_equal(cause, EFBIG);
    FILE *file = fopen(path, "rb");
    assert_true(file && fread(text, 1, 7, file) == 3 && fclose(file) == 0);
    assert_string_equal(text, "old");
    assert_int_equal(remove(path) | rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_file_is_replaced_whole_or_not_at_all)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
