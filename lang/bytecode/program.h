/* A compiled set of rules: all that the VM knows of them. */
#ifndef SR_BYTECODE_PROGRAM_H
#define SR_BYTECODE_PROGRAM_H

#include "lang/bytecode/opcodes.h"
#include "lang/bytecode/option.h"
#include "lang/domain/catalogue.h"
#include "lang/domain/compiler_tables.h"
#include "lang/domain/components.h"
#include "lang/domain/evidence_tables.h"
#include "lang/domain/language.h"
#include "lang/domain/preload.h"
#include "lang/domain/symptom.h"
#include "lang/domain/terms.h"
#include "lang/support/diagnostics.h"
#include "lang/support/digraph.h"

/* A fact is something that rules say of a target, as with `uses NAME`. It also holds of the targets that link
   that one. Every program starts with two facts that do not: `skip` holds of its own target alone, and
   `skip source` of its own compile step. */
enum { SR_FACT_SKIPPED, SR_FACT_SOURCE_SKIPPED };

/* A text or a name, with `<lang>` expanded for each language. */
typedef struct {
    const char *written;               /* The text as the rule has it. */
    const char *in[SR_LANGUAGE_COUNT]; /* The text that it stands for in a step of each language. */
} sr_constant;

typedef SR_VECTOR(sr_constant) sr_constants;

/* Where one entry of a list is written. The list may be a named one, or stand in the test itself. */
typedef struct {
    sr_span span;
    const char *list; /* The "@name" of the list that has the entry itself, or NULL. */
} sr_list_entry;

typedef SR_VECTOR(sr_list_entry) sr_list_entries;

/* A part of a condition that could be left out. It is an arm of an `or`, which may be the comparison with one
   entry of a list, or else an exception: `not A` or `A != B` within an `and`. Only coverage reads these. */
typedef struct {
    sr_list_entry entry; /* Where the clause or the entry is written. */
    bool is_exception;
    uint32_t start, end; /* The addresses of its code. */
} sr_clause;

/* A test with patterns, such as `link` or `calls`. Equal tests share one, and so one search. */
typedef struct {
    sr_reach reach;
    bool direct;           /* The test starts with `direct`. */
    bool shipped;          /* The first rule that asks it is a shipped one. */
    bool varies;           /* A pattern holds "<lang>", so each language needs its own search. */
    sr_constants patterns; /* The globs of what it looks for. */
    sr_constants via;      /* The globs after `except via`, of the targets that the search must not pass. */
    sr_list_entries pattern_entries, via_entries; /* These say where each of those globs is written. */
    const char *text;                             /* The whole test, for messages and listings. */
} sr_query;

typedef struct {
    sr_setting setting;
    sr_strength strength;
} sr_weighted_setting;

/* The instructions from `start` up to `end`, of which the last is RETURN. */
typedef struct {
    uint32_t start, end;
} sr_routine;

/* When a rule runs in an evaluation. The phases stand in their order. */
typedef enum {
    SR_PHASE_CHOOSE,  /* It competes for arguments, and may say facts before that. */
    SR_PHASE_REQUIRE, /* It tests `arg`, and so runs once the arguments are chosen. */
    SR_PHASE_ADAPT    /* It starts with `adapt`, and respells the chosen arguments for an installation. */
} sr_phase;

/* A statement with "<lang>" in its id makes one rule for each language. These share their span and their
   routine, and stand next to each other. */
typedef struct {
    const char *id;         /* NULL if it has none. */
    const char *written_id; /* The same, but with any "<lang>" still in it. */
    const char *name;       /* The id, or "file:line". */
    sr_span span;
    sr_routine routine;
    sr_phase phase;
    uint32_t layer;           /* The layer of its file. A higher one has a higher number. */
    bool shipped;             /* It comes from stdrules/. */
    bool is_for_one_language; /* It holds only for the steps in `language`. */
    sr_language language;
    bool outputs_read_source; /* An output holds `${source.path}`, so it differs for each source. */
} sr_rule;

/* A named condition. Its routine leaves the result in the flag, and has no outputs. */
typedef struct {
    const char *name;
    sr_span span;
    sr_routine routine;
} sr_let;

/* A copy of a test that reads `source.path`, which can be run alone. */
typedef struct {
    sr_routine routine;
    bool names_language; /* It holds "<lang>", which under `any lang` may stand for each language. */
} sr_source_test;

/* A rule that a higher layer has removed. */
typedef struct {
    const char *id;
    sr_span by; /* The pattern in the `disable` statement. */
} sr_disabled_rule;

/* Rules that say facts. Those of later strata cannot change what this one reads. */
typedef struct {
    sr_indexes rules; /* They index the program's rules. */
    bool recursive;   /* They read what they say, so they run until nothing changes. */
} sr_stratum;

