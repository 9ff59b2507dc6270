/* A model has one spelling for each path, such as "src/core" for a target's folder. These checks find the
   other spellings, which no comparison of texts can match. */
#include <string.h>

#include "lang/bytecode/names.h"
#include "lang/compile/linter.h"
#include "lang/domain/value.h"
#include "lang/support/path.h"

static bool is_relative(sr_subject subject) {
    return subject.kind == SR_SUBJECT_FOLDER || subject.kind == SR_SUBJECT_SOURCE;
}

/* Returns whether the comparison needs the very spelling of the model. */
static bool needs_exact_spelling(sr_comparison comparison) {
    return comparison == SR_LIKE || comparison == SR_IN || sr_comparison_is_equality(comparison);
}

static bool warn_of_absolute(sr_linter *linter, sr_subject subject, sr_span span) {
    const char *exception = "";
    if (subject.kind == SR_SUBJECT_SOURCE) {
        exception = " for every file in it";
    }
    return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, span,
                   "'%s' is relative to the top source directory%s; leave that part out, as in \"src/core\"",
                   subject.name, exception);
}

const char *sr_lint_tidy_path(sr_arena *arena, const char *path) {
    sr_strings kept = {0};
    sr_strings parts = sr_text_split(arena, path, "/");
    SR_EACH(part, parts) {
        bool follows_name = kept.count > 0 && strcmp(kept.items[kept.count - 1], "..") != 0 &&
                            !strchr(kept.items[kept.count - 1], '*');
        if (follows_name && strcmp(*part, "..") == 0) {
            kept.count--;
        } else if (strcmp(*part, ".") != 0) {
            SR_PUSH(arena, kept, *part);
        }
    }
    const char *joined = sr_strings_join(arena, kept, "/");
    if (*path == '/') {
        return sr_text_format(arena, "/%s", joined);
    }
    if (kept.count == 0) {
        return ".";
    }
    return joined;
}

/* Checks only the anchored ends of a regular expression that has no alternatives. */
static bool check_regex(sr_linter *linter, const sr_compared_text *compared) {
    const char *regex = compared->text;
    if (!is_relative(compared->subject) || strchr(regex, '|')) {
        return false;
    }
    if (sr_text_like(regex, "^/[!?*]*")) {
        return warn_of_absolute(linter, compared->subject, compared->span);
    }
    if (sr_text_starts(regex, "^./") || sr_text_starts(regex, "^\\./") || sr_text_ends(regex, "/$")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' never starts with './' or ends in '/'; leave that out", compared->subject.name);
    }
    return false;
}

/* Checks a text that is compared with a name which is no path. */
static bool check_name(sr_linter *linter, const sr_compared_text *compared) {
    if (!strchr(sr_lint_bare_pattern(linter->arena, compared->text), '/') || strchr(compared->text, '|')) {
        return false;
    }
    const char *instead = "target.dir";
    if (compared->subject.kind == SR_SUBJECT_FILE_NAME) {
        instead = "compiler.path";
    }
    return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                   "'%s' is no path, and never holds a '/'; did you mean '%s'?", compared->subject.name,
                   instead);
}

static bool check_start(sr_linter *linter, const sr_compared_text *compared) {
    const char *path = compared->text;
    /* A source outside the project has a full path. Hardly any project lies in /usr or /opt. */
    if (compared->subject.kind == SR_SUBJECT_SOURCE &&
        (strcmp(path, "/*") == 0 || sr_path_is_under(path, "/usr") || sr_path_is_under(path, "/opt"))) {
        return false;
    }
    if (is_relative(compared->subject)) {
        return *path == '/' && warn_of_absolute(linter, compared->subject, compared->span);
    }
    if (strchr("/*?[", *path)) {
        return false;
    }
    if (strcmp(compared->subject.name, "compiler.path") == 0 && !strchr(path, '/')) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'compiler.path' is a full path; write 'compiler.name' for its last part");
    }
    return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                   "'%s' is a full path; write it from its first '/', or like \"*/%s\"",
                   compared->subject.name, path);
}

static bool check_spelling(sr_linter *linter, const sr_compared_text *compared) {
    const char *path = compared->text;
    const char *name = compared->subject.name;
    if (sr_text_like(path, "*\\\\[A-Za-z]*") || (compared->comparison != SR_LIKE && strchr(path, '\\'))) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' has '/' between its parts, not '\\'", name);
    }
    if (compared->comparison == SR_UNDER && !*path) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "nothing lies under \"\"; the top source directory is \".\"");
    }
    const char *tidied = sr_lint_tidy_path(linter->arena, path);
    if (!needs_exact_spelling(compared->comparison) || strcmp(tidied, path) == 0 ||
        (!*path && compared->subject.kind != SR_SUBJECT_FOLDER)) {
        return false;
    }
    if (sr_text_ends(path, "/") && !strpbrk(path, "*?[")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' never ends in '/'; for that folder and all below it, write '%s under \"%s\"'",
                       name, name, tidied);
    }
    return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                   "'%s' is never spelled so; write \"%s\"", name, tidied);
}

