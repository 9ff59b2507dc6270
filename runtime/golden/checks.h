/* The checks of a case's checks.txt, each of which says one thing about the answer. docs/testing.md has their
   syntax. checks.c reads them, and verdict.h holds them against an answer. */
#ifndef SR_GOLDEN_CHECKS_H
#define SR_GOLDEN_CHECKS_H

#include "lang/domain/language.h"
#include "lang/support/diagnostics.h"

enum { SR_MAX_CHECKS_BYTES = 1 << 20, SR_MAX_CHECKS = 5000 };

/* What a check is about. Beside each stand its two verbs, of which the second sets `denies`. */
typedef enum {
    SR_CHECK_ARGUMENTS,    /* has, lacks */
    SR_CHECK_FLAGS,        /* has flag, lacks flag */
    SR_CHECK_VARIABLES,    /* has setenv, lacks setenv */
    SR_CHECK_COMPONENTS,   /* needs, spares */
    SR_CHECK_INSTRUMENTED, /* is instrumented, is skipped. It has no `words`. */
    SR_CHECK_MESSAGE,      /* says, never says. It has one word, and need not have a `target`. */
    SR_CHECK_CHOSEN,       /* chosen. It has one word and no `target`. */
    SR_CHECK_STATUS        /* status. Likewise. */
} sr_check_topic;

/* Which of a target's steps a check is about. A zeroed one selects them all. */
typedef struct {
    enum { SR_ALL_STEPS, SR_COMPILE_STEPS, SR_LINK_STEP } kind;
    bool is_for_one_language; /* Only the compiles in `language` count. */
    sr_language language;
    const char *source; /* If it is not NULL, only the compiles of sources like this glob count. */
} sr_step_selector;

typedef struct {
    sr_span span; /* Its line, without any comment. */
    sr_check_topic topic;
    bool denies;
    const char *target; /* A glob, or NULL. */
    sr_step_selector steps;
    sr_strings words; /* What follows the verb. */
} sr_check;

typedef SR_VECTOR(sr_check) sr_checks;

/* Adds the checks of a file. Reports each line that is no check, and returns whether there was none. */
bool sr_checks_parse(const sr_source *source, sr_checks *checks, sr_diagnostics *diagnostics);

#endif
