#include "tests/unit/unit.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lang/support/file.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/depfile.h"
#include "runtime/launch/link.h"
#include "runtime/launch/nvcc.h"
#include "runtime/launch/stand_in.h"
#include "runtime/launch/value.h"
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
    for (size_t i = 1; i < launch.words.count; i++) {
        if (sr_text_equal(launch.words.items[i - 1], "-c")) {
            launch.source = launch.words.items[i];
        }
    }
    return launch;
}

static void assert_words(sr_arena *arena, sr_strings words, const char *glob) {
    const char *line = sr_strings_join(arena, words, "|");
    if (!sr_text_like(line, glob)) {
        fail_msg("%s is not like %s", line, glob);
    }
}

static void only_paths_and_files_become_absolute(void **state) {
    write_text("omp", "");
    write_text("site.cfg", "");
    assert_string_equal(sr_launch_make_absolute(*state, "--thread=omp", false), "--thread=omp");
    assert_string_equal(sr_launch_make_absolute(*state, "--site=absent.cfg", false), "--site=absent.cfg");
    assert_true(
        sr_text_like(sr_launch_make_absolute(*state, "--site=site.cfg", false), "--site=/*/site.cfg"));
    assert_true(sr_text_like(sr_launch_make_absolute(*state, "--filter=omp", true), "--filter=/*/omp"));
}

static void values_that_a_shell_would_act_on_are_refused(void **state) {
    for (const char *special = "\"$&'()*;<>?[\\`{|\n\t#~"; *special; special++) {
        const char *argument = sr_text_format(*state, "--opari=a %cb", *special);
        assert_non_null(strstr(sr_launch_refuses(*state, argument, false), argument));
        assert_null(sr_launch_refuses(*state, argument, true));
    }
    assert_null(sr_launch_refuses(*state, "--opari=--disable=omp:atomic,flush+pomp --nosrc", false));
    assert_null(sr_launch_refuses(*state, "--libwrap=/home/jos\xc3\xa9/a~1/b#2@c.libwrap", false));
}

static void pipes_and_devices_are_refused(void **state) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_non_null(sr_launch_refuses(*state, "--filter=pipe", true));
    assert_non_null(sr_launch_refuses(*state, "--opari=--nosrc pipe", false));
    assert_non_null(sr_launch_refuses(*state, "--libwrap=runtime:/dev/zero", false));
    assert_null(sr_launch_refuses(*state, "--filter=/dev/null", true));
}

static void awkward_paths_get_a_plain_name(void **state) {
    assert_true(sr_file_make_directories("a $b/apply"));
    write_text("a $b/my;\nfilter", "text");
    sr_launch launch = launch_of(*state, SR_C, "");
    launch.home = sr_path_resolve(*state, "a $b/apply");
    SR_PUSH(*state, launch.step.path_arguments,
            sr_launch_make_absolute(*state, "--filter=a $b/my;\nfilter", true));
    assert_true(sr_alias_pass_arguments(&launch));
    assert_words(*state, launch.step.arguments, "--filter=/proc/*/links/*-my__filter");
    const char *alias = sr_launch_value_of(launch.step.arguments.items[0]);
    assert_string_equal(sr_file_read(*state, alias, 10, NULL), "text");
    assert_true(sr_text_like(sr_alias_for_depfile(&launch, alias), "a $b/apply/links/*-my__filter"));
}

static const char *adapted_link(sr_arena *arena, const char *version, const char *compiler,
                                const char *arguments, const char *words) {
    sr_launch launch = launch_of(arena, SR_CXX, words);
    launch.compiler = compiler;
    launch.step.scorep_version = version;
    sr_quote_split(arena, arguments, &launch.step.arguments);
    sr_nvcc_adapt_link(&launch);
    return sr_strings_join(arena, sr_launch_through_scorep(&launch), " ");
}

