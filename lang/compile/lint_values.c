/* These checks find a text that its subject never has, or has in only one of several spellings. */
#include <ctype.h>
#include <string.h>

#include "lang/compile/comparison.h"
#include "lang/compile/linter.h"
#include "lang/domain/value.h"
#include "lang/domain/vocabulary.h"
#include "lang/regex/regex.h"

#define PLAIN_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

bool sr_lint_is_exact(const sr_compared_text *compared) {
    if (compared->comparison == SR_LIKE) {
        return !strpbrk(compared->text, "*?[");
    }
    return compared->comparison == SR_IN || sr_comparison_is_equality(compared->comparison);
}

/* Returns whether one of the values is a text that the comparison looks for. */
static bool finds_any(const sr_compared_text *compared, sr_strings values) {
    sr_arena scratch = {0};
    const sr_regex *regex = NULL;
    sr_opcode opcode = sr_comparison_opcode(compared->comparison);
    if (opcode == SR_OP_MATCHES) {
        const char *problem = NULL;
        regex = sr_regex_compile(&scratch, compared->text, SR_REGEX_POSIX, &problem);
    } else if (opcode == SR_OP_UNEQUAL) {
        opcode = SR_OP_EQUAL;
    }
    /* An alternative that is no expression of its own tells nothing. */
    bool found = opcode == SR_OP_MATCHES && !regex;
    for (size_t i = 0; i < values.count && !found; i++) {
        if (regex) {
            found = sr_regex_matches(regex, values.items[i]);
        } else {
            found = sr_opcode_compare(opcode, values.items[i], compared->text);
        }
    }
    sr_arena_free(&scratch);
    return found;
}

/* Returns the word that a pattern is made around, as gcc is in "*gcc*" and in "^gcc$". */
static const char *word_in(sr_arena *arena, const char *pattern) {
    sr_strings words = sr_text_split(arena, pattern, "*^$.");
    if (words.count != 1) {
        return pattern;
    }
    return words.items[0];
}

static bool check_choice(sr_linter *linter, const sr_compared_text *compared) {
    sr_strings values = sr_text_split(linter->arena, compared->subject.choices, ";");
    if (finds_any(compared, values)) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, compared->span,
                   "'%s' is never \"%s\"; it is one of %s", compared->subject.name, compared->text,
                   sr_strings_join(linter->arena, values, ", "));
}

static bool check_compiler_id(sr_linter *linter, const sr_compared_text *compared) {
    if (!*compared->text || finds_any(compared, sr_vocabulary_compiler_ids())) {
        return false;
    }
    const char *meant = sr_vocabulary_compiler_id(word_in(linter->arena, compared->text));
    if (meant) {
        return sr_warn(linter->diagnostics, SR_WARN_COMPILER_ID, compared->span, "CMake spells this \"%s\"",
                       meant);
    }
    return sr_warn(linter->diagnostics, SR_WARN_COMPILER_ID, compared->span,
                   "CMake has no compiler id \"%s\"; it has GNU, Clang, IntelLLVM, NVHPC and the like, and "
                   "'compiler.name' is the program's name",
                   compared->text);
}

/* Returns the first of the values that the glob would match if case did not count, or NULL. */
static const char *find_ignoring_case(sr_arena *arena, const char *glob, sr_strings values) {
    SR_EACH(value, values) {
        if (sr_text_like(sr_text_lower(arena, *value), sr_text_lower(arena, glob))) {
            return *value;
        }
    }
    return NULL;
}

static bool check_build_type(sr_linter *linter, const sr_compared_text *compared) {
    const char *meant = sr_vocabulary_build_type(word_in(linter->arena, compared->text));
    if (!meant && compared->comparison == SR_LIKE) {
        meant = find_ignoring_case(linter->arena, compared->text, sr_vocabulary_build_types());
    }
    if (!meant || finds_any(compared, sr_vocabulary_build_types())) {
        return false;
    }
    return sr_warn(linter->diagnostics, SR_WARN_BUILD_TYPE, compared->span,
                   "CMake spells this \"%s\"; to ignore case as CMake does, write '%s in \"%s\"'", meant,
                   compared->subject.name, meant);
}

static bool check_version(sr_linter *linter, const sr_compared_text *compared) {
    const char *version = compared->text;
    const char *name = compared->subject.name;
    if (!sr_lint_is_exact(compared) || !*version) {
        return false;
    }
    size_t length = strspn(version, "0123456789.");
    if (length == 0 || (version[length] != '\0' && version[length] != '-')) {
        return sr_warn(linter->diagnostics, SR_WARN_VERSION_AS_TEXT, compared->span,
                       "this compares text, and '%s' is never \"%s\"; compare it by '>=' and '<'", name,
                       version);
    }
    size_t parts = sr_text_split(linter->arena, version, ".").count;
    size_t usual_parts = compared->subject.version_parts;
    if (parts == 1 || parts < usual_parts) {
        return sr_warn(linter->diagnostics, SR_WARN_VERSION_AS_TEXT, compared->span,
                       "this compares text, so %s.0 is not %s; write '%s like \"%s.*\"'", version, version,
                       name, version);
    }
    if (usual_parts == 2 && parts > 2 && sr_text_ends(version, ".0")) {
        int shorter = (int)(strlen(version) - strlen(".0"));
        return sr_warn(linter->diagnostics, SR_WARN_VERSION_AS_TEXT, compared->span,
                       "this compares text, so %.*s is not %s; leave out the last '.0'", shorter, version,
                       version);
    }
    return false;
}

