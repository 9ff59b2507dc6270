/* Text as CMake reads it. */
#include "tests/unit/unit.h"

#include "lang/domain/value.h"

static void versions_compare_part_by_part(void **state) {
    (void)state;
    assert_true(sr_value_compare_versions("9.10", "9.9") > 0);
    assert_true(sr_value_compare_versions("9", "9.0.1") < 0);
    assert_true(sr_value_compare_versions("99999999999999999999999", "9") > 0);
    assert_int_equal(sr_value_compare_versions("10.01-dev", "10.1.0"), 0);
}

static void lists_hold_whole_elements(void **state) {
    (void)state;
    assert_true(sr_value_in_list("serial", "CUDA;SERIAL"));
    assert_false(sr_value_in_list("CUD", "CUDA;SERIAL"));
    assert_false(sr_value_in_list("", ""));
}

int main(void) {
    const struct CMUnitTest tests[] = {UNIT_TEST(versions_compare_part_by_part),
                                       UNIT_TEST(lists_hold_whole_elements)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
