/* A rule has plain texts, globs, regular expressions and CMake lists, and its author also knows those of a
   shell. These checks find the signs of one in the place of another. */
#include <ctype.h>
#include <string.h>

#include "lang/compile/linter.h"

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* Returns the "]" that ends the bracket expression at `open`, or NULL if there is none. */
static const char *end_of_brackets(const char *open) {
    const char *at = open + 1;
    if (*at == '!' || *at == '^') {
        at++;
    }
    if (*at == ']') {
        at++;
    }
    while (*at && *at != ']') {
        if (sr_text_starts(at, "[:")) {
            at += strlen("[:");
            at += strspn(at, NAME_CHARACTERS ":");
        }
        if (*at) {
            at++;
        }
    }
    if (!*at) {
        return NULL;
    }
    return at;
}

const char *sr_lint_bare_pattern(sr_arena *arena, const char *pattern) {
    sr_buffer bare = {.arena = arena};
    bool brackets_close = true;
    for (const char *at = pattern; *at; at++) {
        const char *end = NULL;
        if (*at == '\\' && at[1]) {
            end = at + 1;
        } else if (*at == '[' && brackets_close) {
            end = end_of_brackets(at);
            brackets_close = end != NULL;
        }
        /* A "?" keeps the neighbours apart, and shows that the pattern is no plain text. */
        if (end) {
            sr_buffer_add_char(&bare, '?');
            at = end;
        } else {
            sr_buffer_add_char(&bare, *at);
        }
    }
    return sr_buffer_text(&bare);
}

/* Returns how a rule writes a name that was written for a shell or a template. */
static const char *reference_to(sr_arena *arena, const char *name) {
    if (strchr(name, '.') || sr_text_starts(name, "CMAKE_") || sr_text_starts(name, "PROJECT_") ||
        islower((unsigned char)*name)) {
        return sr_text_format(arena, "${%s}", name);
    }
    return sr_text_format(arena, "${env.%s}, or ${%s} for a CMake variable", name, name);
}

/* Returns the name in the text's first $NAME, $(NAME) or @NAME@, or NULL if it has none. */
static const char *foreign_reference(sr_arena *arena, const char *text) {
    for (const char *at = strpbrk(text, "$@"); at; at = strpbrk(at + 1, "$@")) {
        const char *name = at + 1;
        if (sr_text_starts(at, "$(")) {
            name++;
        }
        size_t length = strspn(name, NAME_CHARACTERS);
        if (islower((unsigned char)*name)) {
            length = strspn(name, NAME_CHARACTERS ".");
        }
        /* $ORIGIN is meant for the dynamic loader. */
        bool is_reference = isalpha((unsigned char)*name) && !sr_text_starts(name, "ORIGIN");
        if (is_reference && (*at == '$' || (name[length] == '@' && isupper((unsigned char)*name)))) {
            return sr_text_slice(arena, name, length);
        }
    }
    return NULL;
}

bool sr_lint_expansion(sr_linter *linter, const char *text, sr_span span) {
    /* The text has lost the backslash of a "\$", which says that the character itself is meant. */
    if (strchr(text, '$') && strstr(sr_span_text(linter->arena, span), "\\$")) {
        return false;
    }
    if (sr_text_starts(text, "~/")) {
        return sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, span,
                       "only a shell expands '~'; write ${env.HOME}");
    }
    if (sr_text_like(text, "'*'")) {
        return sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, span,
                       "only a shell removes the inner quotes; leave them out");
    }
    if (strstr(text, "$<")) {
        return sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, span,
                       "rules see no generator expressions; write what this one comes to");
    }
    const char *name = foreign_reference(linter->arena, text);
    if (name) {
        return sr_warn(linter->diagnostics, SR_WARN_NOT_EXPANDED, span,
                       "'%s' is not replaced by its value here; write %s", name,
                       reference_to(linter->arena, name));
    }
    return false;
}

/* Returns whether the subject is one name or path, in which a comma or a "|" is hardly ever meant. */
static bool is_single_name(sr_subject_kind kind) {
    return kind != SR_SUBJECT_UNKNOWN && kind != SR_SUBJECT_ENVIRONMENT && kind != SR_SUBJECT_FLAGS &&
           kind != SR_SUBJECT_COMPONENTS && kind != SR_SUBJECT_FLAG;
}

