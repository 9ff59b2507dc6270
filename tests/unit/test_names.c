/* Lists, shared conditions and `any lang`: what the compiler says of them, and their limits. Also the paths
   of `under`, and which stored models stay quiet. */
#include "tests/unit/unit.h"

#include <string.h>

#include "lang/bytecode/verify.h"
#include "lang/support/path.h"
#include "runtime/report/messages.h"
#include "tests/unit/compiled.h"
#include "tests/unit/expect_messages.h"

static void mistakes_say_what_to_type(void **state) {
    static const char *const cases[][2] = {
        {"list @a = x\nlist @a = y", ":2:6: error: '@a' is already defined at test.rules:1; write '+='"},
        {"list @a = x\nlet @a = Y", "already defined at test.rules:1; rename one"},
        {"let @a = X\nlet @a = Y", "already defined at test.rules:1; rename one"},
        {"list @std.mine = x", "reserved"},
        {"let @std.mine = X", "reserved"},
        {"list @my.dirs = x\nlist @my.dris += y", "did you mean '@my.dirs'"},
        {"list @my.dirs = x\nlist @b = @my.dris", "did you mean '@my.dirs'"},
        {"list @my.dirs = x\nA under @my.dris => skip", "did you mean '@my.dirs'"},
        {"list @my.libs = x\nlibrary @my.lbis => skip", "error: no rules file defines the list '@my.lbis'"},
        {"let @my.gpu = X\n@my.gpus => skip", "did you mean '@my.gpu'"},
        {"list @a = x\n@a => skip", "is the list at test.rules:1, and a condition is needed"},
        {"let @a = X\nlink @a => skip", "is the condition at test.rules:1, and a list is needed"},
        {"let @a = X\nlist @a += y", "a list is needed"},
        {"list @a = @a", "'@a' holds itself"},
        {"list @a = x\nlist @b = @a\nlist @a += @b\nA in @b => skip", "holds itself"},
        {"let @a = b\nlet b = not @a", "in terms of itself"},
        {"list @a = \"${target.nmae}\"", "did you mean 'target.name'"},
        {"list @a = \"${X}\"\nlink @a => skip", ":1:14: error: of all values, only the language"},
        {"let @late = arg --user\n@late => skip", "gives only components, messages"},
        {"let @a = any lang (not uses b)\n@a => uses b", "its own absence"},
        {"any lang (A and any lang (B)) => skip", "inside another"},
        {"any lang A => skip", "write 'any lang (CONDITION)'"},
        {"list names = a", "starts with '@'"},
        {"@a += b", "write 'list @name"},
        {"list @a", "expected '=' or '+='"},
        {"list @a =", "expected a pattern"},
        {"A == (\"x\", \"y\") => skip", "a list can follow 'in'"},
        {"a.c: A => skip\na.<lang>: B => skip", "the id 'a.c' is already used"},
    };
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        expect_messages(*state, cases[i][0], cases[i][1]);
    }
}

static void the_new_words_are_still_names(void **state) {
    static const char *const cases[] = {
        "list and under and any => list, under, any",
        "let under = A\nunder and uses under => uses any",
        "let list = A\nlet b = any\nlang == \"C\" and list and b => skip",
        "let b = A\nunder => skip\nb => skip",
        "under under under => skip",
        "declare variable A under any lang list",
        "declare option --new choice(list, under, any)",
        "list: link under or library (any, list) => skip",
        "flag @extra or link (@a, b) except via @c or flag @dir/args.rsp or flag \"@args.rsp\" => skip",
    };
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        expect_messages(*state, cases[i], "");
    }
}

static void an_unknown_word_stays_a_pattern_with_a_warning(void **state) {
    expect_messages(*state, "list @extras = x\nflag @extra => skip",
                    "warning: '@extra' is read as a pattern");
    expect_messages(*state, "flag @args.rsp => skip", "warning: no rules file defines the list '@args.rsp'");
}

/* Returns the lists @l0 to @lN, of which each names the one before twice. */
static const char *doubling_lists(sr_arena *arena, int last) {
    sr_buffer text = {.arena = arena};
    sr_buffer_print(&text, "link @l%d => skip\nlist @l0 = x\n", last);
    for (int i = 1; i <= last; i++) {
        sr_buffer_print(&text, "list @l%d = @l%d, @l%d\n", i, i - 1, i - 1);
    }
    return sr_buffer_text(&text);
}

