/* The checks of the patterns after `link`, `library`, `flag`, `calls` and their like, and `except via`. */
#include <ctype.h>
#include <string.h>

#include "lang/compile/linter.h"

static const sr_subject subjects[] = {[SR_REACH_TARGET] = {.kind = SR_SUBJECT_TARGET, .name = "link"},
                                      [SR_REACH_LIBRARY] = {.kind = SR_SUBJECT_LIBRARY, .name = "library"},
                                      [SR_REACH_FLAG] = {.kind = SR_SUBJECT_FLAG, .name = "flag"},
                                      [SR_REACH_CALL] = {.name = "calls"},
                                      [SR_REACH_DEFINITION] = {.name = "defines"},
                                      [SR_REACH_MENTION] = {.name = "mentions"}};

static bool names_library(const char *pattern) {
    return sr_text_like(pattern, "-l[!- ]*") && !strchr(pattern, '=');
}

static bool check_target(sr_linter *linter, const char *pattern, sr_span span) {
    if (names_library(pattern) || strchr(pattern, '/') || sr_text_like(pattern, "lib*.so*") ||
        sr_text_ends(pattern, ".so") || sr_text_like(pattern, "lib*.a")) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span,
                       "this is matched against the names of targets; write 'library %s'", pattern);
    }
    if (*pattern == '-') {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span,
                       "this is matched against the names of targets; write 'flag %s'", pattern);
    }
    if (sr_text_ends(pattern, "::")) {
        return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_TARGET, span,
                       "a pattern must match a whole name; write '%s*'", pattern);
    }
    if (sr_text_like(pattern, "*[A-Za-z]:[A-Za-z]*") && !strchr(pattern, '[')) {
        return sr_warn(linter->diagnostics, SR_WARN_UNKNOWN_TARGET, span,
                       "a target's name has '::', not ':'");
    }
    return false;
}

static bool check_library(sr_linter *linter, const char *pattern, sr_span span) {
    if (strstr(pattern, "::")) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span,
                       "a name with '::' is a target; write 'link' instead of 'library'");
    }
    if (*pattern == '-' && !sr_text_starts(pattern, "-l")) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span, "this is no library; write 'flag %s'",
                       pattern);
    }
    const char *suffix = strstr(pattern, ".so");
    if (suffix && (sr_text_like(suffix, ".so[*?]*") || sr_text_like(suffix, ".so.*[*?[]*")) &&
        !strchr(pattern, '/')) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, span,
                       "a library is matched by its name, without its suffix and version; write '%.*s'",
                       (int)(suffix - pattern), pattern);
    }
    if (sr_text_ends(pattern, "/")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, span,
                       "a library's path never ends in '/'; for the libraries in that folder, write \"%s*\"",
                       pattern);
    }
    return false;
}

/* Returns whether a word without a dash may be the value of another flag that the statement tests, as in
   `flag -x and flag cuda`. What a site adds to a shipped list is never that. */
static bool may_be_value(const sr_linter *linter, const sr_condition *test) {
    return linter->flag_test_count > 1 && !sr_lint_is_trusted(linter, test->span);
}

const char *sr_lint_dashed(sr_arena *arena, const char *word) {
    bool is_macro = isupper((unsigned char)word[1]) && *word != 'D';
    if (is_macro) {
        return sr_text_format(arena, "-D%s", word);
    }
    return sr_text_format(arena, "-%s", word);
}

static bool check_flag(sr_linter *linter, const sr_condition *test, const char *pattern, sr_span span) {
    const char *bare = sr_lint_bare_pattern(linter->arena, pattern);
    /* The value of a flag may hold anything, as in "-DNAME=a b" and "-Wl,-z,now". */
    bool has_comma_between = strstr(bare, ",-") && !sr_text_like(bare, "-W?,*") &&
                             !sr_text_starts(bare, "-X") && *bare != '*' && !strchr(bare, '=');
    if (strstr(bare, " -") || strstr(bare, ";-") || has_comma_between || bare[strcspn(bare, " =")] == ' ') {
        const char *separators = " ;";
        if (has_comma_between) {
            separators = " ;,";
        }
        sr_strings words = sr_text_split(linter->arena, pattern, separators);
        return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, span,
                       "each word of a command is one flag; write 'flag \"%s\"'",
                       sr_strings_join(linter->arena, words, "\" and flag \""));
    }
    if (sr_text_like(pattern, "-W[lap]")) {
        return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, span,
                       "a comma ends a pattern; put the whole flag in quotes");
    }
    if (names_library(pattern) && !strchr(pattern + 1, '-')) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span,
                       "what a target links is not among its flags; write 'library %s'",
                       pattern + strlen("-l"));
    }
    if (isalpha((unsigned char)*pattern) && !may_be_value(linter, test)) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, span,
                       "a pattern must match a whole flag; did you mean '%s'?",
                       sr_lint_dashed(linter->arena, pattern));
    }
    return false;
}

/* A phrase of a source or the name of a C++ operator may hold any character, so this checks only patterns
   that are made of words and of the signs of other dialects. */
static bool check_evidence(sr_linter *linter, const sr_compared_text *compared) {
    if (sr_text_like(compared->text, "*[!A-Za-z0-9_:.*+|^${},()]*") || strstr(compared->text, "operator")) {
        return false;
    }
    return sr_lint_dialect(linter, compared);
}

static bool check_pattern(sr_linter *linter, const sr_condition *test, sr_reach reach,
                          const sr_operand *operand) {
    /* The only name that a pattern can hold is the language. */
    const char *text = sr_lint_outline(linter->arena, operand, "<lang>");
    sr_compared_text compared = {subjects[reach], SR_LIKE, text, operand->span};
    if (sr_reach_is_evidence(reach)) {
        return check_evidence(linter, &compared);
    }
    if (reach == SR_REACH_LIBRARY && strchr(compared.text, '/')) {
        compared.subject.kind = SR_SUBJECT_ABSOLUTE_PATH;
    }
    if (sr_lint_expansion(linter, compared.text, compared.span) || sr_lint_dialect(linter, &compared)) {
        return true;
    }
    if (reach == SR_REACH_TARGET) {
        return check_target(linter, compared.text, compared.span);
    }
    if (reach == SR_REACH_LIBRARY) {
        return check_library(linter, compared.text, compared.span);
    }
    return check_flag(linter, test, compared.text, compared.span);
}

static void check_patterns(sr_linter *linter, const sr_condition *test, sr_reach reach,
                           sr_operands patterns) {
    SR_EACH(pattern, patterns) {
        if (sr_lint_wants_check(linter, *pattern, subjects[reach].name) &&
            check_pattern(linter, test, reach, *pattern)) {
            sr_lint_mark_slip(linter, *pattern);
        }
    }
}

void sr_lint_reaches(sr_linter *linter, const sr_condition *test) {
    check_patterns(linter, test, test->reach, test->patterns);
    check_patterns(linter, test, SR_REACH_TARGET, test->via);
}
