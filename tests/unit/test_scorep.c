#include "tests/unit/unit.h"

#include <string.h>

#include "lang/compile/compile.h"
#include "runtime/scorep/compiler.h"
#include "runtime/scorep/range.h"
#include "runtime/scorep/summary.h"

static const char sample[] = "Configure command:\n"
                             "  ./configure  '--with-x=a:b' \\\n"
                             "               'CUDA support: yes'\n"
                             "Configuration summary:\r\n"
                             "  Score-P 8.4:\n"
                             "    Score-P (backend):\n"
                             "      Link mode:      \033[1;34mstatic=no, shared=yes\033[m\n"
                             "      OpenACC support: \033[0;31mno,, yes is not the verdict\033[m\n"
                             "        C support:    no\n"
                             "      OpenMP support: \033[0;32myes\033[m\n"
                             "        C support :   yes, recognizing -fopenmp\n"
                             "      POSIX asynchronous I/O support: \\\n"
                             "                      yes\n"
                             "      Timer support:  yesterday\n"
                             "\n"
                             "    Score-P (MPI backend):\n"
                             "      CUDA support:   yes";

static void labels_are_told_apart_by_their_sections(void **state) {
    sr_summary summary = sr_summary_parse(*state, sample);
    assert_true(sr_summary_holds(*state, &summary, "OpenMP support/C support"));
    assert_false(sr_summary_holds(*state, &summary, "OpenACC support/C support"));
    assert_true(sr_summary_holds(*state, &summary, "score-p (mpi backend)/cuda support"));
    assert_false(sr_summary_holds(*state, &summary, "Score-P (backend)/CUDA support"));
    assert_null(sr_summary_find(*state, &summary, "MP support"));
}

static void the_leading_word_is_the_verdict(void **state) {
    sr_summary summary = sr_summary_parse(*state, sample);
    assert_true(sr_summary_holds(*state, &summary, "POSIX asynchronous I/O support"));
    assert_false(sr_summary_holds(*state, &summary, "OpenACC support"));
    assert_false(sr_summary_holds(*state, &summary, "Timer support"));
    assert_false(sr_summary_holds(*state, &summary, "Score-P (MPI backend)"));
}

static void patterns_test_values_and_absence(void **state) {
    sr_summary summary = sr_summary_parse(*state, sample);
    assert_string_equal(sr_summary_find(*state, &summary, "Link mode")->value, "static=no, shared=yes");
    assert_true(sr_summary_holds(*state, &summary, "Link mode: *shared=yes"));
    assert_false(sr_summary_holds(*state, &summary, "Link mode: *static=yes*"));
    assert_true(sr_summary_holds(*state, &summary, "Score-P (MPI backend): *"));
    assert_true(sr_summary_holds(*state, &summary, "!Score-P (SHMEM backend): *"));
    assert_false(sr_summary_holds(*state, &summary, "!OpenMP support"));
}

static void lines_nested_too_deeply_are_left_out(void **state) {
    sr_buffer text = {.arena = *state};
    for (int depth = 1; depth <= 500; depth++) {
        sr_buffer_print(&text, "%*sdeeper: yes\n", depth, "");
    }
    sr_buffer_add(&text, " last: yes\n");
    sr_summary summary = sr_summary_parse(*state, sr_buffer_text(&text));
    assert_in_range(summary.count, 8, 20);
    assert_string_equal(summary.items[summary.count - 1].path, "/last");
}

static bool in_range(sr_arena *arena, const char *text, const char *version) {
    sr_diagnostics diagnostics = {.arena = arena};
    sr_range range;
    assert_true(sr_range_parse(text, &range, &diagnostics));
    return sr_range_holds(&range, version);
}

static void ranges_are_those_of_find_package(void **state) {
    assert_true(in_range(*state, "9", "10.1-dev"));
    assert_false(in_range(*state, "9", "8.4"));
    assert_true(in_range(*state, "8...<9", "8.10"));
    assert_false(in_range(*state, "8...<9", "9.0"));
    assert_true(in_range(*state, "8...9", "9.0-rc1"));
    assert_false(in_range(*state, "8...9", "9.0.0.1"));
}

static void bad_and_empty_ranges_are_refused(void **state) {
    static const char *const bad[] = {"",     "x",    ">=8",       "8.",    "8..9",
                                      "8...", "...9", "1.2.3.4.5", "9...8", "8...<8"};
    sr_diagnostics diagnostics = {.arena = *state};
    for (size_t i = 0; i < SR_COUNT(bad); i++) {
        sr_range range;
        assert_false(sr_range_parse(bad[i], &range, &diagnostics));
    }
    assert_int_equal(diagnostics.errors, SR_COUNT(bad));
}

/* Returns the tables of the shipped declarations, with `site_rules` in a layer above them. */
static const sr_compiler_tables *shipped_tables(sr_arena *arena, const char *site_rules) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    sr_layers layers = {.diagnostics = diagnostics};
    sr_layers_open(&layers, "shipped");
    sr_layers_add_path(&layers, COMPILERS_RULES, SR_FILE_FOUND);
    sr_layers_open(&layers, "site");
    sr_layers_add_text(&layers, "site.rules", site_rules, NULL);
    const sr_compilation *compilation = sr_compile(&layers);
    if (!compilation) {
        return NULL;
    }
    return &sr_compile_program(compilation)->compiler_tables;
}

typedef sr_known_compiler known;

