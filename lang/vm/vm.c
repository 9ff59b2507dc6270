/* The interpreter. lang/bytecode/opcodes.h says what each instruction does. The verifier has checked every
   operand and the depth of the stack, so nothing here does.

   A test may be unknown, and yet the flag has only two values. A rule fires only if its condition is true
   whatever the unknown tests are, so each of them is given the result that speaks against the rule: false, or
   true under an odd number of `not`. Then neither `calls f` nor `not calls f` fires, but `calls f or always`
   does, which is just what Kleene's logic of three values says. */
#include "lang/vm/vm.h"

#include <string.h>

#include "lang/domain/value.h"
#include "lang/vm/compare.h"

/* What the condition that is running has depended on so far. */
typedef struct {
    bool varies;              /* It has had an answer that varies between steps. */
    bool met_unknown;         /* It has had an unknown answer, so its result depends on `not` over it. */
    const sr_setting *tested; /* The first setting that an `arg` test found, or NULL. */
} dependencies;

/* The last result of a `let` name. */
typedef struct {
    uint64_t epoch; /* The result is valid while this equals the machine's epoch. */
    bool negated;   /* An odd number of `not` stood over the call. */
    bool holds;
    dependencies depended_on;
} cached_let;

/* The last comparison that an instruction made. Most compare the same two texts at one step after another,
   and then the addresses of the texts are enough to tell. */
typedef struct {
    const char *left, *right;
    bool holds;
} cached_comparison;

/* The state of sr_vm_trace. */
typedef struct {
    sr_arena *arena;
    sr_trace trace;
    sr_readings readings; /* What has been read for the test that comes next. */
} tracer;

struct sr_vm {
    sr_arena *arena;
    const sr_program *program;
    const sr_vm_host *host;
    void *context;

    sr_language language; /* What `<lang>` stands for. Outside `any lang`, it is the language of the step. */
    sr_arena scratch;     /* It holds the texts that are built for the current step. */
    uint64_t epoch;       /* It grows whenever the results of `let` names must be forgotten. */

    sr_firing firing;         /* The rule that is running, and its effects so far. */
    dependencies depended_on; /* These are of the innermost rule or `let` name that is running. */
    tracer *tracer;           /* It is NULL outside sr_vm_trace. */

    /* A rule cannot fire for as long as its entry equals `era`, which grows with sr_vm_forget_answers. The
       table has a row for each language and kind of step, with an entry for each rule. */
    uint32_t era;
    uint32_t *idle_table;
    uint32_t *idle_in;              /* The row of the current step. */
    bool *has_bad_value;            /* By address: the host has been told of a bad value there. */
    cached_let *lets;               /* There are two for each `let` name and language: see call_let. */
    cached_comparison *comparisons; /* There is one for each address. */
    sr_regex_cache regexes;
    sr_map computed_settings; /* It has the one sr_setting for each key and computed value. */
};

/* One running routine. */
typedef struct {
    uint32_t address; /* That of the current instruction. */
    bool flag;        /* The result of the last test. */
    bool is_unknown;  /* The host had no answer to the current test. */
    bool negated;     /* An odd number of `not` stands over the calls that led here. */
    bool has_scratch; /* The stack may hold a text in the scratch arena, whose address will be used again. */
    const char *stack[SR_STACK_SIZE]; /* The top comes first. */
} frame;

_Static_assert(SR_STACK_SIZE == 3, "push and pop move three texts");

sr_vm *sr_vm_create(sr_arena *arena, const sr_program *program, const sr_vm_host *host, void *context) {
    sr_vm *vm = SR_NEW(arena, sr_vm);
    *vm = (sr_vm){.arena = arena,
                  .program = program,
                  .host = host,
                  .context = context,
                  .era = 1,
                  .idle_table = SR_NEW_ARRAY(arena, uint32_t,
                                             program->rules.count * SR_VM_KIND_COUNT * SR_LANGUAGE_COUNT),
                  .has_bad_value = SR_NEW_ARRAY(arena, bool, program->code.count),
                  .lets = SR_NEW_ARRAY(arena, cached_let, 2 * program->lets.count * SR_LANGUAGE_COUNT),
                  .comparisons = SR_NEW_ARRAY(arena, cached_comparison, program->code.count),
                  .regexes = {.arena = arena}};
    return vm;
}

