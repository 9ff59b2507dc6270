/* The compiler's messages and limits, and the verifier. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/bytecode/verify.h"
#include "tests/unit/compiled.h"
#include "tests/unit/expect_messages.h"

static const char *repeat(sr_arena *arena, const char *text, size_t count) {
    sr_buffer out = {.arena = arena};
    while (count-- > 0) {
        sr_buffer_add(&out, text);
    }
    return sr_buffer_text(&out);
}

static void mistakes_say_what_to_type(void **state) {
    static const char *const cases[][2] = {
        {"A || B => --user", ":1:3: error: write 'or'"},
        {"!A => --user", "write 'not'"},
        {"A -> --user", "write '=>'"},
        {"A = 1 => --user", "write '=='"},
        {"A => -user", "write '--user'"},
        {"A => \xE2\x80\x94user", ":1:6: error: this is a typographic dash"},
        {"A => \x96user", "typographic dash"},
        {"flag \"\xE2\x80\x93g\" => --user", "typographic dash"},
        {"A => warn \xE2\x80\x9Chi\xE2\x80\x9D", "typographic quotes"},
        {"A like 'x' => --user", "double quotes"},
        {"A => warn \"hi", "closing"},
        {"A => warn \"${A\"", "'${' needs"},
        {"$ENV{A} => --user", "env.NAME"},
        {"A STREQUAL \"x\" => --user", "did you mean '=='"},
        {"lnk A::b => --user", "did you mean 'link'"},
        {"A::b => --user", "write 'link A::b'"},
        {"(A => --user", "expected ')'"},
        {"A and error => --user", "written '${error}'"},
        {"A_<LANG> => --user", "lower case"},
        {"direct link a except via b => --user", "without 'direct'"},
        {"A => --thread omp", "'--option=value'"},
        {"A => --thread=opm", "did you mean '--thread=omp'"},
        {"A => --user=1", "takes no value"},
        {"A => --nothread", "unknown option"},
        {"step == link => --user", "write \"link\""},
        {"A matches \"*.c\" => --user", "or 'like' for a glob"},
        {"target.nmae like \"x\" => --user", "'target.name'"},
        {"A matches \"(\" => --user", "bad regular expression"},
        {"A matches \"\\d\" => --user", "write [0-9]"},
        {"link \"${A}\" => --user", "only the language"},
        {"let a = b\nlet b = a", "in terms of itself"},
        {"let a = A\nlet a = B", "already defined on line 1"},
        {"let a = A\na == 1 => --user", "not a value"},
        {"x: A => --user\nx: B => --user", "already used at test.rules:1"},
        {"std.x: A => --user", "reserved"},
        {"let a = arg --user\na => uses b", "only components, messages"},
        {"adapt A => NEED", "only arguments"},
        {"let a = not uses b\nuses c => uses b\na => uses c", "its own absence"},
        {"not target.skipped => skip", "its own absence"},
        {"declare option --user set", "already declared"},
        {"declare option --new switch off(no)", "only a choice or a set"},
        {"declare option --new choice(a, b) off(c)", "'c' is not among the values"},
        {"declare option --new choice(a, b) off(a, b)", "one name"},
        {"declare option --new swich", "did you mean 'switch'"},
    };
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        expect_messages(*state, cases[i][0], cases[i][1]);
    }
}

static void unusual_spellings_compile(void **state) {
    static const char *const cases[] = {
        "link stdc++=>--user",
        "id:link A::b=>--thread=omp:ompt,NEED",
        "arg --cuda=>NEED",
        "library \"a b\" => --user",
        "${link} and var.step and a-b.c => --user",
        "A\n\n# why\n  or B\n=> --user",
        "A =>\n--user,\n--cuda",
        "link (a,\n b) except via (c, # d\n e) => --user",
        "A => --filter=${rules.dir}/x, --filter=\"a, b => c\"",
        "A\xC2\xA0=> --user",
        "let a = not uses b\nnot a => uses b",
        "declare option --thread choice(omp:new)\nA => --thread=omp:new",
    };
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        expect_messages(*state, cases[i], "");
    }
}

static void an_error_hides_no_later_one(void **state) {
    static const char *const slips[] = {"A and => --user",
                                        "A => --user --cuda",
                                        "A =>  , --user",
                                        "A B",
                                        "(A => --user",
                                        "let = A",
                                        "let a = A B",
                                        "disable",
                                        "declare option",
                                        "A => warn",
                                        ")"};
    for (size_t i = 0; i < SR_COUNT(slips); i++) {
        const char *text = sr_text_format(*state, "%s\nA => --cdua\n", slips[i]);
        expect_messages(*state, text, "test.rules:1:");
        expect_messages(*state, text,
                        "test.rules:2:6: error: unknown option '--cdua'; did you mean '--cuda'?");
    }
    expect_messages(*state, "A and => --cdua", "--cuda");
}

static const char *let_chain(sr_arena *arena, int length, bool backward) {
    sr_buffer out = {.arena = arena};
    for (int i = 0; i < length; i++) {
        int at = backward ? length - i : i + 1;
        sr_buffer_print(&out, "let a%d = a%d\n", at, at - 1);
    }
    sr_buffer_print(&out, "a%d => --user", length);
    return sr_buffer_text(&out);
}

static void each_limit_is_reached_and_then_refused(void **state) {
    sr_arena *arena = *state;
    for (size_t over = 0; over <= 1; over++) {
        size_t depth = SR_MAX_NESTING + over;
        expect_messages(arena,
                        sr_text_format(arena, "%sA%s => --user", repeat(arena, "not (A or ", depth),
                                       repeat(arena, ")", depth)),
                        over ? "nest deeper" : "");
        expect_messages(arena, let_chain(arena, SR_MAX_LET_DEPTH + (int)over, false),
                        over ? "nest deeper" : "");
        expect_messages(arena, let_chain(arena, SR_MAX_LET_DEPTH + (int)over, true),
                        over ? "nest deeper" : "");
        expect_messages(arena, sr_text_format(arena, "A => note \"%s\"", repeat(arena, "${A}", 100 + over)),
                        over ? "limit of 100" : "");
        expect_messages(arena,
                        sr_text_format(arena, "A matches \"%s\" => --user", repeat(arena, "a", 9999 + over)),
                        over ? "too large" : "");
    }
    expect_messages(arena, sr_text_format(arena, "%sA => --user", repeat(arena, "not ", 100000)),
                    "nests too deeply");
    expect_messages(arena, "A matches \"((a{200}){200}){200}\" => --user", "too large");
    expect_messages(arena, repeat(arena, "@\n", 5000), "is it a rules file?");
}

static void the_verifier_refuses_bad_code(void **state) {
    /* The program is: 0 VARIABLE, 1 IS_TRUE, 2 RETURN; 3 LET, 4 JUMP_IF_FALSE, 5 GIVE, 6 RETURN. */
    static const struct {
        uint32_t at;
        sr_instruction instruction;
        const char *fault;
    } cases[] = {
        {4, {SR_OP_JUMP_IF_FALSE, 3}, "backward"},  {4, {SR_OP_JUMP_IF_FALSE, 7}, "out of range"},
        {0, {SR_OP_VARIABLE, 9}, "out of range"},   {1, {SR_OP_LET, 0}, "out of range"},
        {0, {SR_OP_ALWAYS, 0}, "underflows"},       {1, {SR_OP_VARIABLE, 0}, "left on the stack"},
        {1, {SR_OP_REQUIRE, 0}, "gives an output"}, {6, {SR_OP_ALWAYS, 0}, "RETURN"},
        {5, {SR_OPCODE_COUNT, 0}, "unknown"},
    };
    const char *text = "let a = A\na => --user";
    sr_diagnostics diagnostics = {.arena = *state};
    const sr_program *program =
        sr_compile_program(compiled_rules(&diagnostics, (sr_strings){.items = &text, .count = 1}));
    assert_null(sr_verify_program(*state, program));
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        sr_instruction sound = program->code.items[cases[i].at];
        program->code.items[cases[i].at] = cases[i].instruction;
        const char *fault = sr_verify_program(*state, program);
        assert_true(fault && strstr(fault, cases[i].fault));
        program->code.items[cases[i].at] = sound;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(mistakes_say_what_to_type),     UNIT_TEST(unusual_spellings_compile),
        UNIT_TEST(an_error_hides_no_later_one),   UNIT_TEST(each_limit_is_reached_and_then_refused),
        UNIT_TEST(the_verifier_refuses_bad_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
