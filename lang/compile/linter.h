/* What the checks behind sr_lint share, and the entry to each of their files. Private to lang/compile.

   A check that returns bool returns whether it found a slip, even if a comment has silenced the warning. Its
   caller then makes no further checks of that text, so that one slip draws one warning. */
#ifndef SR_COMPILE_LINTER_H
#define SR_COMPILE_LINTER_H

#include "lang/compile/compilation.h"
#include "lang/compile/lint.h"
#include "lang/domain/warning.h"

typedef struct {
    const sr_compilation *compilation;
    sr_diagnostics *diagnostics;
    sr_project_names project;
    sr_arena *arena;                      /* It is freed when sr_lint ends. */
    const sr_unit *unit;                  /* The file that is being checked. */
    const sr_statement *statement;        /* The statement of it that is being checked. */
    sr_map lone_names;                    /* Its keys are the names that it tests alone or with `defined`. */
    sr_map compared_texts;                /* Its keys are the texts on the right of its comparisons. */
    sr_strings compared_globs;            /* These are the ones among them that have a wildcard. */
    size_t flag_test_count;               /* How many `flag` tests it has. */
    sr_map said_facts;                    /* Its keys are the `uses` names among the outputs of all files. */
    sr_map slipped;                       /* Its keys are the statements with a slip in a comparison. */
    SR_VECTOR(const sr_source *) trusted; /* The shipped files that are not examined. */
    /* Each of these is kept by one file between its calls. */
    struct sr_spelling_checker *spelling;
    struct sr_project_paths *paths;
    sr_suggester components;          /* The declared components, for lint_components.c. */
    sr_map step_tests;                /* What each `let` reads of a step, for lint_outputs.c. */
    sr_map entries;                   /* What is done with the entries of lists, for lint_entries.c. */
    const sr_operand *warned_of_list; /* The left side of the last misused list, for lint_comparisons.c. */
    sr_map outputs_by_rank;           /* The arguments so far, for lint_logic.c. */
} sr_linter;

/* What is known of the texts that a name can have, or that a pattern is matched against. */
typedef enum {
    SR_SUBJECT_UNKNOWN,     /* A text that is computed, or a CMake variable of which nothing is known. */
    SR_SUBJECT_ENVIRONMENT, /* An environment variable. */
    SR_SUBJECT_TRUTH,       /* A value that is ON, 1, TRUE or the like. */
    SR_SUBJECT_CHOICE,      /* One of a few texts, as `lang` is. */
    SR_SUBJECT_COMPILER_ID,
    SR_SUBJECT_BUILD_TYPE,
    SR_SUBJECT_VERSION,
    SR_SUBJECT_COMPONENTS,
    SR_SUBJECT_FLAGS, /* Flags with spaces between them, as in CMAKE_C_FLAGS. */
    SR_SUBJECT_FLAG,
    SR_SUBJECT_TARGET,
    SR_SUBJECT_LIBRARY,
    SR_SUBJECT_FILE_NAME,
    SR_SUBJECT_FOLDER, /* A folder, relative to the top source directory. */
    SR_SUBJECT_SOURCE, /* A file, relative to the top source directory if it lies in that. */
    SR_SUBJECT_ABSOLUTE_PATH
} sr_subject_kind;

typedef struct {
    sr_subject_kind kind;
    const char *name;     /* As the rule spells it, for messages. */
    const char *choices;  /* For a choice, this is the CMake list of its texts. */
    size_t version_parts; /* For a version, this is how many numbers it has, or 0 if that varies. */
} sr_subject;

/* A text that is known without running the rule, and what it is compared with. Each pattern of a `link`,
   `library` or `flag` test counts as a comparison by `like`. */
typedef struct {
    sr_subject subject;
    sr_comparison comparison;
    const char *text;
    sr_span span;
} sr_compared_text;

/* lint_subject.c: Returns what is known of an operand. */
sr_subject sr_lint_subject(const sr_linter *linter, const sr_operand *operand);

/* lint_subject.c: Returns the operand's text, with `stand_in` in the place of each name. */
const char *sr_lint_outline(sr_arena *arena, const sr_operand *operand, const char *stand_in);

/* lint_entries.c: Returns a text that stands for the statement in a map. */
const char *sr_lint_key(sr_arena *arena, const sr_statement *statement);

/* lint_entries.c: Returns whether a place is in a file that draws no warnings. */
bool sr_lint_is_trusted(const sr_linter *linter, sr_span span);