void sr_vm_destroy(sr_vm *vm) {
    sr_arena_free(&vm->scratch);
}

void sr_vm_begin_step(sr_vm *vm, sr_language language, size_t kind) {
    size_t row = kind * SR_LANGUAGE_COUNT + language;
    vm->idle_in = &vm->idle_table[row * vm->program->rules.count];
    vm->language = language;
    vm->epoch++;
    sr_arena_free(&vm->scratch);
}

void sr_vm_forget_answers(sr_vm *vm) {
    vm->era++;
    vm->epoch++;
}

static void push(frame *running, const char *text) {
    running->stack[2] = running->stack[1];
    running->stack[1] = running->stack[0];
    running->stack[0] = text;
}

static const char *pop(frame *running) {
    const char *text = running->stack[0];
    running->stack[0] = running->stack[1];
    running->stack[1] = running->stack[2];
    return text;
}

/* Pops a text for a use in which unset counts as empty. */
static const char *pop_or_empty(frame *running) {
    const char *text = pop(running);
    if (!text) {
        return "";
    }
    return text;
}

static const sr_origin *origin_of(const sr_vm *vm, const frame *running) {
    return &vm->program->origins.items[running->address];
}

/* Returns the program's text of that index, with `<lang>` expanded. */
static const char *text_at(const sr_vm *vm, uint32_t index) {
    return vm->program->texts.items[index].in[vm->language];
}

static void report_bad_value(sr_vm *vm, const frame *running, const char *problem) {
    if (!vm->has_bad_value[running->address]) {
        vm->has_bad_value[running->address] = true;
        vm->host->bad_value(vm->context, vm->firing.rule, &origin_of(vm, running)->span, problem);
    }
}

/* Pushes a value that the host gave, and records it if there is a trace. */
static void push_reading(sr_vm *vm, frame *running, sr_reading reading) {
    if (vm->tracer) {
        SR_PUSH(vm->tracer->arena, vm->tracer->readings, reading);
    }
    push(running, reading.value);
}

static void push_variable(sr_vm *vm, frame *running, uint32_t name, bool is_bare) {
    sr_vm_value value =
        vm->host->variable(vm->context, name, vm->language, is_bare, &origin_of(vm, running)->span);
    vm->depended_on.varies |= value.varies;
    push_reading(
        vm, running,
        (sr_reading){
            .name = text_at(vm, name), .value = value.text, .is_variable = true, .name_index = name});
}

static void push_environment(sr_vm *vm, frame *running, const char *name) {
    push_reading(vm, running, (sr_reading){.name = name, .value = vm->host->environment(vm->context, name)});
}

static void push_builtin(sr_vm *vm, frame *running, sr_builtin builtin) {
    const sr_builtin_description *description = sr_builtin_describe(builtin);
    vm->depended_on.varies |= description->varies;
    push_reading(vm, running,
                 (sr_reading){.name = description->name, .value = vm->host->builtin(vm->context, builtin)});
}

/* Replaces the top two texts by both in a row. No copy is made if one of them is empty. */
static void append(sr_vm *vm, frame *running) {
    const char *right = pop_or_empty(running);
    const char *left = pop_or_empty(running);
    if (!*left) {
        push(running, right);
    } else if (!*right) {
        push(running, left);
    } else {
        char *both = SR_NEW_ARRAY(&vm->scratch, char, strlen(left) + strlen(right) + 1);
        stpcpy(stpcpy(both, left), right);
        push(running, both);
        running->has_scratch = true;
    }
}

