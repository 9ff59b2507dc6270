/* The VM on a toy host, which has no model and no plan: a step is a few values that each test sets. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/compile/compile.h"
#include "lang/vm/vm.h"

typedef struct {
    const sr_program *program;
    sr_vm *vm;
    const char *target_name;
    sr_vm_value variable;     /* The value of every CMake variable. */
    const char *linked;       /* The one target that the step links, or NULL. */
    const char *used;         /* The one fact that holds of it, or NULL. */
    const sr_setting *chosen; /* The one setting that it has, or NULL. */
    size_t variable_reads;
    size_t bad_values;
} toy;

static sr_vm_value toy_variable(void *context, uint32_t name, sr_language language, bool is_bare,
                                const sr_span *place) {
    (void)name, (void)language, (void)is_bare, (void)place;
    toy *host = context;
    host->variable_reads++;
    return host->variable;
}

/* Each environment variable has its own name as its value. */
static const char *toy_environment(void *context, const char *name) {
    (void)context;
    return name;
}

static const char *toy_builtin(void *context, sr_builtin builtin) {
    const toy *host = context;
    if (builtin == SR_BUILTIN_TARGET_NAME) {
        return host->target_name;
    }
    return NULL;
}

static sr_vm_answer toy_reaches(void *context, uint32_t query, sr_language language, const sr_span *place) {
    (void)language, (void)place;
    const toy *host = context;
    const char *wanted = host->program->queries.items[query].patterns.items[0].written;
    return (sr_vm_answer){.holds = sr_text_equal(wanted, host->linked), .varies = true};
}

static sr_vm_answer toy_uses(void *context, uint32_t fact, bool in_program) {
    const toy *host = context;
    bool holds = !in_program && sr_text_equal(host->program->facts.items[fact], host->used);
    return (sr_vm_answer){.holds = holds, .varies = true};
}

static sr_vm_setting toy_find_setting(void *context, const sr_setting *wanted) {
    const toy *host = context;
    if (host->chosen && sr_setting_satisfies(host->chosen, wanted)) {
        return (sr_vm_setting){.found = host->chosen, .varies = true};
    }
    return (sr_vm_setting){.varies = true};
}

static void toy_bad_value(void *context, const sr_rule *rule, const sr_span *place, const char *problem) {
    toy *host = context;
    assert_ptr_equal(place->source, rule->span.source);
    assert_true(strlen(problem) > 0);
    host->bad_values++;
}

enum { TOY_COMPILE, TOY_LINK };

/* Compiles the rules, and returns a host whose machine has begun a C compile. */
static toy *open_toy(sr_arena *arena, const char *rules) {
    static const sr_vm_host callbacks = {toy_variable, toy_environment,  toy_builtin,  toy_reaches,
                                         toy_uses,     toy_find_setting, toy_bad_value};
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    sr_layers *layers = SR_NEW(arena, sr_layers);
    layers->diagnostics = diagnostics;
    sr_layers_add_text(layers, "declared", "declare option --size choice(small, large)\n", NULL);
    sr_layers_add_text(layers, "toy.rules", rules, NULL);
    const sr_compilation *compilation = sr_compile(layers);
    assert_non_null(compilation);
    toy *host = SR_NEW(arena, toy);
    host->program = sr_compile_program(compilation);
    host->vm = sr_vm_create(arena, host->program, &callbacks, host);
    sr_vm_begin_step(host->vm, SR_C, TOY_COMPILE);
    return host;
}

static const sr_firing *run(const toy *host, size_t rule) {
    return sr_vm_run(host->vm, &host->program->rules.items[rule]);
}

static void a_rule_gives_its_effects_in_order(void **state) {
    toy *host = open_toy(*state, "link zlib => force --size=\"${SIZE}\", PART_<lang>, uses packing,\n"
                                 "  warn \"${target.name} in ${env.HOME}\"\n");
    assert_null(run(host, 0));
    host->linked = "zlib";
    host->target_name = "app";
    host->variable.text = "large";
    sr_vm_begin_step(host->vm, SR_CXX, TOY_COMPILE);
    const sr_firing *firing = run(host, 0);
    assert_non_null(firing);
    assert_int_equal(firing->effects.count, 4);
    const sr_effect *effects = firing->effects.items;
    assert_int_equal(effects[0].kind, SR_EFFECT_SETTING);
    assert_string_equal(effects[0].setting->text, "--size=large");
    assert_int_equal(effects[0].strength, SR_FORCE);
    assert_int_equal(effects[1].kind, SR_EFFECT_COMPONENT);
    assert_string_equal(effects[1].text, "PART_CXX");
    assert_int_equal(effects[2].kind, SR_EFFECT_FACT);
    assert_string_equal(host->program->facts.items[effects[2].fact], "packing");
    assert_int_equal(effects[3].kind, SR_EFFECT_MESSAGE);
    assert_int_equal(effects[3].severity, SR_WARNING);
    assert_string_equal(effects[3].text, "app in env.HOME");
    sr_vm_destroy(host->vm);
}

