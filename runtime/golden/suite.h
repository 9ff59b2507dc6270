/* A suite is the golden cases of one `test` command. docs/testing.md describes the files of a case. */
#ifndef SR_GOLDEN_SUITE_H
#define SR_GOLDEN_SUITE_H

#include "runtime/golden/case_input.h"
#include "runtime/golden/coverage.h"
#include "runtime/golden/omitted_rules.h"

typedef enum { SR_CASE_PASSED, SR_CASE_UPDATED, SR_CASE_FAILED } sr_case_outcome;

typedef struct {
    const char *folder;
    const char *searched; /* The folder that was named, in or below which the case was found. */
    sr_case_outcome outcome;
    const char *failure; /* For a case that has failed, this is the diff or the errors, in whole lines. */
} sr_case;

/* Start a suite by setting the first group of fields. */
typedef struct {
    sr_arena *arena;
    sr_diagnostics *diagnostics; /* It receives the messages that belong in no case's result. */
    const sr_request *request;   /* It holds the options that all cases share. */
    sr_case_options_reader *read_options;
    void (*progress)(const char *activity); /* It is as in sr_session. */
    bool update;                            /* A golden that differs is rewritten, and does not fail. */
    bool strict;           /* A case fails if its model does not record something that the rules read. */
    sr_coverage *coverage; /* It is NULL if coverage is not measured. */
    sr_nearby_rules nearby_rules;

    SR_VECTOR(sr_case) cases;
    sr_map searched_folders; /* Its keys are their real paths. */
    size_t failure_count;
} sr_suite;

/* Adds the cases in and below a folder, sorted by path. A folder that holds none gets an error, but the other
   cases can still be run. This returns false only if nothing should be run, and has then reported why. */
bool sr_suite_discover(sr_suite *suite, const char *folder);

/* Runs one of the suite's cases, sets its outcome, and adds to the suite's coverage and count of failures. */
void sr_suite_run_case(sr_suite *suite, sr_case *test);

/* Writes the outcomes as the JUnit XML that CI servers read. If the run has failed for reasons beyond its
   cases, `other_failure` tells them and counts as one more test. Otherwise it is empty. */
void sr_suite_write_junit(sr_buffer *out, const sr_suite *suite, const char *other_failure);

#endif
