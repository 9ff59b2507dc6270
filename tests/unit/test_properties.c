/* Promises of the language, on seeded random rules and models. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/syntax/format.h"
#include "lang/syntax/parse.h"
#include "runtime/model/json/model_file.h"
#include "runtime/plan/runner.h"
#include "runtime/report/messages.h"
#include "runtime/report/plan_formats.h"
#include "tests/unit/compiled.h"
#include "tests/unit/random_input.h"
#include "tests/unit/tree_walk.h"

enum { SEEDS = 300, LAYERS = 2 };

static sr_evaluation *evaluate(sr_arena *arena, sr_strings layers, const char *model) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    const sr_compilation *compilation = compiled_rules(diagnostics, layers);
    sr_evaluation *evaluation =
        compilation ? compiled_evaluate(diagnostics, sr_compile_program(compilation), model) : NULL;
    if (!evaluation) {
        sr_buffer messages = {.arena = arena};
        sr_messages_write(&messages, diagnostics, false);
        fail_msg("%s", sr_buffer_text(&messages));
        abort();
    }
    return evaluation;
}

/* The plan and the summary of each message: all but the places of rules. */
static const char *result(sr_arena *arena, sr_strings layers, const char *model) {
    const sr_evaluation *evaluation = evaluate(arena, layers, model);
    sr_buffer text = {.arena = arena};
    sr_plan_write_json(&text, &evaluation->plan, (sr_scorep_values){0}, &(sr_diagnostics){0});
    sr_strings gists = {0};
    SR_EACH(diagnostic, evaluation->diagnostics.list) {
        SR_PUSH(
            arena, gists,
            sr_text_format(arena, "%s %d %s", diagnostic->target, diagnostic->severity, diagnostic->summary));
    }
    SR_EACH(avoidance, evaluation->avoidances) {
        SR_PUSH(arena, gists, sr_avoidance_describe(arena, avoidance));
    }
    sr_strings_sort_unique(&gists);
    sr_buffer_add(&text, sr_strings_join(arena, gists, "\n"));
    return sr_buffer_text(&text);
}

static const sr_syntax_tree *parse(sr_arena *arena, const char *text) {
    sr_diagnostics diagnostics = {.arena = arena};
    const sr_syntax_tree *tree =
        sr_syntax_parse(sr_source_decode(arena, "x", text, strlen(text)), &diagnostics);
    assert_int_equal(diagnostics.errors, 0);
    return tree;
}

/* Checks that a rewriting of each layer's statements changes no result. */
static void check_rewriting(sr_arena *arena, const char *(*rewrite)(random_source *, sr_strings)) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(arena)) {
        random_source random = {arena, seed};
        sr_strings before = {0};
        sr_strings after = {0};
        for (int layer = 0; layer < LAYERS; layer++) {
            sr_strings statements = random_statements(&random, layer);
            SR_PUSH(arena, before, sr_strings_join(arena, statements, ""));
            SR_PUSH(arena, after, rewrite(&random, statements));
            assert_string_not_equal(before.items[layer], after.items[layer]);
        }
        const char *model = random_model(&random);
        assert_string_equal(result(arena, before, model), result(arena, after, model));
    }
}

static const char *shuffle(random_source *random, sr_strings statements) {
    for (size_t left = statements.count; left > 1; left--) {
        size_t other = random_below(random, left);
        const char *last = statements.items[left - 1];
        statements.items[left - 1] = statements.items[other];
        statements.items[other] = last;
    }
    return sr_strings_join(random->arena, statements, "");
}

static const char *format(random_source *random, sr_strings statements) {
    sr_arena *arena = random->arena;
    const char *text = sr_strings_join(arena, statements, "");
    const char *formatted = sr_format_tree(arena, parse(arena, text));
    assert_non_null(formatted);
    assert_string_equal(sr_format_tree(arena, parse(arena, formatted)), formatted);
    assert_int_equal(sr_text_split(arena, formatted, "#").count, sr_text_split(arena, text, "#").count);
    return formatted;
}

static void the_order_of_a_layer_changes_nothing(void **state) {
    check_rewriting(*state, shuffle);
}

static void formatting_changes_nothing_and_settles(void **state) {
    check_rewriting(*state, format);
}

static void a_written_model_gives_the_same_plan(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        random_source random = {*state, seed};
        const char *rules = sr_strings_join(*state, random_statements(&random, 0), "");
        const char *model = random_model(&random);
        sr_strings layers = {.items = &rules, .count = 1};
        sr_buffer written = {.arena = *state};
        sr_model_write(&written, evaluate(*state, layers, model)->view->project);
        assert_string_equal(result(*state, layers, model), result(*state, layers, sr_buffer_text(&written)));
    }
}

/* Finds the rule's statement by its id, which may be the one for the step's language. */
static bool fires_in_walk(tree_walk *walk, const sr_rule *rule) {
    const char *language = sr_language_lower_name(walk->step->language);
    SR_EACH(statement, walk->tree->statements) {
        if (statement->kind == SR_STATEMENT_RULE &&
            sr_text_equal(sr_text_replace(walk->arena, statement->name.text, "<lang>", language), rule->id)) {
            return tree_walk_holds(walk, statement->condition);
        }
    }
    return false;
}

/* Counts the rules that did not and did fire in `outcomes`. */
static void compare_with_walk(sr_evaluation *evaluation, tree_walk *walk, size_t outcomes[2]) {
    sr_runner *runner = sr_runner_create(walk->arena, evaluation, SR_RUN_TO_EXPLAIN);
    SR_EACH(step, evaluation->steps) {
        sr_runner_begin_step(runner, step);
        walk->target = step->target;
        walk->step = step->in_model;
        SR_EACH(rule, evaluation->view->program->rules) {
            if (rule->phase == SR_PHASE_CHOOSE) {
                bool fired = sr_runner_run(runner, rule) != NULL;
                assert_int_equal(fired, fires_in_walk(walk, rule));
                outcomes[fired] += sr_rule_is_for(rule, step->in_model->language);
            }
        }
    }
    sr_runner_destroy(runner);
}

static void the_vm_agrees_with_a_walk_of_the_tree(void **state) {
    size_t outcomes[2] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        random_source random = {*state, seed};
        const char *rules = sr_strings_join(*state, random_statements(&random, 0), "");
        sr_evaluation *evaluation =
            evaluate(*state, (sr_strings){.items = &rules, .count = 1}, random_model(&random));
        tree_walk walk = {.arena = *state, .tree = parse(*state, rules), .model = evaluation->view->model};
        for (int fact = 0; fact < RANDOM_FACTS; fact++) {
            tree_walk_establish(&walk, sr_text_format(*state, "f%d", fact));
        }
        compare_with_walk(evaluation, &walk, outcomes);
    }
    assert_true(outcomes[false] > outcomes[true] / 4 && outcomes[true] > outcomes[false] / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(the_order_of_a_layer_changes_nothing),
        UNIT_TEST(formatting_changes_nothing_and_settles),
        UNIT_TEST(a_written_model_gives_the_same_plan),
        UNIT_TEST(the_vm_agrees_with_a_walk_of_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