/* An environment variable is text, and `env.CI == "true"` may be just right. So may `LEVEL == 1`. */
static bool check_truth(sr_linter *linter, const sr_compared_text *compared) {
    const char *words = "ON;OFF;TRUE;FALSE;YES;NO";
    if (compared->subject.kind == SR_SUBJECT_TRUTH) {
        words = "ON;OFF;TRUE;FALSE;YES;NO;Y;N;1;0";
    }
    /* It is never unset or empty. */
    if (strcmp(compared->subject.name, "target.external") == 0) {
        words = "ON;OFF;TRUE;FALSE;YES;NO;Y;N;1;0;";
    }
    /* Any other variable may be a choice among ON, AUTO and the like. */
    bool is_text_test = sr_lint_is_exact(compared) && compared->comparison != SR_IN;
    if ((!is_text_test && compared->subject.kind != SR_SUBJECT_TRUTH) ||
        !sr_value_in_list(compared->text, words)) {
        return false;
    }
    const char *negation = "not ";
    if (sr_value_is_true(compared->text) != (compared->comparison == SR_UNEQUAL)) {
        negation = "";
    }
    return sr_warn(linter->diagnostics, SR_WARN_TRUTH_AS_TEXT, compared->span,
                   "this compares text, but CMake spells truth in many ways, such as 1, ON and TRUE; write "
                   "just '%s%s'",
                   negation, compared->subject.name);
}

static bool check_target_name(sr_linter *linter, const sr_compared_text *compared) {
    if (strstr(compared->text, "::")) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, compared->span,
                       "'%s' is never an alias or an imported target; write the target's own name, or 'link' "
                       "for what links it",
                       compared->subject.name);
    }
    if (!*compared->text) {
        return sr_warn(linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, compared->span,
                       "'%s' is never empty; write 'always' for every target", compared->subject.name);
    }
    if (sr_text_like(compared->text, "lib*.so") || sr_text_like(compared->text, "lib*.a")) {
        return sr_warn(
            linter->diagnostics, SR_WARN_IMPOSSIBLE_VALUE, compared->span,
            "'%s' is the name in add_library(), not that of the file; leave out its 'lib' and its suffix",
            compared->subject.name);
    }
    return sr_comparison_is_equality(compared->comparison) && sr_lint_target_spelling(linter, compared);
}

static bool check_one_text(sr_linter *linter, const sr_compared_text *compared) {
    switch (compared->subject.kind) {
    case SR_SUBJECT_CHOICE: return check_choice(linter, compared);
    case SR_SUBJECT_COMPILER_ID: return check_compiler_id(linter, compared);
    case SR_SUBJECT_BUILD_TYPE: return check_build_type(linter, compared);
    case SR_SUBJECT_VERSION: return check_version(linter, compared);
    case SR_SUBJECT_TRUTH:
    case SR_SUBJECT_UNKNOWN: return check_truth(linter, compared);
    case SR_SUBJECT_COMPONENTS:
        return sr_lint_is_exact(compared) && *compared->text &&
               sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, compared->span,
                       "'%s' is a whole list; write '\"%s\" in %s'", compared->subject.name, compared->text,
                       compared->subject.name);
    case SR_SUBJECT_FLAGS:
        return sr_lint_is_exact(compared) && *compared->text == '-' && !strchr(compared->text, ' ') &&
               sr_warn(linter->diagnostics, SR_WARN_WRONG_TEST, compared->span,
                       "this compares all of '%s'; for one flag among others, write 'flag \"%s\"'",
                       compared->subject.name, compared->text);
    case SR_SUBJECT_TARGET: return check_target_name(linter, compared);
    case SR_SUBJECT_FILE_NAME:
        return sr_strings_have(sr_vocabulary_compiler_ids(), compared->text) &&
               sr_warn(linter->diagnostics, SR_WARN_COMPILER_ID, compared->span,
                       "'%s' is the name of a program, such as gcc; did you mean 'compiler.id'?",
                       compared->subject.name);
    default: return false;
    }
}

/* Returns the words of a regular expression such as "^(GNU|Clang)$", or else the whole of it. */
static sr_strings alternatives_of(sr_arena *arena, const char *regex) {
    bool has_one_group = strchr(regex, '(') == strrchr(regex, '(');
    if (has_one_group && strspn(regex, PLAIN_CHARACTERS "^$()|") == strlen(regex)) {
        return sr_text_split(arena, regex, "^$()|");
    }
    sr_strings whole = {0};
    SR_PUSH(arena, whole, regex);
    return whole;
}

bool sr_lint_value(sr_linter *linter, const sr_compared_text *compared) {
    if (sr_comparison_is_ordering(compared->comparison)) {
        return !isdigit((unsigned char)*compared->text) &&
               sr_warn(linter->diagnostics, SR_WARN_VERSION_AS_TEXT, compared->span,
                       "this compares versions, and \"%s\" counts as 0", compared->text);
    }
    if (compared->comparison != SR_MATCHES) {
        return check_one_text(linter, compared);
    }
    sr_strings alternatives = alternatives_of(linter->arena, compared->text);
    SR_EACH(alternative, alternatives) {
        sr_compared_text part = *compared;
        part.text = *alternative;
        if (check_one_text(linter, &part)) {
            return true;
        }
    }
    return check_one_text(linter, compared);
}
