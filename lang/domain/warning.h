/* The warnings about what a person wrote in a rules file or a model file. Each has a name, which is printed
   with it, and by which a comment can silence it. docs/warnings.md describes them. Users store these names in
   their files, so none may change. */
#ifndef SR_DOMAIN_WARNING_H
#define SR_DOMAIN_WARNING_H

#include "lang/support/diagnostics.h"

/* clang-format off */
#define SR_WARNINGS(X) \
    X(ALWAYS_CONFLICTS,   "always-conflicts") \
    X(BUILD_TYPE,         "build-type") \
    X(COMPILER_ID,        "compiler-id") \
    X(CONSTANT_CONDITION, "constant-condition") \
    X(EMPTY_OR_UNSET,     "empty-or-unset") \
    X(IMPOSSIBLE_PATH,    "impossible-path") \
    X(IMPOSSIBLE_VALUE,   "impossible-value") \
    X(LIST_SEPARATOR,     "list-separator") \
    X(MISSING_QUOTES,     "missing-quotes") \
    X(NOT_EXPANDED,       "not-expanded") \
    X(NOT_RECORDED,       "not-recorded") \
    X(PATTERN_DIALECT,    "pattern-dialect") \
    X(RELATIVE_PATH,      "relative-path") \
    X(SKIP_WHOLE_TARGET,  "skip-whole-target") \
    X(TRUTH_AS_TEXT,      "truth-as-text") \
    X(UNKNOWN_COMPONENT,  "unknown-component") \
    X(UNKNOWN_FACT,       "unknown-fact") \
    X(UNKNOWN_LIST,       "unknown-list") \
    X(UNKNOWN_PATH,       "unknown-path") \
    X(UNKNOWN_RULE,       "unknown-rule") \
    X(UNKNOWN_TARGET,     "unknown-target") \
    X(UNKNOWN_VARIABLE,   "unknown-variable") \
    X(UNKNOWN_WARNING,    "unknown-warning") \
    X(UNUSED_NAME,        "unused-name") \
    X(VALUE_AFTER_DROP,   "value-after-drop") \
    X(VERSION_AS_TEXT,    "version-as-text") \
    X(WRONG_TEST,         "wrong-test")

typedef enum {
#define SR_WARNING_CONSTANT(constant, name) SR_WARN_##constant,
    SR_WARNINGS(SR_WARNING_CONSTANT)
#undef SR_WARNING_CONSTANT
    SR_WARN_COUNT
} sr_warning;
/* clang-format on */

const char *sr_warning_name(sr_warning warning);

/* Adds a warning whose message is formatted as by printf, unless a comment has silenced it at that place.
   Returns true either way, so that a check can end with `return sr_warn(...)` to say that it found a slip. */
bool sr_warn(sr_diagnostics *diagnostics, sr_warning warning, sr_span span, const char *format, ...)
    SR_PRINTF(4, 5);

/* Carries out a comment that says "nowarn: NAME, ..." or "nowarn-file: NAME, ...", and ignores any other.
   A reason may follow the names, in parentheses or after another "#". The first form silences the warnings
   within `scope`, and the second those in the whole file. The scopes of a file must come in order, and not
   overlap unless they are equal. A name that no warning has is reported at `comment.span`. */
typedef struct {
    const char *text; /* It is without its "#". */
    sr_span span;
} sr_warning_comment;
void sr_warning_read_comment(sr_diagnostics *diagnostics, sr_warning_comment comment, sr_span scope);

#endif
