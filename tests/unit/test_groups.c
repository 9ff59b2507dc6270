/* Plans for a target that has several compile groups in one language. */
#include "tests/unit/unit.h"

#include <string.h>

#include "runtime/plan/result.h"
#include "runtime/report/explain.h"
#include "runtime/report/plan_formats.h"
#include "tests/unit/compiled.h"

static const char *const model = "{\"targets\": [{\"name\": \"app\", \"steps\": {"
                                 "  \"C\": [{\"sources\": [\"main.c\"]},"
                                 "          {\"sources\": [\"part.c\"], \"flags\": [\"-fpart\"]},"
                                 "          {\"sources\": [\"fast.c\"], \"flags\": [\"-O3\"]}],"
                                 "  \"CXX\": {\"sources\": [\"io.cpp\"]}, \"link\": {}}}]}";

static const char *const rule_for_one_group = "direct flag -fpart => --user\n";

static const char *const model_with_one_group =
    "{\"targets\": [{\"name\": \"app\", \"sources\": [\"main.c\", \"part.c\", \"fast.c\", \"io.cpp\"]}]}";

static sr_evaluation *evaluate(sr_arena *arena, const char *rules, const char *model_text) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    const sr_compilation *compilation =
        compiled_rules(diagnostics, (sr_strings){.items = &rules, .count = 1});
    assert_non_null(compilation);
    return compiled_evaluate(diagnostics, sr_compile_program(compilation), model_text);
}

/* Returns the plan as text, as JSON and as CMake code, one after the other. */
static const char *write_all_formats(sr_arena *arena, sr_evaluation *evaluation) {
    sr_buffer out = {.arena = arena};
    sr_plan_write_text(&out, &evaluation->plan, (sr_scorep_values){0});
    sr_plan_write_json(&out, &evaluation->plan, (sr_scorep_values){0}, &evaluation->diagnostics);
    assert_true(
        sr_plan_write_cmake(&out, &evaluation->plan, (sr_scorep_values){0}, &evaluation->diagnostics));
    return sr_buffer_text(&out);
}

static void assert_has(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("'%s' is not in:\n%s", part, text);
    }
}

static void groups_with_one_outcome_are_reported_as_one(void **state) {
    const char *rules = "lang == \"C\" or source.path like \"p*\" => --user\n";
    assert_string_equal(
        write_all_formats(*state, evaluate(*state, rules, model)),
        write_all_formats(*state, evaluate(*state, "lang == \"C\" => --user\n", model_with_one_group)));
}

/* Rules run once for each step, so this is what keeps their cost from growing with the sources. */
static void only_sources_that_rules_tell_apart_get_steps_of_their_own(void **state) {
    enum { LANGUAGES_AND_LINK = 3 };
    const struct {
        const char *rules;
        size_t further_steps;
    } cases[] = {{"always => --user\n", 0},
                 {"source.path like \"*.c\" => --user\n", 0},
                 {"source.path == \"part.c\" => --user\n", 1},
                 {"source.path == \"part.c\" => note \"${source.path}\"\n", 1},
                 {"always => note \"${source.path}\"\n", 2}};
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        assert_int_equal(evaluate(*state, cases[i].rules, model_with_one_group)->steps.count,
                         LANGUAGES_AND_LINK + cases[i].further_steps);
    }
}

static void groups_that_differ_are_reported_with_their_sources(void **state) {
    const char *text = write_all_formats(*state, evaluate(*state, rule_for_one_group, model));
    assert_has(text, "app\n"
                     "    C        (no arguments)\n"
                     "             for fast.c, main.c\n"
                     "    C.2      --user\n"
                     "             for part.c\n"
                     "    CXX      (no arguments)\n"
                     "    link     --user\n");
    assert_has(
        text,
        "{\"C\": {\"arguments\": [], \"components\": [], \"groups\": [\n"
        "                 {\"sources\": [\"fast.c\", \"main.c\"], \"arguments\": [], \"components\": []},\n"
        "                 {\"sources\": [\"part.c\"], \"arguments\": [\"--user\"], \"components\": []}]},\n"
        "               \"CXX\": {\"arguments\": [], \"components\": []}},\n");
    assert_has(text, "set(SCOREP_RULES_app_C_ARGUMENTS \"\")\n"
                     "set(SCOREP_RULES_app_C_SOURCES \"fast.c;main.c\")\n"
                     "set(SCOREP_RULES_app_C.2_ARGUMENTS \"--user\")\n"
                     "set(SCOREP_RULES_app_C.2_SOURCES \"part.c\")\n"
                     "set(SCOREP_RULES_app_CXX_ARGUMENTS \"\")\n"
                     "set(SCOREP_RULES_app_LINK_ARGUMENTS \"--user\")\n");
}

static void an_explanation_names_the_group(void **state) {
    sr_buffer out = {.arena = *state};
    sr_explain_target(&out, evaluate(*state, rule_for_one_group, model), 0);
    assert_has(sr_buffer_text(&out), "    C.2      --user\n             for part.c\n");
    assert_has(sr_buffer_text(&out), "--user from test.rules:1 [C.2]\n");
    assert_has(sr_buffer_text(&out), "for the C.2 step of app [link]\n");
}

static void sources_make_plans_differ_only_where_they_tell_steps_apart(void **state) {
    const char *other = sr_text_replace(*state, model, "part.c", "debug.c");
    assert_true(sr_result_is_same(evaluate(*state, "always => --user\n", model),
                                  evaluate(*state, "always => --user\n", other)));
    assert_false(sr_result_is_same(evaluate(*state, rule_for_one_group, model),
                                   evaluate(*state, rule_for_one_group, other)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(only_sources_that_rules_tell_apart_get_steps_of_their_own),
        UNIT_TEST(groups_with_one_outcome_are_reported_as_one),
        UNIT_TEST(groups_that_differ_are_reported_with_their_sources),
        UNIT_TEST(an_explanation_names_the_group),
        UNIT_TEST(sources_make_plans_differ_only_where_they_tell_steps_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
