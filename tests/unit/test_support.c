#include "tests/unit/unit.h"

#include <string.h>

#include "lang/support/map.h"
#include "lang/support/source.h"
#include "lang/support/suggest.h"

static void maps_keep_every_key_in_order(void **state) {
    sr_map map = {0};
    for (int i = 0; i < 1000; i++) {
        sr_map_set(*state, &map, sr_text_format(*state, "key%d", i), sr_text_format(*state, "%d", i));
    }
    assert_string_equal(sr_map_get(&map, "key617"), "617");
    assert_string_equal(map.entries.items[999].key, "key999");
    assert_null(sr_map_get(&map, "key1000"));
    assert_false(sr_map_mark(*state, &map, "key0"));
}

static void utf16_with_crlf_is_saved_as_it_came(void **state) {
    static const char bytes[] = "\xFF\xFE\xFC\0\r\0\n\0\x3D\xD8\0\xDE";
    const sr_source *source = sr_source_decode(*state, "x", bytes, sizeof bytes - 1);
    assert_string_equal(source->text, "\xC3\xBC\n\xF0\x9F\x98\x80");
    assert_int_equal(sr_span_column((sr_span){source, 2, 0}), 2);
    assert_int_equal(sr_span_line((sr_span){source, 3, 0}), 2);
    sr_buffer again = {.arena = *state};
    assert_true(sr_source_encode(source, source->text, &again));
    assert_int_equal(again.length, sizeof bytes - 1);
    assert_memory_equal(again.bytes, bytes, again.length);
}

static void every_encoding_gives_the_same_text_and_is_kept(void **state) {
    static const struct {
        const char *bytes;
        size_t length;
    } files[] = {{"a\xC3\xBC", 3},
                 {"\xEF\xBB\xBF"
                  "a\xC3\xBC",
                  6},
                 {"\xFF\xFE"
                  "a\0\xFC\0",
                  6},
                 {"\xFE\xFF\0a\0\xFC", 6},
                 {"a\0\xFC\0", 4},
                 {"\0a\0\xFC", 4}};
    for (size_t i = 0; i < SR_COUNT(files); i++) {
        const sr_source *source = sr_source_decode(*state, "x", files[i].bytes, files[i].length);
        assert_string_equal(source->text, "a\xC3\xBC");
        sr_buffer again = {.arena = *state};
        assert_true(sr_source_encode(source, source->text, &again));
        assert_int_equal(again.length, files[i].length);
        assert_memory_equal(again.bytes, files[i].bytes, again.length);
    }
}

static void latin1_bytes_pass_and_are_one_column_each(void **state) {
    const sr_source *source = sr_source_decode(*state, "x", "\xB5\xFC\xB0x", 4);
    assert_string_equal(source->text, "\xB5\xFC\xB0x");
    assert_int_equal(sr_span_column((sr_span){source, 3, 0}), 4);
}

static void a_mark_alone_is_an_empty_text(void **state) {
    assert_string_equal(sr_source_decode(*state, "x", "\xFF\xFE", 2)->text, "");
    assert_string_equal(sr_source_decode(*state, "x", "\xEF\xBB\xBF", 3)->text, "");
}

static void utf16_that_is_cut_short_is_refused(void **state) {
    assert_null(sr_source_decode(*state, "x",
                                 "\xFF\xFE"
                                 "a\0b",
                                 5));
}

static void binary_data_is_no_source(void **state) {
    assert_null(sr_source_decode(*state, "x", "ab\0cd", 5));
}

static void only_near_names_are_suggested(void **state) {
    sr_strings names = sr_text_split(*state, "cuda hip kokkos", " ");
    assert_string_equal(sr_suggest_nearest("cdua", names), "cuda");
    assert_null(sr_suggest_nearest("memory", names));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(maps_keep_every_key_in_order),
        UNIT_TEST(utf16_with_crlf_is_saved_as_it_came),
        UNIT_TEST(every_encoding_gives_the_same_text_and_is_kept),
        UNIT_TEST(latin1_bytes_pass_and_are_one_column_each),
        UNIT_TEST(a_mark_alone_is_an_empty_text),
        UNIT_TEST(utf16_that_is_cut_short_is_refused),
        UNIT_TEST(binary_data_is_no_source),
        UNIT_TEST(only_near_names_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