static bool same_release(const sr_compiler_tables *tables, known left, known right) {
    assert_non_null(tables);
    return sr_compiler_same_release(tables, &left, &right);
}

static void releases_agree_in_family_and_major_version(void **state) {
    const sr_compiler_tables *tables = shipped_tables(*state, "");
    const known gcc = {"/a/gcc", "gnu", "12.2.0"};
    assert_true(same_release(tables, gcc, (known){"/b/cc", "GNU", "12.3.1"}));
    assert_false(same_release(tables, gcc, (known){"/b/cc", "GNU", "13.2.0"}));
    assert_false(same_release(tables, gcc, (known){"/b/cc", "Clang", "12.2.0"}));
    assert_false(same_release(tables, gcc, (known){"/b/g++", "GNU", "12.2.0"}));
    assert_false(same_release(tables, gcc, (known){"/b/gcc", NULL, NULL}));
    const known icx = {"/a/icx", "intel/oneapi", "2024.1"};
    assert_true(same_release(tables, icx, (known){"/b/icx", "IntelLLVM", "2024.0.2"}));
    assert_false(same_release(tables, icx, (known){"/b/icc", "Intel", "2024.1"}));
    assert_true(
        same_release(tables, (known){"/a/CC", "clang", "17"}, (known){"/b/hipcc", "Clang", "17.0.0"}));
}

static void a_version_that_score_p_misprints_still_agrees(void **state) {
    const sr_compiler_tables *tables = shipped_tables(*state, "");
    const known icc = {"/a/icc", "intel", "20.2.1"};
    assert_true(same_release(tables, icc, (known){"/b/icc", "Intel", "2021.10.0.20230609"}));
    assert_false(same_release(tables, icc, (known){"/b/icc", "Intel", "19.1.3"}));
    assert_false(same_release(tables, icc, (known){"/b/icx", "IntelLLVM", "2021.4.0"}));
    assert_true(
        same_release(tables, (known){"/a/icc", "intel", "19.1.0"}, (known){"/b/icc", "Intel", "19.1.3"}));
    const known fcc = {"/a/fcc", "clang", "7.1.0"};
    assert_true(same_release(tables, fcc, (known){"/a/fcc", "FujitsuClang", "4.8.1"}));
    assert_false(same_release(tables, fcc, (known){"/a/fcc", "Fujitsu", "4.8.1"}));
    assert_false(same_release(tables, fcc, (known){"/b/clang", "Clang", "4.0.1"}));
}

static void the_particular_declaration_wins_over_the_general(void **state) {
    const sr_compiler_tables *tables = shipped_tables(*state, "");
    const known xl = {"/a/xlc", "ibm", "16"};
    assert_true(same_release(tables, xl, (known){"/b/xlclang", "XLClang", "16.1"}));
    assert_false(
        same_release(tables, (known){"/a/clang", "clang", "16"}, (known){"/b/xlclang", "XLClang", "16.1"}));
    assert_true(same_release(tables, (known){"/a/cc", "cray", "17"}, (known){"/b/clang", "Clang", "17.0"}));
    assert_true(
        same_release(tables, (known){"/a/pgcc", "portland/llvm", "19"}, (known){"/b/pgcc", "PGI", "19.4"}));
    assert_false(
        same_release(tables, (known){"/a/clang", "clang", "17"}, (known){"/b/clang++", "Clang", "17"}));
}

static void a_site_can_declare_compilers_and_drivers(void **state) {
    const known from_scorep = {"/a/acme", "acme/next", "3.1"};
    const known from_cmake = {"/b/acme", "AcmeClang", "3.2"};
    const known fortran = {"/b/acmecc90", "AcmeClang", "3.2"};
    assert_false(same_release(shipped_tables(*state, ""), from_scorep, from_cmake));
    const sr_compiler_tables *tables =
        shipped_tables(*state, "declare compiler Acme family(\"acme*\")\n"
                               "declare language C driver(\"acme\")\n"
                               "declare language Fortran driver(\"acmecc90\")\n");
    assert_true(same_release(tables, from_scorep, from_cmake));
    assert_false(same_release(tables, from_scorep, fortran));
}

static void incomplete_declarations_are_errors(void **state) {
    assert_null(shipped_tables(*state, "declare compiler Acme\n"));
    assert_null(shipped_tables(*state, "declare compiler Acme banner\n"));
    assert_null(shipped_tables(*state, "declare compiler Acme driver(\"acme\")\n"));
    assert_null(shipped_tables(*state, "declare compiler Acme version(\"1.*\")\n"));
    assert_null(shipped_tables(*state, "declare language C\n"));
    assert_null(shipped_tables(*state, "declare language C banner(\"acme\")\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(labels_are_told_apart_by_their_sections),
        UNIT_TEST(the_leading_word_is_the_verdict),
        UNIT_TEST(patterns_test_values_and_absence),
        UNIT_TEST(lines_nested_too_deeply_are_left_out),
        UNIT_TEST(ranges_are_those_of_find_package),
        UNIT_TEST(bad_and_empty_ranges_are_refused),
        UNIT_TEST(releases_agree_in_family_and_major_version),
        UNIT_TEST(a_version_that_score_p_misprints_still_agrees),
        UNIT_TEST(the_particular_declaration_wins_over_the_general),
        UNIT_TEST(a_site_can_declare_compilers_and_drivers),
        UNIT_TEST(incomplete_declarations_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
