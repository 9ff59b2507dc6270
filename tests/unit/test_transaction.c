/* The readers behind a reconfigure, without CMake: its trace, its build files, and a preset's listing. */
#include <string.h>

#include "runtime/cmake/transaction/commands.h"
#include "runtime/cmake/transaction/writes.h"
#include "runtime/cmake/tree/layout.h"
#include "runtime/cmake/tree/preset.h"
#include "tests/unit/unit.h"

/* Returns "PATH START END" for each write of a trace, in seconds. "'" in the trace stands for a double quote.
 */
static const char *writes_in(sr_arena *arena, const char *trace) {
    char *text = sr_text_copy(arena, sr_text_replace(arena, trace, "'", "\""));
    FILE *stream = fmemopen(text, strlen(text), "r");
    assert_non_null(stream);
    sr_writes writes = {0};
    sr_writes_read(arena, stream, (sr_trace_context){"/s", "/b", sr_text_split(arena, "Debug Release", " ")},
                   &writes);
    fclose(stream);
    sr_buffer listing = {.arena = arena};
    SR_EACH(write, writes) {
        sr_buffer_print(&listing, "%s %d", write->path, (int)(write->start / 1000000000));
        if (write->end != INT64_MAX) {
            sr_buffer_print(&listing, "-%d", (int)(write->end / 1000000000));
        }
        sr_buffer_add(&listing, ";");
    }
    return sr_buffer_text(&listing);
}

static void a_write_has_its_directory_and_lasts_until_the_next_command(void **state) {
    assert_string_equal(writes_in(*state,
                                  "{'cmd':'_sr_now_in_directory','args':['/s/lib','/b/lib'],'time':1}\n"
                                  "{'cmd':'CONFIGURE_FILE','args':['a.in;../a.h','@ONLY'],'time':2}\n"
                                  "{'cmd':'a_watch','args':[],'line':9223372036854775807,'time':3}\n"
                                  "{'cmd':'file','args':['WRITE','./b.h',''],'time':4}\n"
                                  "{'cmd':'file','args':['GENERATE','OUTPUT','$<CONFIG>.h'],'time':5}\n"),
                        "/b/a.h 2-4;/s/lib/b.h 4-5;/b/lib/Debug.h 5;/b/lib/Release.h 5;");
}

static void the_body_of_a_watch_does_not_end_a_write(void **state) {
    assert_string_equal(writes_in(*state, "{'cmd':'configure_file','args':['in','a'],'frame':1,'time':1}\n"
                                          "{'cmd':'a_watch','line':9223372036854775807,'frame':2,'time':2}\n"
                                          "{'cmd':'elseif','args':[],'frame':2,'time':3}\n"
                                          "{'cmd':'configure_file','args':['in','b'],'frame':1,'time':4}\n"
                                          "{'cmd':'deeper_but_in_no_watch','args':[],'frame':2,'time':5}\n"),
                        "/b/a 1-4;/b/b 4-5;");
}

static void appending_counts_only_after_writing(void **state) {
    assert_string_equal(writes_in(*state, "{'cmd':'file','args':['APPEND','/b/log','x'],'time':1}\n"
                                          "{'cmd':'file','args':['WRITE','/b/a','x'],'time':2}\n"
                                          "{'cmd':'file','args':['APPEND','/b/a','x'],'time':3}\n"
                                          "{'cmd':'file','args':['WRITE','/b/cut-short"),
                        "/b/a 2-3;/b/a 3;");
}

static void only_code_that_writes_is_traced(void **state) {
    (void)state;
    assert_true(sr_writes_are_possible("if(X)\n  FILE (\n WRITE a b)"));
    assert_true(sr_writes_are_possible("file(${MODE} a b)"));
    assert_false(sr_writes_are_possible("file(GLOB a *.c)\nlist(APPEND a b)\nmy_configure_file(a b)"));
}

static sr_build_commands commands_with(sr_arena *arena, const char *flags) {
    sr_build_commands commands = {0};
    const char *text =
        sr_text_format(arena, "build a.o: CC a.c || %p\n  FLAGS = %s\n\n", (void *)flags, flags);
    sr_build_commands_add(arena, &commands, "build.ninja", sr_text_copy(arena, text));
    return commands;
}

static const char *difference(sr_arena *arena, const char *before, const char *after, const char *again) {
    sr_build_commands all[] = {commands_with(arena, before), commands_with(arena, after),
                               commands_with(arena, again)};
    return sr_build_commands_difference(arena, &all[0], &all[1], &all[2]);
}

static void what_changes_at_every_configure_is_no_difference(void **state) {
    assert_null(difference(*state, "-DD=\"1 May\" -g", "-DD=\"2 May\" -g", "-DD=\"3 June\" -g"));
    assert_null(difference(*state, "-Wall", "-Wall -Wall", "-Wall -Wall -Wall"));
}

static void a_lasting_difference_is_named_beside_a_date(void **state) {
    assert_string_equal(difference(*state, "-DDATE=1 -DWIDE", "-DDATE=2", "-DDATE=3"), "a.o loses '-DWIDE'");
    assert_string_equal(difference(*state, "-DN=32", "-DN=64", "-DN=64"),
                        "a.o loses '-DN=32' and gains '-DN=64'");
    assert_string_equal(difference(*state, "-DD=1 -Ia -Ib", "-DD=2 -Ib -Ia", "-DD=3 -Ib -Ia"),
                        "a.o has '-Ib' before '-Ia'");
}

static void ninja_inputs_lose_their_escapes(void **state) {
    sr_strings inputs =
        sr_layout_ninja_inputs(*state, "build build.ninja: RERUN_CMAKE g | /a$ b$:$$/c.txt d\n");
    assert_string_equal(sr_strings_join(*state, inputs, "|"), "g|/a b:$/c.txt|d");
}

static void a_presets_values_may_hold_quotes_and_lines(void **state) {
    const char *output = "Preset CMake variables:\n\n  X=\"1\"\n\n"
                         "Preset environment variables:\n\n  A=\"\"\n  B=\"x=\"y\"\nz\"\n\n";
    assert_string_equal(sr_strings_join(*state, sr_preset_parse_environment(*state, output), "|"),
                        "A=|B=x=\"y\"\nz");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_write_has_its_directory_and_lasts_until_the_next_command),
        UNIT_TEST(the_body_of_a_watch_does_not_end_a_write),
        UNIT_TEST(appending_counts_only_after_writing),
        UNIT_TEST(only_code_that_writes_is_traced),
        UNIT_TEST(what_changes_at_every_configure_is_no_difference),
        UNIT_TEST(a_lasting_difference_is_named_beside_a_date),
        UNIT_TEST(ninja_inputs_lose_their_escapes),
        UNIT_TEST(a_presets_values_may_hold_quotes_and_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