/* Pops two texts and compares them as the opcode says. */
static bool compare(sr_vm *vm, frame *running, sr_opcode opcode) {
    const char *right = pop(running);
    const char *left = pop(running);
    bool can_cache = left && right && !running->has_scratch;
    running->has_scratch = false;
    cached_comparison *cached = &vm->comparisons[running->address];
    if (can_cache && cached->left == left && cached->right == right) {
        return cached->holds;
    }
    const char *problem = NULL;
    bool holds = sr_compare_texts(&vm->regexes, opcode, left, right, &vm->scratch, &problem);
    if (problem) {
        report_bad_value(vm, running, problem);
    }
    if (can_cache) {
        *cached = (cached_comparison){left, right, holds};
    }
    return holds;
}

/* Notes whether the host's answer varies, and returns whether it holds. */
static bool accept(sr_vm *vm, sr_vm_answer answer) {
    vm->depended_on.varies |= answer.varies;
    return answer.holds;
}

/* Whether an odd number of `not` stands over the current instruction, those of its callers included. */
static bool is_negated(const sr_vm *vm, const frame *running) {
    return running->negated != origin_of(vm, running)->negated;
}

static bool reaches(sr_vm *vm, frame *running, uint32_t query) {
    sr_vm_answer answer = vm->host->reaches(vm->context, query, vm->language, &origin_of(vm, running)->span);
    if (answer.is_unknown) {
        answer.holds = is_negated(vm, running);
        running->is_unknown = true;
        vm->depended_on.met_unknown = true;
    }
    return accept(vm, answer);
}

static bool uses(sr_vm *vm, uint32_t fact, bool in_program) {
    return accept(vm, vm->host->uses(vm->context, fact, in_program));
}

/* Answers an `arg` test for the program's setting of that index. A computed one pops its value. */
static bool has_setting(sr_vm *vm, frame *running, uint32_t index) {
    sr_setting wanted = vm->program->settings.items[index].setting;
    if (sr_setting_is_computed(&wanted)) {
        wanted = sr_setting_make(&vm->scratch, wanted.key, SR_FORM_VALUE, pop_or_empty(running));
    }
    sr_vm_setting answer = vm->host->find_setting(vm->context, &wanted);
    vm->depended_on.varies |= answer.varies;
    if (!vm->depended_on.tested) {
        vm->depended_on.tested = answer.found;
    }
    return answer.found != NULL;
}

/* Adds the current test to the trace. The comparisons with the entries of one list are recorded as one test,
   which has the result of the last. */
static void record_test(sr_vm *vm, const frame *running) {
    tracer *recording = vm->tracer;
    const sr_origin *origin = origin_of(vm, running);
    sr_readings earlier = {0};
    if (origin->continues_test && recording->trace.tests.count > 0) {
        earlier = recording->trace.tests.items[--recording->trace.tests.count].readings;
    }
    sr_traced_test test = {.instruction = vm->program->code.items[running->address],
                           .place = &origin->span,
                           .entry = origin->entry,
                           .language = vm->language,
                           .result = running->flag,
                           .is_unknown = running->is_unknown,
                           .negated = is_negated(vm, running),
                           .readings = recording->readings};
    /* If no entry has matched so far, what the earlier ones read is part of the reason. */
    if (origin->continues_test && !test.result) {
        test.readings = earlier;
        SR_EACH(reading, recording->readings) {
            SR_PUSH(recording->arena, test.readings, *reading);
        }
    }
    SR_PUSH(recording->arena, recording->trace.tests, test);
    recording->readings = (sr_readings){0};
}

/* Makes a test's result the flag, and records the test if there is a trace. */
static void end_test(sr_vm *vm, frame *running, bool result) {
    running->flag = result;
    if (vm->tracer) {
        record_test(vm, running);
    }
    running->is_unknown = false;
}

/* Returns the machine's one setting of the key to that value, or NULL if the key does not take the value. */
static const sr_setting *compute_setting(sr_vm *vm, const frame *running, const sr_key *key,
                                         const char *value) {
    const char *problem = sr_key_refuses(&vm->scratch, key, value);
    if (problem) {
        report_bad_value(vm, running, problem);
        return NULL;
    }
    const char *identity = sr_text_format(&vm->scratch, "%u %s", key->index, value);
    sr_setting *setting = SR_MAP_OBTAIN(vm->arena, &vm->computed_settings, identity, sr_setting);
    if (!setting->key) {
        *setting = sr_setting_make(vm->arena, key, SR_FORM_VALUE, sr_text_copy(vm->arena, value));
    }
    return setting;
}