static void a_rule_that_cannot_fire_is_not_run_again(void **state) {
    toy *host = open_toy(*state, "OPTION => --size=small\n");
    assert_null(run(host, 0));
    sr_vm_begin_step(host->vm, SR_C, TOY_COMPILE);
    assert_null(run(host, 0));
    assert_int_equal(host->variable_reads, 1);

    /* That says nothing about links, nor about other languages. */
    host->variable.text = "ON";
    sr_vm_begin_step(host->vm, SR_C, TOY_LINK);
    assert_non_null(run(host, 0));
    sr_vm_begin_step(host->vm, SR_FORTRAN, TOY_COMPILE);
    assert_non_null(run(host, 0));
    sr_vm_destroy(host->vm);
}

static void every_rule_runs_again_once_answers_are_forgotten(void **state) {
    toy *host = open_toy(*state, "let wanted = OPTION\nwanted => --size=small\n");
    assert_null(run(host, 0));
    host->variable.text = "ON";
    assert_null(run(host, 0));
    sr_vm_forget_answers(host->vm);
    assert_non_null(run(host, 0));
    sr_vm_destroy(host->vm);
}

static void a_rule_that_read_something_varying_is_run_again(void **state) {
    toy *host = open_toy(*state, "let wanted = OPTION\n"
                                 "wanted => --size=small\n"
                                 "wanted => PART\n"
                                 "target.name == \"app\" => PART\n"
                                 "uses packing => PART\n");
    host->variable.varies = true;
    host->target_name = "tool";
    for (size_t rule = 0; rule < host->program->rules.count; rule++) {
        assert_null(run(host, rule));
    }
    assert_int_equal(host->variable_reads, 1);

    host->variable.text = "ON";
    host->target_name = "app";
    host->used = "packing";
    sr_vm_begin_step(host->vm, SR_C, TOY_COMPILE);
    for (size_t rule = 0; rule < host->program->rules.count; rule++) {
        assert_non_null(run(host, rule));
    }
    assert_int_equal(host->variable_reads, 2);
    sr_vm_destroy(host->vm);
}

static void a_firing_names_the_setting_that_it_tested(void **state) {
    toy *host = open_toy(*state, "arg --size=small or arg --size=\"${SIZE}\" => PART\n");
    sr_setting large = sr_setting_make(*state, &host->program->options.items[0]->key, SR_FORM_VALUE, "large");
    host->chosen = &large;
    assert_null(run(host, 0));
    host->variable.text = "large";
    const sr_firing *firing = run(host, 0);
    assert_non_null(firing);
    assert_ptr_equal(firing->tested, &large);
    sr_vm_destroy(host->vm);
}

static void a_bad_value_is_reported_once_and_left_out(void **state) {
    toy *host = open_toy(*state, "always => --size=\"${BAD}\", PART\n"
                                 "\"(\" matches \"${BAD}\" => PART\n");
    host->variable = (sr_vm_value){.text = "(", .varies = true};
    for (int step = 0; step < 2; step++) {
        sr_vm_begin_step(host->vm, SR_C, TOY_COMPILE);
        const sr_firing *firing = run(host, 0);
        assert_non_null(firing);
        assert_int_equal(firing->effects.count, 1);
        assert_int_equal(firing->effects.items[0].kind, SR_EFFECT_COMPONENT);
        assert_null(run(host, 1));
        assert_int_equal(host->bad_values, 2);
    }
    sr_vm_destroy(host->vm);
}

static void a_trace_has_each_test_and_runs_no_output(void **state) {
    toy *host = open_toy(*state, "let small = SIZE == \"small\"\n"
                                 "not small and link zlib => PART, note \"${SIZE}\"\n");
    host->variable.text = "large";
    host->linked = "zlib";
    assert_non_null(run(host, 0));
    host->variable_reads = 0;

    sr_trace trace = sr_vm_trace(host->vm, &host->program->rules.items[0], *state);
    assert_true(trace.holds);
    assert_int_equal(host->variable_reads, 1);
    assert_int_equal(trace.tests.count, 2);
    const sr_traced_test *tests = trace.tests.items;
    assert_string_equal(sr_span_text(*state, *tests[0].place), "SIZE == \"small\"");
    assert_true(tests[0].negated && !tests[0].result);
    assert_int_equal(tests[0].readings.count, 1);
    assert_string_equal(tests[0].readings.items[0].name, "SIZE");
    assert_string_equal(tests[0].readings.items[0].value, "large");
    assert_int_equal(tests[1].instruction.opcode, SR_OP_REACHES);
    assert_true(!tests[1].negated && tests[1].result);
    sr_vm_destroy(host->vm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(a_rule_gives_its_effects_in_order),
        UNIT_TEST(a_rule_that_cannot_fire_is_not_run_again),
        UNIT_TEST(every_rule_runs_again_once_answers_are_forgotten),
        UNIT_TEST(a_rule_that_read_something_varying_is_run_again),
        UNIT_TEST(a_firing_names_the_setting_that_it_tested),
        UNIT_TEST(a_bad_value_is_reported_once_and_left_out),
        UNIT_TEST(a_trace_has_each_test_and_runs_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
