/* What the compiler's passes share. Private to lang/compile. The passes are listed in their order. */
#ifndef SR_COMPILE_COMPILER_H
#define SR_COMPILE_COMPILER_H

#include "lang/base/map.h"
#include "lang/base/suggest.h"
#include "lang/compile/compile.h"
#include "lang/syntax/tree.h"

/* The test that reads the fact SR_FACT_SKIPPED. */
#define SR_SKIPPED_NAME "target.skipped"

/* Tests that limit what a rule may give, found in its condition or in a `let` under it. */
typedef struct {
    const sr_condition *arg, *program_uses;
} sr_late_tests;

typedef struct sr_binding {
    const sr_statement *statement;
    enum { SR_BINDING_NEW, SR_BINDING_OPEN, SR_BINDING_ORDERED } state;
    bool used;
    uint32_t depth;
    uint32_t index; /* Among the program's `let` routines. */
    sr_late_tests late;
} sr_binding;

typedef struct {
    const sr_statement *statement;
    sr_phase phase;
    bool removed; /* By `disable` or --no-std. It is still checked. */
} sr_rule_source;

/* One file. */
typedef struct {
    const sr_rules_file *file;
    const sr_syntax_tree *tree;
    sr_map bindings;                 /* From a `let` name to its sr_binding. */
    SR_VECTOR(sr_binding *) ordered; /* Each after those that it uses. */
    SR_VECTOR(sr_rule_source) rules;
} sr_unit;

struct sr_compiler_state {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    SR_VECTOR(sr_unit) units;
    sr_program program;
    sr_suggester option_names; /* Filled once all files have declared theirs. */
};

/* declare.c: fills the program's options, components and known variables from one file. */
void sr_declare_unit(sr_compilation *compilation, const sr_unit *unit);

/* select.c: lists each unit's rules, checks their ids, and carries out `disable`. */
void sr_select_rules(sr_compilation *compilation);

/* lets.c: binds and orders a file's `let` names. */
void sr_lets_bind(sr_compilation *compilation, sr_unit *unit);

/* lets.c: the `let` that a test names, or NULL. */
sr_binding *sr_lets_find(const sr_unit *unit, const sr_condition *test);

/* lets.c: needs the `let` names under the condition to be ordered. */
sr_late_tests sr_lets_late_tests(const sr_unit *unit, const sr_condition *condition);

/* check.c: checks a file's conditions and outputs, and sets each rule's phase. */
void sr_check_unit(sr_compilation *compilation, sr_unit *unit);

/* check.c: the CMake variable that a value's name stands for, or NULL for a built-in or the environment. */
const char *sr_check_variable(const char *name);

/* check.c: the operand of a comparison that stands where a quoted text is usual but is a
   bare name, or NULL. */
const sr_operand *sr_check_unquoted(const sr_condition *test);

/* check.c: all the values that a built-in can have, as a CMake list, or NULL if they are not fixed. */
const char *sr_check_range(const sr_operand *operand);

/* check.c: the argument that a checked option stands for. */
sr_setting sr_check_argument(const sr_compilation *compilation, const sr_option_use *use, bool drop);

/* emit.c: generates the code of checked files, passing over whatever a syntax error left incomplete. */
void sr_emit_program(sr_compilation *compilation);

/* strata.c: orders the rules that say facts, and reports a fact that depends on its own absence. */
void sr_strata_order(sr_compilation *compilation);

/* satisfy.c: whether `holds` can be true while `fails`, unless NULL, is false. In doubt it says true. */
typedef struct {
    const sr_unit *unit;
    const sr_condition *condition;
} sr_claim;
bool sr_satisfy(sr_claim holds, const sr_claim *fails);

#endif
