/* Messages for the user. Inner code collects them, and only the command line prints them. */
#ifndef SR_SUPPORT_DIAGNOSTICS_H
#define SR_SUPPORT_DIAGNOSTICS_H

#include "lang/support/map.h"
#include "lang/support/source.h"

typedef enum { SR_NOTE, SR_WARNING, SR_ERROR } sr_severity;

typedef struct {
    sr_severity severity;
    const char *message; /* Lower case, no final stop; says what to do. May have several lines. */
    sr_span span;        /* The text at fault, if any. */
    const char *target;  /* The CMake target that it is about, or NULL. */
    const char *rule;    /* The rule that said it, or NULL. */
    const char *name;    /* The name by which a comment can silence it, or NULL. */
    /* A rule's message also has this short form, which holds no places and no wording that a release may
       change. Goldens store it in place of the message. */
    const char *summary;
} sr_diagnostic;

/* The messages so far, in the order in which they were added. Start one as `sr_diagnostics diagnostics =
   {.arena = arena};`. */
typedef struct sr_diagnostics {
    sr_arena *arena;
    SR_VECTOR(sr_diagnostic) list;
    size_t errors, warnings; /* How many of each the list holds. */
    sr_map silences;         /* Where comments silence warnings. Only lang/domain/warning.c looks into it. */
} sr_diagnostics;

/* These add one finished message, or all of another collection. They do not copy the texts, which must
   therefore live as long as the collection. */
void sr_diagnostics_add(sr_diagnostics *diagnostics, sr_diagnostic diagnostic);
void sr_diagnostics_add_all(sr_diagnostics *diagnostics, const sr_diagnostics *more);

/* These format a message as printf does, and add it without a place or with one. */
void sr_diagnose(sr_diagnostics *diagnostics, sr_severity severity, const char *format, ...) SR_PRINTF(3, 4);
void sr_diagnose_at(sr_diagnostics *diagnostics, sr_severity severity, sr_span span, const char *format, ...)
    SR_PRINTF(4, 5);

/* These add an error in the same way. They return false, so that a caller can write `return sr_fail(...)`. */
bool sr_fail(sr_diagnostics *diagnostics, const char *format, ...) SR_PRINTF(2, 3);
bool sr_fail_at(sr_diagnostics *diagnostics, sr_span span, const char *format, ...) SR_PRINTF(3, 4);

/* Returns "note", "warning" or "error". */
const char *sr_severity_name(sr_severity severity);

#endif
