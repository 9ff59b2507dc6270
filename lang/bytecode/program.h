/* A compiled set of rules: all that the VM knows of them. */
#ifndef SR_BYTECODE_PROGRAM_H
#define SR_BYTECODE_PROGRAM_H

#include "lang/base/components.h"
#include "lang/base/diagnostics.h"
#include "lang/base/digraph.h"
#include "lang/base/language.h"
#include "lang/base/terms.h"
#include "lang/bytecode/opcodes.h"
#include "lang/bytecode/option.h"

/* `skip` is the first fact. It alone holds only of the target that it is said of. */
enum { SR_FACT_SKIPPED = 0 };

/* A text or a name, with `<lang>` expanded for each language. */
typedef struct {
    const char *written;
    const char *in[SR_LANGUAGE_COUNT];
} sr_constant;

typedef SR_VECTOR(sr_constant) sr_constants;

/* A `link`, `library` or `flag` test. Equal tests share one, and so one search of the link graph. */
typedef struct {
    sr_reach reach;
    bool direct;
    bool shipped; /* A shipped rule asks it. */
    bool varies;  /* With the language. */
    sr_constants patterns, via;
    const char *text;
} sr_query;

typedef struct {
    sr_setting setting;
    sr_strength strength;
} sr_weighted_setting;

/* The instructions from `start` up to `end`, of which the last is RETURN. */
typedef struct {
    uint32_t start, end;
} sr_routine;

typedef enum {
    SR_PHASE_CHOOSE,  /* Competes for arguments, and may say facts before that. */
    SR_PHASE_REQUIRE, /* Tests `arg`, and so runs once the arguments are chosen. */
    SR_PHASE_ADAPT
} sr_phase;

typedef struct {
    const char *id;   /* NULL if it has none. */
    const char *name; /* The id, or "file:line". */
    sr_span span;
    sr_routine routine;
    sr_phase phase;
    uint32_t layer;
    bool shipped;
} sr_rule;

typedef struct {
    const char *name;
    sr_span span;
    sr_routine routine;
} sr_let;

/* A rule that a higher layer has removed. */
typedef struct {
    const char *id;
    sr_span by;
} sr_disabled_rule;

/* Rules that say facts. Those of later strata cannot change what this one reads. */
typedef struct {
    sr_indexes rules;
    bool recursive; /* They read what they say, so they run until nothing changes. */
} sr_stratum;

/* Where an instruction came from. */
typedef struct {
    sr_span span;
    bool negated; /* For a test: an odd number of `not` stands over it within its routine. */
} sr_origin;

typedef struct {
    SR_VECTOR(sr_instruction) code;
    SR_VECTOR(sr_origin) origins; /* One for each instruction. */
    sr_constants texts;
    SR_VECTOR(sr_query) queries;
    SR_VECTOR(sr_weighted_setting) settings;
    sr_strings facts;
    sr_map fact_set;          /* The same names in the same order, as keys. */
    SR_VECTOR(sr_let) lets;   /* Each uses only earlier ones. */
    SR_VECTOR(sr_rule) rules; /* Lowest layer first. */
    SR_VECTOR(sr_stratum) strata;
    SR_VECTOR(sr_disabled_rule) disabled;
    uint32_t key_count; /* Each sr_key has an index below this. */
    SR_VECTOR(sr_option *) options;
    sr_map option_spellings; /* From "--name" and "--noname" to the sr_option. */
    sr_components components;
    sr_strings known_variables; /* Declared, or read by a shipped rule. Sorted. */
} sr_program;

sr_constant sr_constant_make(sr_arena *arena, const char *written, bool expand);

/* Adds an option whose name is not yet a spelling of another. */
sr_option *sr_program_add_option(sr_arena *arena, sr_program *program, const char *name, sr_option_kind kind);

/* Finds "--name" or "--noname". Returns NULL for an undeclared option. */
const sr_option *sr_program_option(const sr_program *program, const char *name, sr_form *form);

/* Every way to spell a declared option, without values, sorted. */
sr_strings sr_program_option_names(sr_arena *arena, const sr_program *program);

/* The CMake variables that the code can read, sorted. */
sr_strings sr_program_variables(sr_arena *arena, const sr_program *program);

/* The globs that the code matches against target names, sorted. */
sr_strings sr_program_target_globs(sr_arena *arena, const sr_program *program);

/* The globs that the code matches against flags, sorted. */
sr_strings sr_program_flag_globs(sr_arena *arena, const sr_program *program);

/* The index of a `uses` name, or the number of facts if no rule mentions it. */
uint32_t sr_program_fact(const sr_program *program, const char *name);

/* "id (file:line)", or "file:line". */
const char *sr_rule_describe(sr_arena *arena, const sr_rule *rule);

#endif
