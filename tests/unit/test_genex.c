#include <string.h>

#include "runtime/cmake/genex/genex.h"
#include "tests/unit/unit.h"

/* A Debug build with one target, core, whose alias is Demo::core. */
static sr_genex_context context_with(sr_arena *arena, const char *property) {
    sr_recording *recording = SR_NEW(arena, sr_recording);
    sr_recorded_directory *directory = SR_NEW(arena, sr_recorded_directory);
    sr_recorded_target *core = SR_NEW(arena, sr_recorded_target);
    sr_recorded_compiler *compiler = SR_NEW(arena, sr_recorded_compiler);
    *core = (sr_recorded_target){.name = "core", .directory = directory};
    compiler->identity = (sr_compiler){"GNU", "12.2.0", "/usr/bin/g++"};
    recording->platform = "Linux";
    sr_map_set(arena, &core->properties, "MINE", property);
    sr_map_set(arena, &recording->global_targets, "core", core);
    sr_map_set(arena, &recording->compilers, "CXX", compiler);
    sr_map_set(arena, &directory->aliases, "Demo::core", "core");
    return (sr_genex_context){
        .arena = arena, .recording = recording, .config = "Debug", .directory = directory};
}

/* "?" stands for what is unknown. */
static const char *value_of(sr_arena *arena, const char *text, const char *property) {
    sr_genex_context context = context_with(arena, property);
    return sr_text_replace(arena, sr_genex_evaluate(&context, text), (char[]){SR_GENEX_UNKNOWN, 0}, "?");
}

static void check_all(sr_arena *arena, const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(value_of(arena, cases[i][0], "$<CONFIG>"), cases[i][1]);
    }
}

static void known_expressions_have_cmakes_value(void **state) {
    static const char *const cases[][2] = {
        {"a$<1:b,c:d>e>", "ab,c:de>"},
        {"$<$<BOOL:x-NOTFOUND>:a>$<$<BOOL:off>:b>$<$<BOOL:0.0>:c>", "c"},
        {"$<IF:$<CONFIG:Release,debug>,a;b,c>", "a;b"},
        {"$<VERSION_LESS:9.9,9.10>$<VERSION_GREATER_EQUAL:1.0,1>$<VERSION_EQUAL:1.2,1.3>", "110"},
        {"$<EQUAL:0x10,16>$<EQUAL:-0b11,-3>$<STREQUAL:a,A>", "110"},
        {"$<IN_LIST:b,a;b>$<IN_LIST:b,ab>", "10"},
        {"$<CXX_COMPILER_ID:Clang,GNU>$<C_COMPILER_ID:GNU>$<CXX_COMPILER_VERSION:12.2>", "101"},
        {"$<LINK_GROUP:RESCAN,a,$<LINK_LIBRARY:WHOLE_ARCHIVE,b,c>>", "a;b;c"},
        {"$<BUILD_INTERFACE:a>$<INSTALL_INTERFACE:b>$<COMPILE_ONLY:c>$<LINK_ONLY:d>", "ad"},
        {"$<TARGET_NAME_IF_EXISTS:Demo::core>$<TARGET_EXISTS:other>", "Demo::core0"},
        {"$<TARGET_PROPERTY:core,MINE> $<GENEX_EVAL:$<TARGET_PROPERTY:Demo::core,MINE>>", "$<CONFIG> Debug"},
        {"$<JOIN:$<REMOVE_DUPLICATES:$<FILTER:a;b;a;c,EXCLUDE,^b$>>,$<COMMA>>", "a,c"},
    };
    check_all(*state, cases, SR_COUNT(cases));
}

static void the_unknown_spreads_only_where_it_matters(void **state) {
    static const char *const cases[][2] = {
        {"$<$<NEW>:a>", "?"},
        {"$<BUILD_INTERFACE:a;$<NEW>;b>", "a;?;b"},
        {"$<AND:$<NEW>,0>$<AND:$<NEW>,1>$<OR:$<NEW>,1>$<OR:$<NEW>,0>", "0?1?"},
        {"$<0:$<NEW>>$<IF:1,a,$<NEW>>", "a"},
        {"$<BOOL:$<NEW>>$<STREQUAL:$<TARGET_FILE:core>,a>", "??"},
        {"$<TARGET_PROPERTY:core,NOT_RECORDED>", "?"},
        {"$<NOT:2>$<IF:1,a>$<EQUAL:a,1>", "???"},
        {"a$<1:b", "a?"},
    };
    check_all(*state, cases, SR_COUNT(cases));
}

static void a_missing_consumer_is_noted(void **state) {
    sr_genex_context context = context_with(*state, "x");
    sr_genex_evaluate(&context, "$<TARGET_PROPERTY:core,MINE>");
    assert_false(context.needed_consumer);
    sr_genex_evaluate(&context, "$<TARGET_PROPERTY:MINE>");
    assert_true(context.needed_consumer);
    context.consumer = sr_map_get(&context.recording->global_targets, "core");
    context.language = "CXX";
    assert_string_equal(sr_genex_evaluate(&context, "$<TARGET_PROPERTY:MINE>$<LINK_LANG_AND_ID:CXX,GNU>"),
                        "x1");
}

static const char *nested(sr_arena *arena, size_t depth) {
    sr_buffer text = {.arena = arena};
    for (size_t i = 0; i < depth; i++) {
        sr_buffer_add(&text, "$<1:");
    }
    sr_buffer_add(&text, "a");
    for (size_t i = 0; i < depth; i++) {
        sr_buffer_add(&text, ">");
    }
    return sr_buffer_text(&text);
}

static void depth_and_work_are_bounded(void **state) {
    assert_string_equal(value_of(*state, nested(*state, 100), ""), "a");
    assert_string_equal(value_of(*state, nested(*state, 101), ""), "?");
    assert_string_equal(value_of(*state, nested(*state, 100000), ""), "?");
    const char *doubling = "$<GENEX_EVAL:$<TARGET_PROPERTY:core,MINE>$<TARGET_PROPERTY:core,MINE>>";
    assert_non_null(strchr(value_of(*state, doubling, doubling), '?'));
}

static void lists_split_outside_expressions(void **state) {
    sr_strings elements = sr_genex_split(*state, ";a;$<$<1:1>:b;c>d;;e>;$<f;g");
    assert_string_equal(sr_strings_join(*state, elements, " "), "a $<$<1:1>:b;c>d e> $<f;g");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(known_expressions_have_cmakes_value), UNIT_TEST(the_unknown_spreads_only_where_it_matters),
        UNIT_TEST(a_missing_consumer_is_noted),         UNIT_TEST(depth_and_work_are_bounded),
        UNIT_TEST(lists_split_outside_expressions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
