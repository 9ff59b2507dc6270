/* Regular expressions: known answers, refusals, limits, and agreement with libc on random ones. */
#include <regex.h>
#include <string.h>

#include "lang/regex/regex.h"
#include "tests/unit/random_input.h"
#include "tests/unit/unit.h"

typedef struct {
    const char *expression, *matching, *other; /* Either text may be NULL. */
} example;

static bool matches(sr_arena *arena, sr_regex_dialect dialect, const char *expression, const char *text) {
    const char *problem = NULL;
    const sr_regex *regex = sr_regex_compile(arena, expression, dialect, &problem);
    if (!regex) {
        fail_msg("%.80s: %s", expression, problem);
    }
    return sr_regex_matches(regex, text);
}

static void check_example(sr_arena *arena, sr_regex_dialect dialect, example row) {
    if (row.matching && !matches(arena, dialect, row.expression, row.matching)) {
        fail_msg("%s does not match '%s'", row.expression, row.matching);
    }
    if (row.other && matches(arena, dialect, row.expression, row.other)) {
        fail_msg("%s matches '%s'", row.expression, row.other);
    }
}

static const char *repeat(sr_arena *arena, const char *text, size_t times) {
    sr_buffer result = {.arena = arena};
    for (size_t i = 0; i < times; i++) {
        sr_buffer_add(&result, text);
    }
    return sr_buffer_text(&result);
}

static void posix_expressions_have_their_meaning(void **state) {
    static const example rows[] = {
        {"", "", NULL},
        {"^(ab|c)+$", "abcab", "abb"},
        {"^a{,2}$", "", "aaa"},
        {"^a{2,}$", "aaa", "a"},
        {"^(a|)b$", "b", "cb"},
        {"a)", "a)", "a"},
        {"(?i)^open(MP|acc)$", "OPENmp", "openm"},
        {"(?i)^[a-c]\\w$", "BX", "DX"},
        {"(?i)[^a]", "b", "aA"},
        {"(?i)^[[:upper:]]@$", "a@", "a`"},
        {"(?i)\xC3\xA4", "\xC3\xA4", "\xC3\x84"},
        {"^[]a-]+$", "]-a", "b"},
        {"^[[=a=][.-.][:digit:]]+$", "a-7", "A"},
        {"^[\\w]$", "\\", "a"},
        {"\\<mpi\\>", "use mpi.", "openmpi"},
        {"\\Bmpi\\b", "openmpi", "mpi"},
        {"\\`\\w\\W\\s\\S\\'", "_-\tx", "_-\tx "},
        {"^..$", "\xC3\xA9", "e"},
        {"^a.b$", "a\nb", "a\nb\n"},
        /* glibc gets these wrong: it takes a line end for an anchor, and loses anchors in copies. */
        {"a$.b", NULL, "a\nb"},
        {"a.^b", NULL, "a\nb"},
        {"(^a){2}", NULL, "aa"},
        {"^(a\\b)+$", "a", "aa"},
    };
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        check_example(*state, SR_REGEX_POSIX, rows[i]);
    }
}

static void cmake_expressions_have_their_meaning(void **state) {
    static const example rows[] = {
        {"^a{2}$", "a{2}", "aa"},   {"^\\w\\d\\<$", "wd<", "a1"}, {"^[[:alpha:]]$", "a]", "b"},
        {"^[a-c-e]$", "d", "-"},    {"^(ab)+$", "abab", "aba"},   {"^?a", "ba", "b"},
        {"^[^]-]\\.$", "a.", "-."},
    };
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        check_example(*state, SR_REGEX_CMAKE, rows[i]);
    }
}

static void only_rules_can_ignore_case(void **state) {
    assert_null(sr_regex_check(*state, "(?i)a", SR_REGEX_POSIX));
    assert_non_null(sr_regex_check(*state, "(?i)a", SR_REGEX_CMAKE));
}

static void refusals_name_the_cause(void **state) {
    const char *const rows[][2] = {
        {"(a", "'(' is not closed"},
        {"[a", "'[' is not closed"},
        {"a(?i)b", "only at the very start"},
        {"*.c", "'*' has nothing to repeat"},
        {"^+", "'+' has nothing to repeat"},
        {"a{x}", "starts a count"},
        {"a{3,2}", "M is larger than N"},
        {"[z-a]", "runs backwards"},
        {"[a-c-e]", "a character at each end"},
        {"[[:word:]]", "no known class"},
        {"[[.ab.]]", "take one character"},
        {"a\\", "quotes nothing"},
        {"(a)\\1", "no back-references"},
        {"a{99999999999999999999999}", "too large"},
        {"((){200}){200}", "too large"},
        {repeat(*state, "a|", 100000), "too large"},
        {repeat(*state, "(", 100000), "more than 100 deep"},
        {sr_text_format(*state, "a%s", repeat(*state, "*", 100000)), "more than 100 deep"},
    };
    for (size_t i = 0; i < SR_COUNT(rows); i++) {
        const char *problem = sr_regex_check(*state, rows[i][0], SR_REGEX_POSIX);
        if (!problem || !strstr(problem, rows[i][1])) {
            fail_msg("%.80s gives: %s", rows[i][0], problem);
        }
    }
}

/* A matcher that backtracks, or that makes a state for each set of states, would not finish this. */
static void hard_expressions_finish(void **state) {
    const char *text = repeat(*state, "a", 20000);
    assert_true(matches(*state, SR_REGEX_POSIX, "((^|a)*){26}", text));
    assert_false(matches(*state, SR_REGEX_POSIX, "(\\s*\\b\\w*){100}x", text));
    assert_false(matches(*state, SR_REGEX_POSIX, "^(a|aa)+b", text));
    assert_false(matches(*state, SR_REGEX_POSIX, "(a|b)*a(a|b){40}c", text));
}

