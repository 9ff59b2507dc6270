/* Messages for the user. Inner code collects them, and only the command line prints them. */
#ifndef SR_BASE_DIAGNOSTICS_H
#define SR_BASE_DIAGNOSTICS_H

#include "lang/base/source.h"

typedef enum { SR_NOTE, SR_WARNING, SR_ERROR } sr_severity;

typedef struct {
    sr_severity severity;
    const char *message; /* Lower case, no final stop; says what to do. May have several lines. */
    sr_span span;        /* The text at fault, if any. */
    const char *target;  /* The CMake target that it is about, or NULL. */
    const char *rule;    /* The rule that said it, or NULL. */
    const char *gist;    /* With a rule: what it amounts to, without places or changeable wording. */
} sr_diagnostic;

/* Start one as `sr_diagnostics diagnostics = {.arena = arena};`. */
typedef struct {
    sr_arena *arena;
    SR_VECTOR(sr_diagnostic) list;
    size_t errors, warnings;
} sr_diagnostics;

/* Keeps the pointers in `diagnostic`, which must live as long as the collection. */
void sr_diagnostics_add(sr_diagnostics *diagnostics, sr_diagnostic diagnostic);
void sr_diagnostics_add_all(sr_diagnostics *diagnostics, const sr_diagnostics *more);

void sr_report(sr_diagnostics *diagnostics, sr_severity severity, const char *format, ...) SR_PRINTF(3, 4);
void sr_report_at(sr_diagnostics *diagnostics, sr_severity severity, sr_span span, const char *format, ...)
    SR_PRINTF(4, 5);

/* Reports an error and returns false, for `return sr_fail(...)`. */
bool sr_fail(sr_diagnostics *diagnostics, const char *format, ...) SR_PRINTF(2, 3);
bool sr_fail_at(sr_diagnostics *diagnostics, sr_span span, const char *format, ...) SR_PRINTF(3, 4);

/* "note", "warning" or "error". */
const char *sr_severity_name(sr_severity severity);

#endif
