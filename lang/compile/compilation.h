/* The data that the compiler's passes share. compile.c lists the passes in order. Private to lang/compile. */
#ifndef SR_COMPILE_COMPILATION_H
#define SR_COMPILE_COMPILATION_H

#include "lang/bytecode/program.h"
#include "lang/compile/layers.h"
#include "lang/support/map.h"
#include "lang/support/suggest.h"
#include "lang/syntax/tree.h"

/* Which tests a condition holds, itself or through `let` names, that can be answered only late in an
   evaluation. They limit what its rule may give. */
typedef struct {
    bool arg;          /* `arg` needs the arguments to be chosen. */
    bool program_uses; /* `program uses` needs all facts to be known. */
} sr_late_tests;

/* How far lets.c has come with putting a `let` in order. */
typedef enum { SR_BINDING_UNVISITED, SR_BINDING_IN_PROGRESS, SR_BINDING_ORDERED } sr_binding_progress;

/* A `let` statement, with what the passes find out about it. */
typedef struct {
    const sr_statement *statement;
    sr_binding_progress progress;
    uint32_t depth; /* The length of the longest chain of `let` names that starts with this one. */
    sr_late_tests late;
    bool used;      /* Some statement mentions it. */
    uint32_t index; /* Its position among the program's `let` routines. */
} sr_binding;

/* A rule statement, with what the passes find out about it. */
typedef struct {
    const sr_statement *statement;
    sr_phase phase;
    bool removed; /* `disable` or --no-std has removed it. It is still checked, but gets no code. */
} sr_unit_rule;

/* One rules file on its way through the compiler. */
typedef struct {
    const sr_rules_file *file;
    const sr_syntax_tree *tree;
    sr_map bindings;                          /* It maps each `let` name to its sr_binding. */
    SR_VECTOR(sr_binding *) ordered_bindings; /* Each stands after those that it uses. */
    SR_VECTOR(sr_unit_rule) rules;
} sr_unit;

/* The state of one run of the compiler. Code outside lang/compile sees only its name. */
typedef struct sr_compilation {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    SR_VECTOR(sr_unit) units;  /* There is one for each file, lowest layer first. */
    sr_program program;        /* The result, of which each pass fills some tables. */
    sr_suggester option_names; /* It is filled once all files have declared their options. */
} sr_compilation;

#endif