/* Returns whether a ".*" is that of a regular expression. In "12.*" and "legacy.*" the dot is meant, and so
   it is in a pattern that starts with a glob's "*". */
static bool has_dot_star(const char *bare, sr_subject_kind kind) {
    if (*bare == '*') {
        return false;
    }
    bool has_dots = kind != SR_SUBJECT_TARGET && kind != SR_SUBJECT_FOLDER && kind != SR_SUBJECT_FLAG &&
                    kind != SR_SUBJECT_COMPILER_ID && kind != SR_SUBJECT_CHOICE &&
                    kind != SR_SUBJECT_BUILD_TYPE && kind != SR_SUBJECT_LIBRARY;
    for (const char *at = strstr(bare, ".*"); at; at = strstr(at + 1, ".*")) {
        if (at == bare || strchr("/:_-", at[-1])) {
            return true;
        }
        if (!has_dots && isalpha((unsigned char)at[-1]) && !strstr(bare, ".so.")) {
            return true;
        }
    }
    return false;
}

/* Returns the first sign that a text which should be none is a regular expression, or NULL. */
static const char *sign_of_regex(const sr_compared_text *compared, const char *bare) {
    static const char *const classes[] = {"\\d", "\\w", "\\s"};
    if (*bare == '^') {
        return "^";
    }
    if (sr_text_ends(bare, "$")) {
        return "$";
    }
    if (strchr(bare, '|')) {
        return "|";
    }
    if (has_dot_star(bare, compared->subject.kind)) {
        return ".*";
    }
    if (strstr(bare, ".+") || (strstr(bare, "?+") && !strstr(bare, "++"))) {
        return "+";
    }
    for (size_t i = 0; i < SR_COUNT(classes); i++) {
        if (strstr(compared->text, classes[i])) {
            return classes[i];
        }
    }
    return NULL;
}

/* Returns the texts as a rule lists them: ("a", "b"). */
static const char *as_list(sr_arena *arena, sr_strings texts) {
    return sr_text_format(arena, "(\"%s\")", sr_strings_join(arena, texts, "\", \""));
}

/* Warns of a shell's braces, as in "test_{a,b}". */
static bool check_braces(sr_linter *linter, const sr_compared_text *compared, const char *bare) {
    const char *text = compared->text;
    const char *open = strchr(text, '{');
    if (!sr_text_like(bare, "*{*,*}*") || !strchr(open, '}')) {
        return false;
    }
    enum { MOST_SHOWN = 8 };
    const char *close = strchr(open, '}');
    sr_strings choices =
        sr_text_split(linter->arena, sr_text_slice(linter->arena, open + 1, (size_t)(close - open - 1)), ",");
    sr_strings expanded = {0};
    for (size_t i = 0; i < choices.count && i < MOST_SHOWN; i++) {
        SR_PUSH(
            linter->arena, expanded,
            sr_text_format(linter->arena, "%.*s%s%s", (int)(open - text), text, choices.items[i], close + 1));
    }
    return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                   "only a shell expands braces; list the patterns, as in %s",
                   as_list(linter->arena, expanded));
}

/* Warns of several texts in one, as in `compiler.id in "GNU,Clang"`. */
static bool check_separators(sr_linter *linter, const sr_compared_text *compared, const char *bare) {
    sr_subject_kind kind = compared->subject.kind;
    bool is_path = kind == SR_SUBJECT_FOLDER || kind == SR_SUBJECT_SOURCE || kind == SR_SUBJECT_ABSOLUTE_PATH;
    bool is_list = compared->comparison == SR_IN;
    bool has_several = false;
    if (is_single_name(kind)) {
        /* A path may well hold a space, but hardly one between two globs. */
        has_several = strchr(bare, ',') || (!is_list && strchr(bare, ';')) ||
                      (!is_path && strchr(bare, ' ')) || sr_text_like(bare, "*[*]* *[*]*");
    }
    if (is_list && !strchr(bare, ';')) {
        has_several |= strpbrk(bare, ",|") != NULL;
    }
    sr_strings parts = sr_text_split(linter->arena, compared->text, ",;| ");
    if (!has_several || parts.count == 0) {
        return false;
    }
    if (parts.count == 1) {
        return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, compared->span,
                       "every character here counts; write \"%s\"", parts.items[0]);
    }
    const char *verb = "";
    if (is_list || sr_comparison_is_equality(compared->comparison)) {
        verb = "in ";
    }
    return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, compared->span,
                   "this is one text, not a list; write %s%s", verb, as_list(linter->arena, parts));
}