static const sr_program *compile(sr_arena *arena, const char *text) {
    sr_diagnostics *diagnostics = SR_NEW(arena, sr_diagnostics);
    diagnostics->arena = arena;
    const sr_compilation *compilation = compiled_rules(diagnostics, (sr_strings){.items = &text, .count = 1});
    assert_non_null(compilation);
    return sr_compile_program(compilation);
}

static void nested_lists_do_not_multiply(void **state) {
    const sr_program *program = compile(*state, doubling_lists(*state, 199));
    assert_int_equal(program->queries.items[0].patterns.count, 1);
    expect_messages(*state, doubling_lists(*state, 200), "nest deeper than the limit of 200");
}

/* Returns a list of 500 entries with that many uses. */
static const char *much_used_list(sr_arena *arena, const char *entry, int uses) {
    sr_buffer text = {.arena = arena};
    sr_buffer_print(&text, "list @a = %s", entry);
    for (int i = 1; i < 500; i++) {
        sr_buffer_print(&text, ", %s", entry);
    }
    for (int i = 0; i < uses; i++) {
        sr_buffer_add(&text, "\nlink @a => skip");
    }
    return sr_buffer_text(&text);
}

static void the_uses_of_lists_are_limited(void **state) {
    expect_messages(*state, much_used_list(*state, "x", 500), "");
    expect_messages(*state, much_used_list(*state, "x", 501), "the limit of 250000 entries");
    expect_messages(*state, much_used_list(*state, sr_text_format(*state, "%01000d", 0), 34), "or 16 MiB");
}

static void the_verifier_refuses_a_bad_body(void **state) {
    /* The program is: 0 ALWAYS, 1 JUMP_IF_FALSE, 2 ANY_LANG 7, 3 ALWAYS, 4 JUMP_IF_TRUE 6, 5 ALWAYS, 6
       RETURN, 7 JUMP_IF_FALSE, 8 GIVE, 9 RETURN. */
    static const struct {
        uint32_t at;
        sr_instruction instruction;
        const char *fault;
    } cases[] = {
        {2, {SR_OP_ANY_LANG, 6}, "body does not end in RETURN"},
        {2, {SR_OP_ANY_LANG, 2}, "backward"},
        {1, {SR_OP_JUMP_IF_FALSE, 5}, "leads into its body"},
        {4, {SR_OP_JUMP_IF_TRUE, 7}, "out of range"},
        {3, {SR_OP_ANY_LANG, 6}, "inside another"},
        {5, {SR_OP_GIVE, 0}, "gives an output"},
    };
    const sr_program *program = compile(*state, "always and any lang (always or always) => --user");
    for (size_t i = 0; i < SR_COUNT(cases); i++) {
        sr_instruction sound = program->code.items[cases[i].at];
        program->code.items[cases[i].at] = cases[i].instruction;
        const char *fault = sr_verify_program(*state, program);
        assert_true(fault && strstr(fault, cases[i].fault));
        program->code.items[cases[i].at] = sound;
    }
}

static void a_path_is_under_its_folders_alone(void **state) {
    (void)state;
    static const char *const under[][2] = {
        {"a", "a"},    {"a/b", "./a/"}, {"./a//b", "a/./b"}, {"a", "."},     {".", "./"},
        {"/a/b", "/"}, {"/a/b", "/a"},  {"../x", ".."},      {"a/..b", "a"}, {".git", "."}};
    static const char *const apart[][2] = {{"ab", "a"},   {"a", "ab"}, {"a", "a/b"}, {".", "a"},
                                           {"../x", "."}, {"/a", "a"}, {"a", "/a"},  {"/a", "."},
                                           {"a", ""},     {"", "."},   {"A", "a"},   {"a/b", "a*"}};
    for (size_t i = 0; i < SR_COUNT(under); i++) {
        assert_true(sr_path_is_under(under[i][0], under[i][1]));
    }
    for (size_t i = 0; i < SR_COUNT(apart); i++) {
        assert_false(sr_path_is_under(apart[i][0], apart[i][1]));
    }
}