static void the_largest_expressions_work(void **state) {
    const char *longest = repeat(*state, "a", SR_REGEX_MOST_PARTS - 1);
    assert_false(matches(*state, SR_REGEX_POSIX, longest, "aaa"));
    assert_non_null(sr_regex_check(*state, sr_text_format(*state, "%sa", longest), SR_REGEX_POSIX));
    assert_true(matches(*state, SR_REGEX_POSIX, "^a{0,1998}b{0,1999}", "aab"));
    assert_true(matches(*state, SR_REGEX_POSIX, repeat(*state, "|", 3999), ""));
}

/* Other C libraries read what POSIX leaves open in other ways. */
#ifdef __GLIBC__
static const char *random_text(random_source *random, const char *const *pieces, size_t count, size_t most) {
    sr_buffer text = {.arena = random->arena};
    for (size_t length = random_below(random, most + 1); length > 0; length--) {
        sr_buffer_add(&text, pieces[random_below(random, count)]);
    }
    return sr_buffer_text(&text);
}

/* Returns whether the expression is a valid one. */
static bool compare_with_libc(random_source *random, const char *expression) {
    static const char *const letters[] = {"a", "a", "a", "b", "b", " ", "-", "_", "]", ")", ".", "1", "\xE9"};
    regex_t theirs;
    const char *problem = "no error";
    const sr_regex *ours = sr_regex_compile(random->arena, expression, SR_REGEX_POSIX, &problem);
    if (!ours && strstr(problem, "back-references")) {
        return false;
    }
    bool valid = regcomp(&theirs, expression, REG_EXTENDED | REG_NOSUB) == 0;
    if (valid != (ours != NULL)) {
        fail_msg("libc disagrees whether %s is valid: %s", expression, problem);
    }
    for (int i = 0; valid && i < 20; i++) {
        const char *text = random_text(random, letters, SR_COUNT(letters), 5);
        bool expected = regexec(&theirs, text, 0, NULL, 0) == 0;
        if (sr_regex_matches(ours, text) != expected) {
            fail_msg("libc says %d for %s on '%s'", expected, expression, text);
        }
    }
    if (valid) {
        regfree(&theirs);
    }
    return valid;
}

/* Expressions are random rows of `pieces` within `frame`, so that many of them are malformed. */
static void compare_many(const char *const frame[2], const char *const *pieces, size_t count) {
    enum { ROUNDS = 10000 };
    size_t valid = 0;
    sr_arena arena = {0};
    random_source random = {&arena, 1};
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *middle = random_text(&random, pieces, count, 8);
        valid += compare_with_libc(&random, sr_text_format(&arena, "%s%s%s", frame[0], middle, frame[1]));
        sr_arena_free(&arena);
    }
    assert_in_range(valid, ROUNDS / 10, ROUNDS - ROUNDS / 20);
}

static void repetitions_agree_with_libc(void **state) {
    static const char *const pieces[] = {"a",     "a",    "b",     ".",   "(",   ")",    ")",    "|",
                                         "*",     "+",    "?",     "{2}", "{0}", "{,2}", "{1,}", "{2,3}",
                                         "(a|b)", "(a*)", "(ab|)", "\\w", "\\W", "\\s",  "\\S",  "\\."};
    (void)state;
    compare_many((const char *[]){"", ""}, pieces, SR_COUNT(pieces));
    compare_many((const char *[]){"^(", ")$"}, pieces, SR_COUNT(pieces));
}

/* There is no "+" or count here, since glibc loses an anchor when it copies a group. */
static void anchors_agree_with_libc(void **state) {
    static const char *const pieces[] = {"a", "a", "b", " ",   ".",   "(",   ")",   "|",   "?",
                                         "*", "^", "$", "\\b", "\\B", "\\<", "\\>", "\\`", "\\'"};
    (void)state;
    compare_many((const char *[]){"", ""}, pieces, SR_COUNT(pieces));
}

static void brackets_agree_with_libc(void **state) {
    static const char *const pieces[] = {"a",         "b",         "-",     "-",     "]",     "[",
                                         "^",         "\\",        ".",     ":",     "=",     "\xE9",
                                         "[:alpha:]", "[:punct:]", "[.a.]", "[.-.]", "[.].]", "[=b=]"};
    (void)state;
    compare_many((const char *[]){"^[", "]"}, pieces, SR_COUNT(pieces));
}

static void counts_agree_with_libc(void **state) {
    static const char *const pieces[] = {"{", "}", "}", ",", "\\,", "0", "a", "{1", "{2,", "\\}", "\\{", " "};
    (void)state;
    compare_many((const char *[]){"^a", "$"}, pieces, SR_COUNT(pieces));
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(posix_expressions_have_their_meaning),
        UNIT_TEST(cmake_expressions_have_their_meaning),
        UNIT_TEST(only_rules_can_ignore_case),
        UNIT_TEST(refusals_name_the_cause),
        UNIT_TEST(hard_expressions_finish),
        UNIT_TEST(the_largest_expressions_work),
#ifdef __GLIBC__
        UNIT_TEST(repetitions_agree_with_libc),
        UNIT_TEST(anchors_agree_with_libc),
        UNIT_TEST(brackets_agree_with_libc),
        UNIT_TEST(counts_agree_with_libc),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
