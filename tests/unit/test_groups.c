/* Plans for a target that has several compile groups in one language. */
#include "tests/unit/unit.h"

#include <string.h>

#include "runtime/model/json/model_file.h"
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

static sr_evaluation *evaluate(sr_arena *arena, const char *rules, const char *model_text,
                               bool plans_each_group) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    const sr_compilation *compilation =
        compiled_rules(diagnostics, (sr_strings){.items = &rules, .count = 1});
    assert_non_null(compilation);
    sr_project *project = SR_NEW(arena, sr_project);
    assert_true(sr_model_read(sr_source_decode(arena, "model.json", model_text, strlen(model_text)), project,
                              diagnostics));
    sr_plan_request *request = SR_NEW(arena, sr_plan_request);
    request->plans_each_group = plans_each_group;
    sr_model_view *view = sr_model_view_create(sr_compile_program(compilation), project,
                                               &project->models.items[0], request, diagnostics);
    return sr_evaluate(arena, view, (sr_scorep_values){0});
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

static void joined_groups_are_one_step_with_all_flags_and_sources(void **state) {
    const sr_planned_target *app = &evaluate(*state, rule_for_one_group, model, false)->plan.targets.items[0];
    assert_int_equal(app->compiles.count, 2);
    assert_string_equal(sr_strings_join(*state, app->compiles.items[0].sources, " "), "fast.c main.c part.c");
    assert_string_equal(sr_strings_join(*state, app->compiles.items[0].arguments, " "), "--user");
    assert_false(app->compiles.items[0].shares_language);
}

static void groups_with_one_outcome_are_reported_as_one(void **state) {
    const char *rules = "lang == \"C\" => --user\n";
    assert_string_equal(write_all_formats(*state, evaluate(*state, rules, model, true)),
                        write_all_formats(*state, evaluate(*state, rules, model, false)));
}

static void groups_that_differ_are_reported_with_their_sources(void **state) {
    const char *text = write_all_formats(*state, evaluate(*state, rule_for_one_group, model, true));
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
    sr_explain_target(&out, evaluate(*state, rule_for_one_group, model, true), 0);
    assert_has(sr_buffer_text(&out), "    C.2      --user\n             for part.c\n");
    assert_has(sr_buffer_text(&out), "--user from test.rules:1 [C.2]\n");
    assert_has(sr_buffer_text(&out), "for the C.2 step of app [link]\n");
}

static void sources_make_plans_differ_only_where_they_tell_steps_apart(void **state) {
    const char *other = sr_text_replace(*state, model, "part.c", "debug.c");
    assert_true(sr_result_is_same(evaluate(*state, rule_for_one_group, model, false),
                                  evaluate(*state, rule_for_one_group, other, false)));
    assert_false(sr_result_is_same(evaluate(*state, rule_for_one_group, model, true),
                                   evaluate(*state, rule_for_one_group, other, true)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(joined_groups_are_one_step_with_all_flags_and_sources),
        UNIT_TEST(groups_with_one_outcome_are_reported_as_one),
        UNIT_TEST(groups_that_differ_are_reported_with_their_sources),
        UNIT_TEST(an_explanation_names_the_group),
        UNIT_TEST(sources_make_plans_differ_only_where_they_tell_steps_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