/* These stand for the shipped rules of a later release, which read more than the first one did. */
#define LATER_SHIPPED_RULES                                                                                  \
    "list @std.defines = -DNEW\nlist @std.texts = x\n"                                                       \
    "let @std.new = any lang (NEW_<lang>_FOUND)\n"                                                           \
    "UNIX or @std.new or flag @std.defines or target.external or lang in @std.texts => NEEDED"

/* Returns the warnings of the later shipped rules and the user's on a model that watches these variables. */
static const char *warnings_for(sr_arena *arena, const char *watched, const char *users_rules) {
    sr_diagnostics diagnostics = {.arena = arena};
    sr_layers layers = {.diagnostics = &diagnostics, .next.shipped = true};
    sr_layers_add_text(&layers, "shipped", LATER_SHIPPED_RULES, NULL);
    layers.next.shipped = false;
    sr_layers_open(&layers, "user");
    sr_layers_add_text(&layers, "user", users_rules, NULL);
    const char *model =
        sr_text_format(arena, "{\"targets\": [{\"name\": \"app\"}], \"watched\": \"%s\"}", watched);
    assert_non_null(compiled_evaluate(&diagnostics, sr_compile_program(sr_compile(&layers)), model));
    sr_buffer out = {.arena = arena};
    sr_messages_write(&out, &diagnostics, false);
    return sr_buffer_text(&out);
}

/* Returns most of what an import by the first release watched, but not UNIX, as a CMake list. */
static const char *watched_by_first_release(sr_arena *arena) {
    sr_buffer names = {.arena = arena};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        sr_buffer_add(&names,
                      sr_text_replace(arena, "MPI_#_FOUND;MPI_#_COMPILER;OpenMP_#_FOUND;OpenACC_#_FOUND;",
                                      "#", sr_language_name(language)));
    }
    sr_buffer_add(&names, "Kokkos_FOUND;Kokkos_DEVICES;Kokkos_ENABLE_CUDA;Kokkos_ENABLE_HIP;OpenCL_FOUND;"
                          "CUDA_LIBRARIES;CMAKE_USE_PTHREADS_INIT");
    return sr_buffer_text(&names);
}

static void later_shipped_rules_do_not_warn_of_a_stored_model(void **state) {
    const char *stored = sr_text_format(*state, "%s;UNIX", watched_by_first_release(*state));
    assert_string_equal(warnings_for(*state, stored, "@std.new => NEEDED"), "");
    static const char *const users[][2] = {
        {"NEW_C_FOUND => skip", "user:1:1: warning: the model does not record 'NEW_C_FOUND'"},
        {"flag -DNEW => skip", "user:1:1: warning: the model does not record flags like '-DNEW'"},
        {"list @std.defines += -DMINE", "user:1:22: warning: the model does not record flags like '-DMINE'"},
        {"list @std.texts += \"${MINE}\"", "user:1:20: warning: the model does not record 'MINE'"},
        {"target.external => skip", "user:1:1: warning: the model does not record which targets"},
    };
    for (size_t i = 0; i < SR_COUNT(users); i++) {
        const char *said = warnings_for(*state, stored, users[i][0]);
        if (!strstr(said, users[i][1])) {
            fail_msg("for '%s', got:\n%s", users[i][0], said);
        }
    }
}

static void a_model_imported_without_shipped_rules_draws_warnings(void **state) {
    const char *without_any = warnings_for(*state, "UNIX", "");
    assert_non_null(strstr(without_any, "does not record 'NEW_C_FOUND'"));
    assert_non_null(strstr(without_any, "flags like '-DNEW'"));
    const char *without_one = warnings_for(*state, watched_by_first_release(*state), "");
    assert_non_null(strstr(without_one, "does not record 'UNIX'"));
    assert_null(strstr(without_one, "'NEW_C_FOUND'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(mistakes_say_what_to_type),
        UNIT_TEST(the_new_words_are_still_names),
        UNIT_TEST(an_unknown_word_stays_a_pattern_with_a_warning),
        UNIT_TEST(nested_lists_do_not_multiply),
        UNIT_TEST(the_uses_of_lists_are_limited),
        UNIT_TEST(the_verifier_refuses_a_bad_body),
        UNIT_TEST(a_path_is_under_its_folders_alone),
        UNIT_TEST(later_shipped_rules_do_not_warn_of_a_stored_model),
        UNIT_TEST(a_model_imported_without_shipped_rules_draws_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