/* lint_entries.c: Returns whether an operand is to be checked for a use, which is any text that tells apart
   the ways in which operands are checked. An entry of a named list is met at each test that has the list. It
   is checked once for each use, and no more once sr_lint_mark_slip was called for it. */
bool sr_lint_wants_check(sr_linter *linter, const sr_operand *operand, const char *use);
void sr_lint_mark_slip(sr_linter *linter, const sr_operand *operand);

/* lint_dialect.c: Warns of a reference that only a shell, make or CMake would expand, as in "$HOME/x". */
bool sr_lint_expansion(sr_linter *linter, const char *text, sr_span span);

/* lint_dialect.c: Warns of a text that is written for another comparison, such as a glob after `==`, and of
   several texts that are written as one. */
bool sr_lint_dialect(sr_linter *linter, const sr_compared_text *compared);

/* lint_dialect.c: Returns a glob or a regular expression without its escaped characters and its bracket
   expressions, in which no character has its usual meaning. */
const char *sr_lint_bare_pattern(sr_arena *arena, const char *pattern);

/* lint_paths.c: These warn of a path that is spelled as its subject never is. The second takes an operand
   that is put together from names and text. */
bool sr_lint_path(sr_linter *linter, const sr_compared_text *compared);
bool sr_lint_computed_path(sr_linter *linter, sr_subject subject, sr_comparison comparison,
                           const sr_operand *path);

/* lint_paths.c: Returns the path without "./", "NAME/../", doubled slashes and a final slash. */
const char *sr_lint_tidy_path(sr_arena *arena, const char *path);

/* lint_project_paths.c: Warns of a source or a folder that is very near one of the project's. */
bool sr_lint_project_path(sr_linter *linter, const sr_compared_text *compared);

/* lint_values.c: Returns whether the comparison looks for the subject's whole text. */
bool sr_lint_is_exact(const sr_compared_text *compared);

/* lint_values.c: Warns of a text that its subject never is, such as "gcc" for a compiler id. */
bool sr_lint_value(sr_linter *linter, const sr_compared_text *compared);

/* lint_components.c: These warn of an undeclared component that a rule looks for in `scorep.components`, and
   that an output requires. `previous` is the output before that one, or NULL. */
bool sr_lint_tested_component(sr_linter *linter, const char *name, sr_span span);
void sr_lint_required_component(sr_linter *linter, const sr_output *output, const sr_output *previous);

/* lint_components.c: Returns whether a word such as "--thread=omp" starts with a declared option. */
bool sr_lint_is_option(const sr_linter *linter, const char *argument);

/* lint_comparisons.c and lint_reaches.c: These check a test of the kinds SR_CONDITION_COMPARE and
   SR_CONDITION_REACHES. */
void sr_lint_comparison(sr_linter *linter, const sr_condition *test);
void sr_lint_reaches(sr_linter *linter, const sr_condition *test);

/* lint_reaches.c: Returns the flag that a word without a dash stands for, as "-g" or "-DNDEBUG". */
const char *sr_lint_dashed(sr_arena *arena, const char *word);

/* lint_outputs.c: Checks the outputs of the current statement. */
void sr_lint_outputs(sr_linter *linter);

/* lint_installations.c: Checks the current statement, which is a `declare installation`. */
void sr_lint_installation(sr_linter *linter);

/* lint_spelling.c: The first gathers the names of all files. The second checks the names of variables and
   facts in the current statement. */
void sr_lint_spelling_begin(sr_linter *linter);
void sr_lint_spelling(sr_linter *linter);

/* lint_spelling.c: Returns the known name of a variable that `name` is probably a misspelling of, or NULL. */
const char *sr_lint_variable_near(const char *name, sr_suggester *known);

/* lint_given_names.c: Checks the names after -D and in a model that was written by hand. */
void sr_lint_given_names(sr_linter *linter);

/* lint_spelling.c: Warns of a name that is very near that of one of the project's targets. Any other name may
   be meant for another project. */
bool sr_lint_target_spelling(sr_linter *linter, const sr_compared_text *compared);

/* lint_lookalikes.c: Warns of a name that is read as a CMake variable, but looks like something else, as
   ENV.HOME does. `stands_alone` says that it is a whole test. */
bool sr_lint_lookalike(sr_linter *linter, sr_lexeme name, bool stands_alone);

/* lint_logic.c: Checks the current file for unused names, and for rules whose outcome is settled. */
void sr_lint_logic(sr_linter *linter);

#endif
