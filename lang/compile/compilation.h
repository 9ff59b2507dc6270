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
    const struct sr_unit *unit; /* The file that it stands in, whose `let` names its condition may use. */
    sr_binding_progress progress;
    uint32_t depth; /* The length of the longest chain of `let` names that starts with this one. */
    sr_late_tests late;
    bool used;      /* Some statement mentions it. */
    bool needed;    /* It gets code. */
    uint32_t index; /* Its position among the program's `let` routines. */
} sr_binding;

/* One of the rules that a statement stands for. */
typedef struct {
    const char *id; /* It is NULL if the statement has none. */
    bool is_for_one_language;
    sr_language language;
    bool removed; /* `disable` or --no-std has removed it. Its statement is still checked. */
} sr_rule_instance;

typedef SR_VECTOR(sr_rule_instance) sr_rule_instances;

/* A rule statement, with what the passes find out about it. */
typedef struct {
    const sr_statement *statement;
    sr_phase phase;
    /* The rules that it stands for, which is one for each language if its id holds "<lang>". */
    sr_rule_instances instances;
} sr_unit_rule;

/* One rules file on its way through the compiler. */
typedef struct sr_unit {
    const sr_rules_file *file;
    sr_syntax_tree *tree;
    sr_map bindings;               /* It maps each of the file's own `let` names to its sr_binding. */
    const sr_map *shared_bindings; /* These are the compilation's. */
    SR_VECTOR(sr_unit_rule) rules;
} sr_unit;

/* The statement that defines a shared name, which is a `list` or a `let`. */
typedef struct {
    const sr_statement *statement;
    const sr_unit *unit;
} sr_definition;

/* The state of one run of the compiler. Code outside lang/compile sees only its name. */
typedef struct sr_compilation {
    sr_arena *arena;
    sr_diagnostics *diagnostics;
    SR_VECTOR(sr_unit) units; /* There is one for each file, lowest layer first. */
    sr_map definitions;       /* It maps each "@name" to its sr_definition. */
    sr_map shared_bindings;   /* It maps the "@name" of each shared `let` to its sr_binding. */
    SR_VECTOR(sr_binding *) ordered_bindings; /* Those of all files. Each stands after those that it uses. */
    sr_program program;                       /* The result, of which each pass fills some tables. */
    sr_suggester option_names;                /* It is filled once all files have declared their options. */
} sr_compilation;

#endif
