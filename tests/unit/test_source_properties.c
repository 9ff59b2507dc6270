/* Promises about single sources and about the outputs that add up, on seeded random rules. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/syntax/format.h"
#include "lang/syntax/parse.h"
#include "runtime/report/plan_formats.h"
#include "runtime/system/quote.h"
#include "tests/unit/compiled.h"
#include "tests/unit/random_input.h"

enum { SEEDS = 200, LAYERS = 5 };

static const char *const sources[] = {"a.c", "b.c", "old/a.c", "old/x.c", "new/C/y.c", "k.cpp", "old/k.cpp"};

static const char *const tests[] = {"always",
                                    "source.path == \"b.c\"",
                                    "source.path like \"*a.c\"",
                                    "source.path under \"old\"",
                                    "source.path in (\"k.cpp\", \"old/x.c\")",
                                    "source.path matches \"^[ab]\"",
                                    "source.path like \"*/<lang>/*\"",
                                    "\"${lang}-${source.path}\" like \"C-old*\"",
                                    "defined source.path",
                                    "lang == \"CXX\""};

static const char *const outputs[] = {"--user",           "force  --nouser",
                                      "weak --cuda",      "skip   source",
                                      "flag \"-g\"",      "flag  \"-DWHO=${source.path}\"",
                                      "also  --filter=a", "--filter=b",
                                      "drop --filter",    "setenv SIZE = \"1\"",
                                      "drop setenv  SIZE"};

#define PICK(random, array) ((array)[random_below(random, SR_COUNT(array))])

/* Each rule has a layer of its own, so that none conflict. */
static sr_strings random_layers(random_source *random) {
    static const char *const joints[] = {"and", "or", "and not", "or not"};
    sr_strings layers = {0};
    for (int i = 0; i < LAYERS; i++) {
        sr_buffer rule = {.arena = random->arena};
        sr_buffer_print(&rule, "let named = %s\n", PICK(random, tests));
        sr_buffer_print(&rule, "%s ", PICK(random, tests));
        sr_buffer_print(&rule, "%s named=>", PICK(random, joints));
        sr_buffer_print(&rule, "%s\n", PICK(random, outputs));
        SR_PUSH(random->arena, layers, sr_buffer_text(&rule));
    }
    return layers;
}

static const sr_plan *make_plan(sr_arena *arena, sr_strings layers, sr_strings files) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    const sr_compilation *compilation = compiled_rules(diagnostics, layers);
    assert_non_null(compilation);
    const char *model = sr_text_format(arena, "{\"targets\": [{\"name\": \"app\", \"sources\": [\"%s\"]}]}",
                                       sr_strings_join(arena, files, "\", \""));
    const sr_evaluation *evaluation = compiled_evaluate(diagnostics, sr_compile_program(compilation), model);
    assert_int_equal(evaluation->diagnostics.errors, 0);
    return &evaluation->plan;
}

static sr_strings all_sources(sr_arena *arena) {
    sr_strings files = {0};
    for (size_t i = 0; i < SR_COUNT(sources); i++) {
        SR_PUSH(arena, files, sources[i]);
    }
    return files;
}

/* Returns the one instrumented step that compiles the source, or NULL if there is none. */
static const sr_planned_step *step_of(const sr_plan *plan, const char *source) {
    const sr_planned_step *found = NULL;
    SR_EACH(step, plan->targets.items[0].compiles) {
        if (sr_strings_have(step->sources, source)) {
            assert_null(found);
            found = step;
        }
    }
    return found;
}

static const char *describe(sr_arena *arena, const sr_planned_step *step) {
    if (!step) {
        return "plain";
    }
    return sr_text_format(arena, "%s | %s", sr_quote_command(arena, step->arguments),
                          sr_quote_command(arena, step->flags));
}

static const char *as_json(sr_arena *arena, const sr_plan *plan) {
    sr_buffer text = {.arena = arena};
    sr_plan_write_json(&text, plan, (sr_scorep_values){0}, &(sr_diagnostics){0});
    return sr_buffer_text(&text);
}

/* The rules run only for the first source of each step, which is right only if this holds. */
static void a_source_gets_among_others_what_it_gets_alone(void **state) {
    size_t split_plans = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        sr_strings layers = random_layers(&(random_source){*state, seed});
        sr_strings files = all_sources(*state);
        const sr_plan *together = make_plan(*state, layers, files);
        SR_EACH(file, files) {
            const sr_plan *alone = make_plan(*state, layers, (sr_strings){.items = file, .count = 1});
            assert_string_equal(describe(*state, step_of(together, *file)),
                                describe(*state, step_of(alone, *file)));
        }
        split_plans += together->targets.items[0].compiles.count > 2;
    }
    assert_true(split_plans > SEEDS / 4);
}

static void the_order_of_sources_changes_nothing(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        sr_strings layers = random_layers(&(random_source){*state, seed});
        sr_strings reversed = {0};
        for (size_t i = SR_COUNT(sources); i-- > 0;) {
            SR_PUSH(*state, reversed, sources[i]);
        }
        assert_string_equal(as_json(*state, make_plan(*state, layers, all_sources(*state))),
                            as_json(*state, make_plan(*state, layers, reversed)));
    }
}

static void formatting_changes_nothing(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        sr_strings layers = random_layers(&(random_source){*state, seed});
        sr_strings formatted = {0};
        SR_EACH(layer, layers) {
            sr_diagnostics diagnostics = {.arena = *state};
            const sr_source *source = sr_source_decode(*state, "x", *layer, strlen(*layer));
            const char *text = sr_format_tree(*state, sr_syntax_parse(source, &diagnostics));
            assert_string_not_equal(text, *layer);
            SR_PUSH(*state, formatted, text);
        }
        assert_string_equal(as_json(*state, make_plan(*state, layers, all_sources(*state))),
                            as_json(*state, make_plan(*state, formatted, all_sources(*state))));
    }
}

/* Only a `drop` takes an addition away, so the layers here have none. */
static void what_adds_up_takes_nothing_away(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++, sr_arena_free(*state)) {
        sr_strings layers = random_layers(&(random_source){*state, seed});
        SR_EACH(layer, layers) {
            *layer = sr_text_replace(*state, *layer, "drop --filter", "force --filter=c");
        }
        const sr_plan *before = make_plan(*state, layers, all_sources(*state));
        SR_PUSH(*state, layers, "always => also --filter=z, flag \"-last\"\n");
        const sr_plan *after = make_plan(*state, layers, all_sources(*state));
        for (size_t i = 0; i < SR_COUNT(sources); i++) {
            const sr_planned_step *step = step_of(before, sources[i]);
            if (!step) {
                assert_null(step_of(after, sources[i]));
                continue;
            }
            sr_planned_step expected = {0};
            sr_strings_append(*state, &expected.arguments, step->arguments);
            SR_PUSH(*state, expected.arguments, "--filter=z");
            sr_strings_sort_unique(&expected.arguments);
            sr_strings_append(*state, &expected.flags, step->flags);
            SR_PUSH(*state, expected.flags, "-last");
            assert_string_equal(describe(*state, step_of(after, sources[i])), describe(*state, &expected));
        }
    }
}

int main(void) {
    const struct CMUnitTest properties[] = {
        UNIT_TEST(a_source_gets_among_others_what_it_gets_alone),
        UNIT_TEST(the_order_of_sources_changes_nothing),
        UNIT_TEST(formatting_changes_nothing),
        UNIT_TEST(what_adds_up_takes_nothing_away),
    };
    return cmocka_run_group_tests(properties, NULL, NULL);
}