static void nvcc_wraps_libraries_at_run_time(void **state) {
    const char *arguments = "--io=posix --libwrap=a --libwrap=linktime:b --opencl";
    assert_string_equal(
        adapted_link(*state, "8.4", "/bin/nvcc", arguments, "a.o"),
        "scorep --io=runtime:posix --libwrap=runtime:a --libwrap=runtime:b --opencl:runtime /bin/nvcc a.o");
    assert_string_equal(adapted_link(*state, "7.1", "nvcc", "--io=none", "-lOpenCL"),
                        "scorep --io=none --noopencl nvcc -lOpenCL");
    assert_string_equal(adapted_link(*state, "10.0", "nvcc", "--io=posix", "-lOpenCL"),
                        "scorep --io=posix nvcc -lOpenCL");
    assert_string_equal(adapted_link(*state, "8.4", "g++", "--io=posix", "a.o"), "scorep --io=posix g++ a.o");
}

static void nvcc_wrapper_gets_linker_flags_that_it_knows(void **state) {
    assert_string_equal(adapted_link(*state, "8.4", "nvcc_wrapper", "--no-as-needed --user", "a.o"),
                        "scorep --user nvcc_wrapper -Wl,--no-as-needed a.o");
    assert_string_equal(adapted_link(*state, "8.4", "nvcc", "--no-as-needed", "a.o"),
                        "scorep --no-as-needed nvcc a.o");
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

static void response_files_are_expanded(void **state) {
    write_text("flags.rsp", "-DA \"-Ia b\"\n");
    sr_launch launch = launch_of(*state, SR_C, "@flags.rsp @absent --options-file flags.rsp");
    assert_words(*state, sr_launch_expand(*state, launch.words), "-DA|-Ia b|@absent|-DA|-Ia b");
}

static void macros_are_kept_from_the_shell(void **state) {
    sr_launch launch = launch_of(*state, SR_C, "'-DA=\"a b\"' '-DB=$x' '-DC(x)=x' '-DD=f(x)' '-DE=`x`'");
    assert_words(
        *state, sr_launch_through_scorep(&launch),
        "scorep|cc|-DA=\"a b\"|--define-macro=B=$x|--define-macro=C(x)=x|-DD=f(x)|--define-macro=E=`x`");
    launch = launch_of(*state, SR_C, "'-DA;b' -D 'B=$x' -D C");
    assert_words(*state, sr_launch_through_scorep(&launch),
                 "scorep|cc|--define-macro=A;b|--define-macro=B=$x|-DC");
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
    assert_true(sr_stand_in_prepare(&launch));
    assert_words(*state, launch.words, "-o|plain.o|-c|plain.cc");
}

static void forced_headers_move_into_a_stand_in(void **state) {
    write_text("kernel.hip", "");
    sr_launch launch =
        launch_of(*state, SR_HIP,
                  "-Winvalid-pch -Xclang -include-pch -Xclang a.pch -Xclang -include -Xclang a.h "
                  "-include b.h -o kernel.o -x hip -c kernel.hip");
    assert_true(sr_stand_in_prepare(&launch));
    assert_words(*state, launch.words, "-o|kernel.o|-x|hip|-c|./work/*/kernel.hip.cpp");
    const char *text = sr_file_read(*state, *sr_launch_find_source(&launch), 4096, NULL);
    assert_true(sr_text_like(text, "*#include \"a.h\"\n#include \"b.h\"\n#include \"/*/kernel.hip\"\n"));
}

static void fortran_keeps_its_form(void **state) {
    write_text("old.F77", "");
    sr_launch launch = launch_of(*state, SR_FORTRAN, "-c old.F77 -o old.o");
    assert_true(sr_stand_in_prepare(&launch));
    assert_words(*state, launch.words, "-c|./work/*/old.F77.F|-o|old.o|-I.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(only_paths_and_files_become_absolute),
        UNIT_TEST(values_that_a_shell_would_act_on_are_refused),
        UNIT_TEST(pipes_and_devices_are_refused),
        UNIT_TEST(awkward_paths_get_a_plain_name),
        UNIT_TEST(nvcc_wraps_libraries_at_run_time),
        UNIT_TEST(nvcc_wrapper_gets_linker_flags_that_it_knows),
        UNIT_TEST(depfiles_lose_only_missing_files),
        UNIT_TEST(unfinished_depfiles_have_no_rule),
        UNIT_TEST(response_files_are_expanded),
        UNIT_TEST(macros_are_kept_from_the_shell),
        UNIT_TEST(archives_stay_where_order_matters),
        UNIT_TEST(known_sources_are_left_alone),
        UNIT_TEST(forced_headers_move_into_a_stand_in),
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
