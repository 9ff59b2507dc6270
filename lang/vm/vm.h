/* The machine that runs verified bytecode.

   It knows nothing of targets, models or plans. Its host says when a new step begins, runs rules one by one,
   answers their questions about that step through the callbacks of sr_vm_host, and gets back their effects:

       sr_vm *vm = sr_vm_create(arena, program, &host, context);
       sr_vm_begin_step(vm, SR_CXX, kind);
       const sr_firing *firing = sr_vm_run(vm, rule);
       ...
       sr_vm_destroy(vm);

   Most rules are false for most steps. So each answer also says whether it "varies", that is, whether another
   step of the same language and the same kind could get a different one. The host sorts its steps into kinds,
   as SR_BUILTINS requires. A rule that was false without any answer that varies is not run again for such
   steps. */
#ifndef SR_VM_VM_H
#define SR_VM_VM_H

#include "lang/vm/effect.h"

typedef struct sr_vm sr_vm;

/* A value that the host gives. The text must stay unchanged for as long as the machine exists. */
typedef struct {
    const char *text; /* It is NULL if the value is unset. */
    bool varies;
} sr_vm_value;

/* The host's answer to a test. */
typedef struct {
    bool holds;
    bool varies;
    bool is_unknown; /* Only `reaches` may set this. Then `holds` means nothing. */
} sr_vm_answer;

/* The host's answer to an `arg` test. */
typedef struct {
    const sr_setting *found; /* It is NULL if the step has no such setting. */
    bool varies;
} sr_vm_setting;

/* What the machine asks of its host. Each question is about the current step. `context` is the pointer that
   was given to sr_vm_create, and `place` is where the rule asks, in case the host wants to warn.
   `language` is what `<lang>` stands for, which inside `any lang` need not be the language of the step. */
typedef struct {
    /* Returns the CMake variable whose name is the program's text of index `name`. `is_bare` says that the
       name stands without quotes where text is likelier. */
    sr_vm_value (*variable)(void *context, uint32_t name, sr_language language, bool is_bare,
                            const sr_span *place);

    /* Returns the environment variable that "env.NAME" names, or NULL. It must not vary. */
    const char *(*environment)(void *context, const char *name);

    /* Returns a built-in value, or NULL. SR_BUILTINS says which of them may vary. */
    const char *(*builtin)(void *context, sr_builtin builtin);

    /* Answers the program's query of that index, which is a test such as `link` or `calls`. */
    sr_vm_answer (*reaches)(void *context, uint32_t query, sr_language language, const sr_span *place);

    /* Answers `uses` for the program's fact of that index, or `program uses` if `in_program` is set. */
    sr_vm_answer (*uses)(void *context, uint32_t fact, bool in_program);

    /* Returns the step's setting that satisfies `wanted`. */
    sr_vm_setting (*find_setting)(void *context, const sr_setting *wanted);

    /* Tells that the rule computed a value that it cannot use, such as a bad regular expression. The
       test is then false, or the effect is left out. This happens once for each place, and `problem`
       does not last. */
    void (*bad_value)(void *context, const sr_rule *rule, const sr_span *place, const char *problem);
} sr_vm_host;

/* What a rule gave when its condition held. */
typedef struct {
    const sr_rule *rule;
    sr_effects effects;       /* They are in the order in which they are written. */
    const sr_setting *tested; /* The first setting that an `arg` test of the rule found, or NULL. */
} sr_firing;

/* Makes a machine that lives in `arena`, as do the settings that it computes. It keeps the pointers. */
sr_vm *sr_vm_create(sr_arena *arena, const sr_program *program, const sr_vm_host *host, void *context);

/* Frees what the machine holds outside its arena. */
void sr_vm_destroy(sr_vm *vm);

enum { SR_VM_KIND_COUNT = 16 };

/* Says that the host's answers are now about another step, whose `kind` is below SR_VM_KIND_COUNT. Call it
   also when an answer about the same step has changed, because the results of `let` names are kept until
   then. */
void sr_vm_begin_step(sr_vm *vm, sr_language language, size_t kind);

/* Says that an answer which did not vary may be another from now on, so that every rule has to run again. */
void sr_vm_forget_answers(sr_vm *vm);

/* Runs a rule of the program for the current step. Returns NULL if its condition is false or unknown.
   The result lasts until the next run, and the texts of its effects last until the next step begins. */
const sr_firing *sr_vm_run(sr_vm *vm, const sr_rule *rule);

/* Returns the position in `rules` of the first one from `start` on that may fire for the current step, or
   else their number. They index the program's rules. This is much quicker than to call sr_vm_run for each in
   vain. */
size_t sr_vm_skip_idle_rules(const sr_vm *vm, sr_indexes rules, size_t start);

/* Returns whether one of the program's `source_tests` holds for the current step, if `<lang>` stands for that
   language. A bad value in it is told with NULL for its rule. */
bool sr_vm_run_test(sr_vm *vm, sr_routine test, sr_language language);

/* A value that a traced test read. */
typedef struct {
    const char *name;    /* As rules write it, with `<lang>` expanded. */
    const char *value;   /* It is NULL if the value is unset. */
    bool is_variable;    /* It is a CMake variable, and not a built-in value or one from the environment. */
    uint32_t name_index; /* For a CMake variable, the index that the host's `variable` was given. */
} sr_reading;

typedef SR_VECTOR(sr_reading) sr_readings;

/* A test that ran in a traced condition. It spoke for the rule if `result` differs from `negated`. */
typedef struct {
    sr_instruction instruction;
    const sr_span *place; /* Where the test is written. */
    /* For a comparison with a list, this is the last entry that was tried. Otherwise it is NULL. */
    const sr_list_entry *entry;
    sr_language language; /* What `<lang>` stood for. */
    bool result;
    bool is_unknown; /* The host had no answer, and so `result` is the one that speaks against the rule. */
    bool negated; /* An odd number of `not` stands over it, counting those over the `let` names on the way. */
    sr_readings readings;
} sr_traced_test;

/* How a condition came to its result. */
typedef struct {
    bool holds;
    SR_VECTOR(sr_traced_test) tests; /* They are in the order in which they ran. */
} sr_trace;

/* Runs the rule for the current step, but stops before its first effect. Records each test in `arena`. */
sr_trace sr_vm_trace(sr_vm *vm, const sr_rule *rule, sr_arena *arena);

#endif