/* Adds the effect of the current output instruction to the firing, unless its value is bad. */
static void add_effect(sr_vm *vm, frame *running) {
    sr_effect effect = sr_effect_of_instruction(vm->program, running->address);
    if (sr_effect_has_text(&effect)) {
        effect.text = pop_or_empty(running);
    }
    if (effect.kind == SR_EFFECT_COMPONENT && !*effect.text) {
        report_bad_value(vm, running, "this component's name is empty");
        return;
    }
    if (effect.kind == SR_EFFECT_SETTING && sr_setting_is_computed(effect.setting)) {
        effect.setting = compute_setting(vm, running, effect.setting->key, pop_or_empty(running));
        if (!effect.setting) {
            return;
        }
    }
    SR_PUSH(vm->arena, vm->firing.effects, effect);
}

static bool run_routine(sr_vm *vm, sr_routine routine, bool negated);

/* Returns the result of a `let` name, whose routine runs at most once for each step and `<lang>`. What the
   routine depended on is kept with the result, since every caller depends on it too. A routine that met
   an unknown test runs once more for the callers with the opposite number of `not`. */
static bool call_let(sr_vm *vm, const frame *running, uint32_t let) {
    bool negated = is_negated(vm, running);
    cached_let *cached = &vm->lets[2 * (vm->language * vm->program->lets.count + let)];
    if (cached->epoch == vm->epoch && cached->depended_on.met_unknown && cached->negated != negated) {
        cached++;
    }
    if (cached->epoch != vm->epoch) {
        dependencies of_caller = vm->depended_on;
        vm->depended_on = (dependencies){0};
        bool holds = run_routine(vm, vm->program->lets.items[let].routine, negated);
        *cached = (cached_let){vm->epoch, negated, holds, vm->depended_on};
        vm->depended_on = of_caller;
    }
    vm->depended_on.varies |= cached->depended_on.varies;
    vm->depended_on.met_unknown |= cached->depended_on.met_unknown;
    if (!vm->depended_on.tested) {
        vm->depended_on.tested = cached->depended_on.tested;
    }
    return cached->holds;
}

/* Runs the body of an ANY_LANG with `<lang>` standing for one language after the other, until it holds. Then
   the routine goes on at `end`, behind the body. */
static void run_for_any_language(sr_vm *vm, frame *running, uint32_t end) {
    sr_language outside = vm->language;
    sr_routine body = {running->address + 1, end};
    running->flag = false;
    for (vm->language = 0; vm->language < SR_LANGUAGE_COUNT && !running->flag; vm->language++) {
        running->flag = run_routine(vm, body, running->negated);
    }
    vm->language = outside;
    running->address = end - 1;
}

/* Makes the instruction at `address` the next to run, if `condition` holds. */
static void jump_if(frame *running, bool condition, uint32_t address) {
    if (condition) {
        running->address = address - 1;
    }
}