/* Warns of a source's name where a folder or a target is compared, and of a folder where a source is. */
static bool check_file_or_folder(sr_linter *linter, const sr_compared_text *compared) {
    if (!needs_exact_spelling(compared->comparison) || !*compared->text) {
        return false;
    }
    const char *suffix = strrchr(compared->text, '.');
    sr_subject_kind kind = compared->subject.kind;
    if (kind == SR_SUBJECT_SOURCE && !suffix && !strpbrk(compared->text, "*?[")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' names a file; for the files in a folder, write '%s under \"%s\"'",
                       compared->subject.name, compared->subject.name, compared->text);
    }
    if (kind == SR_SUBJECT_SOURCE && suffix == compared->text && !strchr(suffix, '/')) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "this must match the whole path; write '%s like \"*%s\"'", compared->subject.name,
                       suffix);
    }
    if (kind == SR_SUBJECT_SOURCE && suffix && sr_value_in_list(suffix, ".h;.hh;.hpp;.hxx;.cuh")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' is the file that is compiled, and so never a header; a filter file can leave "
                       "out a header's functions",
                       compared->subject.name);
    }
    if ((kind == SR_SUBJECT_FOLDER || kind == SR_SUBJECT_TARGET) && suffix &&
        sr_value_in_list(suffix, ".c;.cc;.cpp;.cxx;.cu;.f;.f90")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, compared->span,
                       "'%s' names no source file; did you mean 'source.path'?", compared->subject.name);
    }
    return false;
}

bool sr_lint_path(sr_linter *linter, const sr_compared_text *compared) {
    sr_subject_kind kind = compared->subject.kind;
    if (kind == SR_SUBJECT_TARGET && compared->comparison == SR_UNDER) {
        return sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, compared->span,
                       "'%s' is no path; did you mean 'target.dir'?", compared->subject.name);
    }
    if (kind == SR_SUBJECT_TARGET || kind == SR_SUBJECT_FILE_NAME) {
        return check_file_or_folder(linter, compared) || check_name(linter, compared);
    }
    if (!is_relative(compared->subject) && kind != SR_SUBJECT_ABSOLUTE_PATH) {
        return false;
    }
    if (compared->comparison == SR_MATCHES) {
        return check_regex(linter, compared);
    }
    return check_start(linter, compared) || check_spelling(linter, compared) ||
           check_file_or_folder(linter, compared) ||
           (is_relative(compared->subject) && sr_lint_project_path(linter, compared));
}

/* Returns whether a value is an absolute folder that the subject's files lie in. The build directory may be
   outside the sources, and then the path of a generated source does start with it. */
static bool is_absolute_folder(const char *name, sr_subject subject) {
    if (sr_text_ends(name, "_BINARY_DIR")) {
        return subject.kind == SR_SUBJECT_FOLDER;
    }
    return sr_text_ends(name, "_SOURCE_DIR") || sr_text_like(name, "CMAKE_*_LIST_DIR") ||
           sr_value_in_list(name, SR_NAME_RULES_DIR ";env.HOME;env.PWD");
}

bool sr_lint_computed_path(sr_linter *linter, sr_subject subject, sr_comparison comparison,
                           const sr_operand *path) {
    if (!is_relative(subject)) {
        return false;
    }
    const sr_piece *first = &path->pieces.items[0];
    const sr_piece *last = &path->pieces.items[path->pieces.count - 1];
    if (comparison == SR_MATCHES && sr_text_equal(first->word.text, "^") && path->pieces.count > 1) {
        first++;
    }
    if (first->is_name && is_absolute_folder(first->word.text, subject)) {
        return warn_of_absolute(linter, subject, path->span);
    }
    if (!first->is_name && *first->word.text == '/' && comparison != SR_MATCHES) {
        return warn_of_absolute(linter, subject, path->span);
    }
    if (needs_exact_spelling(comparison) &&
        (sr_text_starts(first->word.text, "./") || sr_text_ends(last->word.text, "/"))) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_PATH, path->span,
                       "'%s' never starts with './' or ends in '/'; leave that out", subject.name);
    }
    return false;
}