/* Returns whether a regular expression has a "*" that is meant as in a glob. In "sim*" it only repeats the m,
   so that "basic" matches too. */
static bool has_glob_star(const char *regex, const char *bare) {
    bool has_other_syntax = strpbrk(regex, "^$()|+[{\\") || strstr(bare, ".*");
    for (const char *at = strchr(bare, '*'); at; at = strchr(at + 1, '*')) {
        bool repeats_letter = at > bare && (isalnum((unsigned char)at[-1]) || strchr("_/:-", at[-1]));
        if (repeats_letter && (!has_other_syntax || at[1] == '\0')) {
            return true;
        }
    }
    return false;
}

static bool check_regex(sr_linter *linter, const sr_compared_text *compared, const char *bare) {
    if (has_glob_star(compared->text, bare)) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "'matches' takes a regular expression, where '*' only repeats the character before "
                       "it; write 'like' for a glob, or '.*'");
    }
    if (is_single_name(compared->subject.kind) && strpbrk(bare, ",;") && !strpbrk(bare, "{|")) {
        return sr_warn(linter->diagnostics, SR_WARN_LIST_SEPARATOR, compared->span,
                       "a regular expression has '|' between its alternatives");
    }
    return false;
}

static bool check_glob(sr_linter *linter, const sr_compared_text *compared, const char *bare) {
    const char *sign = sign_of_regex(compared, bare);
    if (sign) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "this is a glob, where '%s' does not mean what it does in a regular expression; a "
                       "glob matches the whole text, with '*' for any part, and (A, B) stands for either",
                       sign);
    }
    if (*bare == '!') {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "a '!' does not negate a glob; write 'not' before the test");
    }
    if (strchr(bare, '[')) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "this '[' lacks its ']'; for the character itself, write '\\['");
    }
    if (strstr(bare, "**/")) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "'**/' is the same as '*/' here, and needs at least one folder; a single '*' crosses "
                       "'/', as in \"src/*.c\"");
    }
    if (strchr(bare, '%') && is_single_name(compared->subject.kind)) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "a glob has '*' for any text, not '%%'");
    }
    return false;
}

static bool check_plain_text(sr_linter *linter, const sr_compared_text *compared, const char *bare) {
    const char *sign = sign_of_regex(compared, bare);
    if (sign && (compared->comparison != SR_IN || *sign != '|')) {
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "this compares plain text, where '%s' stands for itself; write 'matches' for a "
                       "regular expression",
                       sign);
    }
    const char *wildcard = strpbrk(compared->text, "*?[");
    if (wildcard && (*wildcard == '*' || is_single_name(compared->subject.kind))) {
        const char *otherwise = "";
        if (compared->comparison == SR_UNDER) {
            otherwise = ", or name just the folder";
        }
        return sr_warn(linter->diagnostics, SR_WARN_PATTERN_DIALECT, compared->span,
                       "this compares plain text, where '%c' stands for itself; write 'like' for a glob%s",
                       *wildcard, otherwise);
    }
    return false;
}

bool sr_lint_dialect(sr_linter *linter, const sr_compared_text *compared) {
    if (sr_comparison_is_ordering(compared->comparison)) {
        return false;
    }
    const char *bare = sr_lint_bare_pattern(linter->arena, compared->text);
    if (compared->comparison == SR_MATCHES) {
        return check_regex(linter, compared, bare);
    }
    if (check_braces(linter, compared, bare)) {
        return true;
    }
    if (compared->comparison == SR_LIKE) {
        return check_glob(linter, compared, bare) || check_separators(linter, compared, bare);
    }
    return check_plain_text(linter, compared, bare) || check_separators(linter, compared, bare);
}