/* Where an instruction came from. */
typedef struct {
    sr_span span;
    bool negated; /* For a test: an odd number of `not` stands over it within its routine. */
    /* `A like (B, C)` has a comparison for each entry, and the span of each is the whole test. For these,
       `entry` is set, and all but the first continue the test. */
    bool continues_test;
    const sr_list_entry *entry;
} sr_origin;

/* The code of all routines, the tables that its operands index, and the declarations. */
typedef struct {
    SR_VECTOR(sr_instruction) code;
    SR_VECTOR(sr_origin) origins; /* One for each instruction. */
    SR_VECTOR(sr_clause) clauses;
    sr_constants texts;
    SR_VECTOR(sr_query) queries;
    SR_VECTOR(sr_weighted_setting) settings;
    sr_strings facts;
    sr_map fact_set;              /* The same names in the same order, as keys. */
    SR_VECTOR(sr_let) lets;       /* Each uses only earlier ones. */
    SR_VECTOR(sr_rule) rules;     /* Lowest layer first. */
    SR_VECTOR(sr_stratum) strata; /* In the order in which they must run. */
    /* Sources of one compile group for which all of these agree make the same rules fire. */
    SR_VECTOR(sr_source_test) source_tests;
    SR_VECTOR(sr_disabled_rule) disabled;
    uint32_t key_count; /* Each sr_key has an index below this. */
    SR_VECTOR(sr_option *) options;
    sr_map option_spellings; /* From "--name" and "--noname" to the sr_option. */
    sr_map environment_keys; /* From "setenv NAME" to its sr_key. */
    sr_components components;
    sr_compiler_tables compiler_tables;
    sr_evidence_tables evidence_tables;
    sr_catalogue catalogue;
    sr_symptoms symptoms;
    sr_preload preload;
    sr_strings known_variables; /* Declared, or read by a shipped rule. Sorted. */
    SR_VECTOR(const sr_source *) shipped_sources;
} sr_program;

/* Makes a constant, and keeps the pointer `written`. "<lang>" in it stands for the language only if `expand`
   is set. */
sr_constant sr_constant_make(sr_arena *arena, const char *written, bool expand);

/* Appends the constant's text for each language to `spellings`, or only one text if they are all the same. */
void sr_constant_add_spellings(sr_arena *arena, const sr_constant *constant, sr_strings *spellings);

/* Adds a key that belongs to no option, and keeps the pointer `name`. */
sr_key *sr_program_add_key(sr_arena *arena, sr_program *program, sr_key_kind kind, const char *name);

/* Adds an option whose name is not yet a spelling of another. */
sr_option *sr_program_add_option(sr_arena *arena, sr_program *program, const char *name, sr_option_kind kind);

/* Returns the option that is spelt "--name" or "--noname", and stores SR_FORM_ON or SR_FORM_OFF to say which.
   Returns NULL for an undeclared option. */
const sr_option *sr_program_option(const sr_program *program, const char *name, sr_form *form);

/* Returns whether an argument, such as "--mpp=mpi", is declared to leave compiled code as it is. */
bool sr_program_is_link_only(sr_arena *arena, const sr_program *program, const char *argument);

/* Returns whether any rule asks about the code itself, as `calls` and `target.built` do. */
bool sr_program_reads_evidence(const sr_program *program);

/* Returns every way to spell a declared option, without values, sorted. */
sr_strings sr_program_option_names(sr_arena *arena, const sr_program *program);

/* Returns whether any code reads `source.path`. */
bool sr_program_reads_source(const sr_program *program);

/* Returns the CMake variables that the code can read, sorted. */
sr_strings sr_program_variables(sr_arena *arena, const sr_program *program);

/* Returns a place where the code reads the built-in value, or NULL if there is none. It is one outside the
   shipped files if there is such a one. */
const sr_span *sr_program_find_reading(const sr_program *program, sr_builtin builtin);

/* Returns the globs that the code matches against one kind of thing, sorted. Those after `except via` are
   matched against targets, whatever their query looks for. */
sr_strings sr_program_globs(sr_arena *arena, const sr_program *program, sr_reach reach);

/* Returns the globs that the code matches against target names, sorted. */
sr_strings sr_program_target_globs(sr_arena *arena, const sr_program *program);

/* Returns the globs that the code matches against flags, sorted. */
sr_strings sr_program_flag_globs(sr_arena *arena, const sr_program *program);

/* Returns the index of a `uses` name, or the number of facts if no rule mentions it. */
uint32_t sr_program_fact(const sr_program *program, const char *name);

/* Sets the `flow_fact` of each option. The code must be complete. */
void sr_program_choose_flow_facts(sr_program *program);

/* Returns whether the place is in one of the shipped files. */
bool sr_program_is_shipped(const sr_program *program, sr_span place);

/* Returns whether the rule can hold for a step in that language. */
static inline bool sr_rule_is_for(const sr_rule *rule, sr_language language) {
    return !rule->is_for_one_language || rule->language == language;
}

/* Returns "id (file:line)", or only "file:line" for a rule without an id. */
const char *sr_rule_describe(sr_arena *arena, const sr_rule *rule);

#endif
