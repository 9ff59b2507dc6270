#include "tests/unit/unit.h"

#include "runtime/golden/diff.h"

/* Returns the diff of two lists whose lines are written with spaces between them. */
static const char *diff_of(sr_arena *arena, const char *expected, const char *actual) {
    return sr_golden_diff(arena, sr_text_split(arena, expected, " "), sr_text_split(arena, actual, " "));
}

static void changes_are_marked_in_place(void **state) {
    assert_string_equal(diff_of(*state, "A B D", "A C D E"), " A\n-B\n+C\n D\n+E\n");
    assert_string_equal(diff_of(*state, "", "A"), "+A\n");
    assert_string_equal(diff_of(*state, "A", ""), "-A\n");
}

static void only_equal_lists_have_no_diff(void **state) {
    assert_string_equal(diff_of(*state, "A B A", "A B A"), "");
    assert_string_equal(diff_of(*state, "A B", "B A"), "+B\n A\n-B\n");
    assert_string_equal(diff_of(*state, "A A", "A"), " A\n-A\n");
}

static void lines_far_from_any_change_are_left_out(void **state) {
    assert_string_equal(diff_of(*state, "A B C x D E F G H I J K", "A B C D E F G H y I J K"),
                        " B\n C\n-x\n D\n E\n...\n G\n H\n+y\n I\n J\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(changes_are_marked_in_place),
        UNIT_TEST(only_equal_lists_have_no_diff),
        UNIT_TEST(lines_far_from_any_change_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
