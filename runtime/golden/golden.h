/* Golden tests: finding cases, running them, and telling what happened. docs/testing.md has the formats. */
#ifndef SR_GOLDEN_GOLDEN_H
#define SR_GOLDEN_GOLDEN_H

#include "runtime/session/session.h"

typedef struct {
    const char *folder;
    enum { SR_CASE_PASSED, SR_CASE_UPDATED, SR_CASE_FAILED } outcome;
    const char *detail; /* Whole lines: the diff or the errors of a failure. */
} sr_case;

/* Adds the words of a case's `options` file to the request, with paths relative to `folder`. */
typedef bool sr_option_reader(sr_strings words, const char *folder, sr_request *request,
                              sr_diagnostics *diagnostics);

typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics; /* Receives the warnings of cases that could be run. */
    const sr_request *request;   /* What all cases share. */
    sr_option_reader *read_options;
    void (*progress)(const char *activity);
    bool update;
    bool covers_shipped;
    SR_VECTOR(sr_case) cases;
    sr_map folders; /* Those searched so far. */
    sr_map rules;   /* From each rule's place to its sr_rule_use. */
} sr_suite;

typedef struct {
    const char *description;
    bool fired;
} sr_rule_use;

/* suite.c: adds the cases in and below a folder. Reports and returns false if it cannot be listed. */
bool sr_suite_find(sr_suite *suite, const char *folder);

/* suite.c: the rules that fired in no case so far. */
sr_strings sr_suite_unfired(const sr_suite *suite);

size_t sr_suite_failures(const sr_suite *suite);

/* case.c */
void sr_case_run(sr_suite *suite, sr_case *test);

/* junit.c */
void sr_suite_junit(sr_buffer *out, const sr_suite *suite);

/* render.c: the lines of expected.txt for a session that has its answer. */
sr_strings sr_golden_render(const sr_session *session, const sr_evaluation *answer);

/* diff.c: the lines that differ, with some around them. */
const char *sr_golden_diff(sr_arena *arena, sr_strings expected, sr_strings actual);

#endif