/* Runs the routine of a rule or a `let` name, and returns whether its condition holds. */
static bool run_routine(sr_vm *vm, sr_routine routine, bool negated) {
    const sr_instruction *code = vm->program->code.items;
    for (frame running = {.address = routine.start, .negated = negated};; running.address++) {
        sr_opcode opcode = code[running.address].opcode;
        uint32_t operand = code[running.address].operand;
        switch (opcode) {
        case SR_OP_TEXT: push(&running, text_at(vm, operand)); break;
        case SR_OP_VARIABLE: push_variable(vm, &running, operand, false); break;
        case SR_OP_BARE_VARIABLE: push_variable(vm, &running, operand, true); break;
        case SR_OP_ENVIRONMENT: push_environment(vm, &running, text_at(vm, operand)); break;
        case SR_OP_BUILTIN: push_builtin(vm, &running, (sr_builtin)operand); break;
        case SR_OP_APPEND: append(vm, &running); break;

        case SR_OP_ALWAYS: end_test(vm, &running, true); break;
        case SR_OP_IS_TRUE: end_test(vm, &running, sr_value_is_true(pop(&running))); break;
        case SR_OP_IS_SET: end_test(vm, &running, pop(&running) != NULL); break;
        case SR_OP_EQUAL:
        case SR_OP_UNEQUAL:
        case SR_OP_LESS:
        case SR_OP_LESS_EQUAL:
        case SR_OP_GREATER:
        case SR_OP_GREATER_EQUAL:
        case SR_OP_LIKE:
        case SR_OP_MATCHES:
        case SR_OP_UNDER:
        case SR_OP_IN: end_test(vm, &running, compare(vm, &running, opcode)); break;
        case SR_OP_REACHES: end_test(vm, &running, reaches(vm, &running, operand)); break;
        case SR_OP_USES: end_test(vm, &running, uses(vm, operand, false)); break;
        case SR_OP_PROGRAM_USES: end_test(vm, &running, uses(vm, operand, true)); break;
        case SR_OP_HAS_ARGUMENT:
        case SR_OP_HAS_VALUE: end_test(vm, &running, has_setting(vm, &running, operand)); break;
        case SR_OP_LET: running.flag = call_let(vm, &running, operand); break;

        case SR_OP_ANY_LANG: run_for_any_language(vm, &running, operand); break;
        case SR_OP_NOT: running.flag = !running.flag; break;
        case SR_OP_JUMP_IF_FALSE: jump_if(&running, !running.flag, operand); break;
        case SR_OP_JUMP_IF_TRUE: jump_if(&running, running.flag, operand); break;
        case SR_OP_RETURN:
        case SR_OPCODE_COUNT: return running.flag;

        case SR_OP_GIVE:
        case SR_OP_GIVE_VALUE:
        case SR_OP_REQUIRE:
        case SR_OP_ESTABLISH:
        case SR_OP_AVOID:
        case SR_OP_SAY:
            /* Outputs are only reached if the condition holds, and a trace wants to know no more. */
            if (vm->tracer) {
                return true;
            }
            add_effect(vm, &running);
            break;
        }
    }
}

const sr_firing *sr_vm_run(sr_vm *vm, const sr_rule *rule) {
    uint32_t *idle_in = &vm->idle_in[rule - vm->program->rules.items];
    if (*idle_in == vm->era || !sr_rule_is_for(rule, vm->language)) {
        *idle_in = vm->era;
        return NULL;
    }
    vm->firing.rule = rule;
    vm->firing.effects.count = 0;
    vm->depended_on = (dependencies){0};
    if (!run_routine(vm, rule->routine, false)) {
        if (!vm->depended_on.varies) {
            *idle_in = vm->era;
        }
        return NULL;
    }
    vm->firing.tested = vm->depended_on.tested;
    return &vm->firing;
}

size_t sr_vm_skip_idle_rules(const sr_vm *vm, sr_indexes rules, size_t start) {
    size_t position = start;
    while (position < rules.count && vm->idle_in[rules.items[position]] == vm->era) {
        position++;
    }
    return position;
}

bool sr_vm_run_test(sr_vm *vm, sr_routine test, sr_language language) {
    sr_language of_step = vm->language;
    vm->firing.rule = NULL;
    vm->language = language;
    bool holds = run_routine(vm, test, false);
    vm->language = of_step;
    return holds;
}

sr_trace sr_vm_trace(sr_vm *vm, const sr_rule *rule, sr_arena *arena) {
    tracer recording = {.arena = arena};
    /* A `let` name whose result is known would not run, and so its tests would be missing. */
    vm->epoch++;
    vm->firing.rule = rule;
    vm->tracer = &recording;
    recording.trace.holds = sr_rule_is_for(rule, vm->language) && run_routine(vm, rule->routine, false);
    vm->tracer = NULL;
    return recording.trace;
}
