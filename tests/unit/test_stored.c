/* The files of an applied plan: tables, steps and the request. */
#include "tests/unit/unit.h"

#include <string.h>

#include "runtime/applied/changes.h"
#include "runtime/applied/options.h"
#include "runtime/stored/plan.h"

static const char awkward[] = "a\tb\nc\\n \xff'\"$;";

static sr_table finish(sr_table_draft *draft) {
    const char *text = sr_table_format(draft);
    sr_table table;
    assert_true(sr_table_parse(text, strlen(text), &table));
    return table;
}

static sr_table_draft start_plan(sr_arena *arena) {
    sr_table_draft plan = {.arena = arena};
    sr_table_add_word(&plan, SR_PLAN_KEY_SCOREP_PROGRAM, "/bin/scorep");
    sr_table_add_word(&plan, SR_PLAN_KEY_SCOREP_VERSION, "8.4");
    return plan;
}

/* `arguments` is NULL for a plain step. */
static void add_step(sr_table_draft *plan, const char *target, const char *source, const char *arguments) {
    sr_stored_step step = {.instrumented = arguments != NULL,
                           .arguments = sr_text_split(plan->arena, arguments, " ")};
    sr_stored_step_add(plan, (sr_step_key){"", target, "C", source}, &step);
}

static void tables_keep_any_text(void **state) {
    sr_table_draft draft = {.arena = *state};
    const char *words[] = {awkward, "", "last"};
    sr_table_add(&draft, awkward, (sr_strings){.items = words, .count = SR_COUNT(words)});
    sr_table table = finish(&draft);
    sr_strings read = sr_table_words(*state, table, awkward);
    assert_int_equal(read.count, SR_COUNT(words));
    for (size_t i = 0; i < read.count; i++) {
        assert_string_equal(read.items[i], words[i]);
    }
    assert_null(sr_table_word(*state, table, "a"));
}

static void every_key_is_found_among_its_prefixes(void **state) {
    enum { KEYS = 1200 };
    sr_table_draft draft = {.arena = *state};
    for (int i = 0; i < KEYS; i += 2) {
        sr_table_add_word(&draft, sr_text_format(*state, "%d", i), sr_text_format(*state, "%d", -i));
    }
    sr_table table = finish(&draft);
    for (int i = 0; i < KEYS; i += 2) {
        assert_string_equal(sr_table_word(*state, table, sr_text_format(*state, "%d", i)),
                            sr_text_format(*state, "%d", -i));
        assert_null(sr_table_word(*state, table, sr_text_format(*state, "%d", i + 1)));
    }
    assert_string_equal(sr_strings_join(*state, sr_table_keys(*state, table, "99"), " "),
                        "990 992 994 996 998");
}

static void a_table_that_is_cut_short_is_refused(void **state) {
    sr_table_draft draft = start_plan(*state);
    const char *text = sr_table_format(&draft);
    for (size_t length = 0; length < strlen(text); length++) {
        sr_table table;
        assert_false(sr_table_parse(text, length, &table));
    }
}

static void a_source_has_its_own_step_or_its_targets(void **state) {
    sr_table_draft draft = start_plan(*state);
    add_step(&draft, "app", NULL, "--user");
    add_step(&draft, "app", "/src/plain.c", NULL);
    sr_stored_step_add(&draft, (sr_step_key){.configuration = "Release"}, &(sr_stored_step){0});
    sr_table plan = finish(&draft);
    sr_stored_step step;
    assert_true(sr_stored_step_find(*state, plan, (sr_step_key){"", "app", "C", "/src/main.c"}, &step));
    assert_string_equal(sr_strings_join(*state, step.arguments, " "), "--user");
    assert_true(sr_stored_step_find(*state, plan, (sr_step_key){"", "app", "C", "/src/plain.c"}, &step));
    assert_false(step.instrumented);
    assert_true(sr_stored_step_find(*state, plan, (sr_step_key){"Release", "app", "C", NULL}, &step));
    assert_false(step.instrumented);
    assert_false(sr_stored_step_find(*state, plan, (sr_step_key){"", "app", "CXX", NULL}, &step));
}

static void targets_that_change_alike_are_named_together(void **state) {
    sr_table_draft old = start_plan(*state);
    sr_table_draft plan = start_plan(*state);
    const char *const names[] = {"a", "b", "c", "same"};
    for (size_t i = 0; i < SR_COUNT(names); i++) {
        add_step(&old, names[i], NULL, "--user");
    }
    add_step(&plan, "a", NULL, "--memory");
    add_step(&plan, "b", NULL, "--memory");
    add_step(&plan, "c", NULL, "--user");
    add_step(&plan, "c", "/src/one.c", NULL);
    add_step(&plan, "same", NULL, "--user");
    assert_string_equal(sr_changes_describe(*state, finish(&old), finish(&plan)),
                        "a, b: now with --memory, now without --user; c: now plain");
    assert_null(sr_changes_describe(*state, finish(&plan), finish(&plan)));
}

static void a_request_comes_back_whole(void **state) {
    sr_request typed = {.config = "Debug", .no_std = true};
    SR_PUSH(*state, typed.rules, (sr_extra_rules){.is_text = true, .argument = awkward});
    SR_PUSH(*state, typed.rules, (sr_extra_rules){.argument = "/site.rules"});
    SR_PUSH(*state, typed.plan.targets, "app*");
    sr_map_set(*state, &typed.plan.definitions, "EMPTY", "");
    sr_applied_request request = {0};
    sr_applied_options_add(*state, &request, &typed);
    sr_map_set(*state, &request.environment, "env.EMPTY", "");
    sr_map_set(*state, &request.environment, "env.UNSET", NULL);
    sr_rules_file file = {.source = sr_source_decode(*state, "site.rules", awkward, strlen(awkward)),
                          .directory = "/",
                          .kind = "command line"};
    SR_PUSH(*state, request.options.rules.items[1].saved_files, file);

    const char *text = sr_applied_request_format(*state, &request);
    sr_applied_request read;
    assert_true(sr_applied_request_parse(*state, text, strlen(text), &read));
    assert_string_equal(
        sr_strings_join(*state, sr_applied_options_words(*state, &read.options), "|"),
        sr_text_format(*state, "--config|Debug|--no-std|--target|app*|-D|EMPTY=|-e|%s|--rules|/site.rules",
                       awkward));
    assert_string_equal(read.options.rules.items[1].saved_files.items[0].source->text, awkward);
    assert_string_equal(sr_map_get(&read.environment, "env.EMPTY"), "");
    assert_non_null(sr_map_find(&read.environment, "env.UNSET"));
    assert_null(sr_map_get(&read.environment, "env.UNSET"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(tables_keep_any_text),
        UNIT_TEST(every_key_is_found_among_its_prefixes),
        UNIT_TEST(a_table_that_is_cut_short_is_refused),
        UNIT_TEST(a_source_has_its_own_step_or_its_targets),
        UNIT_TEST(targets_that_change_alike_are_named_together),
        UNIT_TEST(a_request_comes_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
