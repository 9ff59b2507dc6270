#include "tests/unit/unit.h"

#include <string.h>
#include <unistd.h>

#include "lang/base/file.h"
#include "runtime/launch/depfile.h"
#include "runtime/launch/link.h"
#include "runtime/launch/source.h"
#include "runtime/system/quote.h"

static void write_text(const char *path, const char *text) {
    assert_true(sr_file_write(path, text, strlen(text)));
}

static sr_launch launch_of(sr_arena *arena, sr_language language, const char *line) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    sr_launch launch = {.arena = arena, .diagnostics = diagnostics, .home = ".", .language = language};
    launch.compiler = "cc";
    launch.step.scorep_program = "scorep";
    sr_quote_split(arena, line, &launch.words);
    return launch;
}

static void assert_words(sr_arena *arena, sr_strings words, const char *glob) {
    const char *line = sr_strings_join(arena, words, "|");
    if (!sr_text_like(line, glob)) {
        fail_msg("%s is not like %s", line, glob);
    }
}

static void steps_keep_any_argument(void **state) {
    sr_stored_step step = {.scorep_program = "/a b/scorep", .scorep_version = ""};
    SR_PUSH(*state, step.arguments, "--opari=a;'b' \"$c\"\n\\");
    const char *text = sr_step_write(*state, &step);
    sr_stored_step read = {0};
    assert_true(sr_step_read(*state, text, &read));
    assert_string_equal(read.scorep_program, step.scorep_program);
    assert_int_equal(read.arguments.count, 1);
    assert_string_equal(read.arguments.items[0], step.arguments.items[0]);
}

static void damaged_steps_are_refused(void **state) {
    sr_stored_step step;
    assert_true(sr_step_read(*state, "step-1 8.4 /bin/scorep --user\n", &step));
    assert_false(sr_step_read(*state, "step-1 8.4 /bin/scorep --us", &step));
    assert_false(sr_step_read(*state, "step-2 8.4 /bin/scorep\n", &step));
    assert_false(sr_step_read(*state, "step-1\n", &step));
}

static void keywords_are_not_taken_for_files(void **state) {
    (void)state;
    write_text("omp", "");
    write_text("lean.filter", "");
    assert_null(sr_step_named_file("--thread=omp"));
    assert_null(sr_step_named_file("--filter=absent.filter"));
    assert_string_equal(sr_step_named_file("--filter=lean.filter"), "lean.filter");
}

static void depfiles_lose_only_missing_files(void **state) {
    write_text("a b#$.h", "");
    sr_depfile rule = sr_depfile_parse(*state, "x:y.o: gone.c \\\n a\\ b\\#$$.h\\\n\t.\n\ngone.c:\n");
    assert_words(*state, rule.files, "gone.c|a b#$.h|.");
    assert_string_equal(sr_depfile_format(*state, &rule), "x:y.o: \\\n a\\ b\\#$$.h \\\n .\n");
}

static void unfinished_depfiles_have_no_rule(void **state) {
    write_text("part.d", "x.o: a.c \\\n");
    assert_null(sr_depfile_read(*state, "part.d").targets);
    assert_null(sr_depfile_parse(*state, "x.o").targets);
    assert_int_equal(sr_depfile_parse(*state, "x.o:").files.count, 0);
}

static void markers_are_found_in_response_files(void **state) {
    write_text("flags.rsp", "-D" SR_STEP_MARKER "=12ab \"-Ia b\"\n");
    sr_launch launch = launch_of(*state, SR_C, "@flags.rsp @absent --options-file flags.rsp");
    sr_strings words = sr_launch_expand(*state, launch.words);
    assert_string_equal(sr_launch_take_marker(&words), "12ab");
    assert_words(*state, words, "-Ia b|@absent|-Ia b");
    assert_null(sr_launch_take_marker(&words));
}

static void macros_are_kept_from_the_shell(void **state) {
    sr_launch launch = launch_of(*state, SR_C, "'-DA=\"a b\"' '-DB=$x' '-DC(x)=x' '-DD=f(x)' '-DE=`x`'");
    assert_words(
        *state, sr_launch_through_scorep(&launch),
        "scorep|cc|-DA=\"a b\"|--define-macro=B=$x|--define-macro=C(x)=x|-DD=f(x)|--define-macro=E=`x`");
}

static void archives_stay_where_order_matters(void **state) {
    write_text("first.a", "!<arch>\n");
    write_text("whole.a", "!<arch>\n");
    write_text("thin.a", "!<thin>\n");
    sr_launch launch = launch_of(*state, SR_C, "-o app first.a -Wl,--whole-archive whole.a thin.a");
    assert_true(sr_link_keep_order(&launch));
    assert_words(*state, launch.words, "-o|app|first.a|-Wl,--whole-archive|-l4-whole|-Wl,thin.a|-L./work/*");
    const char *link = sr_path_join(*state, sr_launch_folder(&launch), "lib4-whole.a");
    assert_string_equal(sr_path_resolve(*state, link), sr_path_resolve(*state, "whole.a"));
}

static void known_sources_are_left_alone(void **state) {
    write_text("plain.cc", "");
    sr_launch launch = launch_of(*state, SR_CXX, "-o plain.o -c plain.cc");
    assert_true(sr_source_adapt(&launch));
    assert_words(*state, launch.words, "-o|plain.o|-c|plain.cc");
}

static void forced_headers_move_into_a_stand_in(void **state) {
    write_text("kernel.hip", "");
    sr_launch launch =
        launch_of(*state, SR_HIP,
                  "-Winvalid-pch -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang a.h "
                  "-include b.h -o kernel.o -x hip -c kernel.hip");
    assert_true(sr_source_adapt(&launch));
    assert_words(*state, launch.words, "-o|kernel.o|-x|hip|-c|./work/*/kernel.hip.cpp");
    const char *text = sr_file_read(*state, *sr_source_find(&launch), 4096, NULL);
    assert_true(sr_text_like(text, "*#include \"a.h\"\n#include \"b.h\"\n#include \"/*/kernel.hip\"\n"));
}

static void fortran_keeps_its_form(void **state) {
    write_text("old.F77", "");
    sr_launch launch = launch_of(*state, SR_FORTRAN, "-c old.F77 -o old.o");
    assert_true(sr_source_adapt(&launch));
    assert_words(*state, launch.words, "-c|./work/*/old.F77.F|-o|old.o|-I.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(steps_keep_any_argument),          UNIT_TEST(damaged_steps_are_refused),
        UNIT_TEST(keywords_are_not_taken_for_files), UNIT_TEST(depfiles_lose_only_missing_files),
        UNIT_TEST(unfinished_depfiles_have_no_rule), UNIT_TEST(markers_are_found_in_response_files),
        UNIT_TEST(macros_are_kept_from_the_shell),   UNIT_TEST(archives_stay_where_order_matters),
        UNIT_TEST(known_sources_are_left_alone),     UNIT_TEST(forced_headers_move_into_a_stand_in),
        UNIT_TEST(fortran_keeps_its_form),
    };
    char folder[] = "/tmp/scorep-rules-launch-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        return 1;
    }
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    sr_file_remove_tree(folder);
    return failed;
}
