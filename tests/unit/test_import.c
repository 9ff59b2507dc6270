/* The importer without CMake: from a recording and a code model to a model and its saved form. */
#include <string.h>

#include "runtime/cmake/import/make_model.h"
#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/recording/parse.h"
#include "runtime/cmake/tree/output.h"
#include "tests/unit/unit.h"

/* "|" ends each field. Two directories import a Par::par, and only lib's hands on a flag and a library. */
static const char recording_text[] =
    "enter|/b||/s|"
    "enter|/b/lib|/b|/s/lib|"
    "assign|/b/lib|BACKEND|package|CUDA|assign|/b/lib|CACHED|set|local|assign|/b/lib|HIDDEN|set|3|"
    "value|UNIX|1|value|BACKEND|SERIAL|leave|/b/lib|"
    "compiler|C|GNU|12.2|/bin/cc|GNU|-Xlinker; ||gcc;c|||"
    "compiler|Fortran|GNU|12.2|/bin/f95|GNU|-Xlinker; ||gfortran;c|||"
    "own|core|imported|Par::par|local|imported|Unused::unused|local|"
    "property|Par::par|TYPE|SHARED_LIBRARY|property|Par::par|IMPORTED_CONFIGURATIONS|DEBUG;RELEASE|"
    "property|Par::par|IMPORTED_LOCATION_DEBUG|/libpard.so|property|Par::par|IMPORTED_LOCATION_RELEASE|/"
    "libpar.so|"
    "links|Par::par||||-fopenmp;-O1|LINKER:-z,now|address|::@(0x1)|"
    "leave|/b|own|app|imported|Par::par|local|property|Par::par|TYPE|INTERFACE_LIBRARY|"
    "links|core|Par::par|Par::par||||"
    "links|app|Demo::core;Par::par;::@(0x1);Par::par;::@;$<$<NEW>:x>|||||alias|Demo::core|core|"
    "end|Linux|";

static bool parse(sr_arena *arena, const char *text, sr_recording *recording) {
    return sr_recording_parse(arena, sr_text_copy(arena, sr_text_replace(arena, text, "|", "\x1f\x1e")),
                              recording);
}

static void add_words(sr_arena *arena, sr_command_line *line, const char *words, sr_word_origin origin) {
    sr_strings texts = sr_text_split(arena, words, " ");
    SR_EACH(text, texts) {
        SR_PUSH(arena, line->words, (sr_command_word){*text, origin});
    }
}

static void add_group(sr_arena *arena, sr_built_target *built, sr_language language, const char *words,
                      const char *sources) {
    sr_command_line line = {.language = language, .sources = sr_text_split(arena, sources, " ")};
    add_words(arena, &line, words, SR_WORD_GIVEN);
    SR_PUSH(arena, built->compiles, line);
}

static sr_model example_model(sr_arena *arena) {
    sr_recording recording;
    assert_true(parse(arena, recording_text, &recording));
    sr_built_target app = {.type = SR_EXECUTABLE, .link_language = "C"};
    sr_built_target core = {.type = SR_STATIC_LIBRARY, .link_language = ""};
    SR_PUSH(arena, core.artifacts, "lib/libcore.a");
    add_group(arena, &core, SR_C, "-O2", "lib/z.c lib/b.c");
    add_group(arena, &core, SR_C, "-O2 -g", "lib/caf\xe9.c");
    add_group(arena, &core, SR_C, "-O2 -O2", "lib/a.c");
    add_group(arena, &core, SR_FORTRAN, "-O2", "lib/f.f90");
    sr_command_line compile = {.language = SR_C};
    add_words(arena, &compile, "-O1", SR_WORD_GIVEN);
    add_words(arena, &compile, "-fopenmp -O1 -unexplained", SR_WORD_BY_LINK);
    SR_PUSH(arena, app.compiles, compile);
    add_words(arena, &app.link, "-lgiven", SR_WORD_GIVEN);
    add_words(arena, &app.link, "-Xlinker -z -Xlinker now", SR_WORD_BY_LINK);
    add_words(arena, &app.link, "/out/libown.so.1 -lpar -lgfortran -lstandard", SR_WORD_LINK_ITEM);
    sr_configuration configuration = {.name = "Release", .folder = "/b/"};
    sr_map_set(arena, &configuration.targets, "app", &app);
    sr_map_set(arena, &configuration.targets, "core", &core);
    sr_map_set(arena, &configuration.libraries, "own", "own");
    sr_map cache = {0};
    sr_map_set(arena, &cache, "CACHED", "cached");
    sr_map_set(arena, &cache, "SECRET", "secret");
    sr_directory_values variables = sr_directory_values_resolve(
        arena, &recording, &cache, sr_text_split(arena, "BACKEND CACHED HIDDEN UNIX UNSET", " "));
    return sr_import_make_model(arena, &recording, &variables, &configuration);
}

static const char *shown(sr_arena *arena, const sr_map *values) {
    sr_buffer text = {.arena = arena};
    SR_EACH(entry, values->entries) {
        sr_buffer_print(&text, "%s=%s ", entry->key, (const char *)entry->value);
    }
    return sr_buffer_text(&text);
}

static void names_resolve_in_their_own_directory(void **state) {
    sr_model model = example_model(*state);
    const sr_target *targets = model.targets.items;
    assert_int_equal(model.targets.count, 4);
    assert_string_equal(sr_strings_join(*state, targets[1].aliases, " "), "Demo::core");
    assert_string_equal(targets[2].directory, ".");
    assert_string_equal(targets[3].directory, "lib");
    assert_string_equal(sr_strings_join(*state, targets[3].interface.libraries, " "), "/libpar.so");
    assert_int_equal(targets[0].own.targets.count, 3);
    assert_int_equal(targets[1].own.targets.count, 1);
    assert_int_equal(targets[1].own.targets.items[0], 3);
    assert_int_equal(model.warnings.count, 1);
    assert_non_null(strstr(model.warnings.items[0], "'$<$<NEW>:x>' in the links of app"));
}

static void words_are_credited_to_their_suppliers(void **state) {
    const sr_target *app = example_model(*state).targets.items;
    assert_string_equal(sr_strings_join(*state, app->compiles.items[0].flags, " "), "-O1 -unexplained");
    assert_string_equal(sr_strings_join(*state, app->compiles.items[0].inherited_flags, " "), "-fopenmp");
    assert_string_equal(sr_strings_join(*state, app->link.inherited_flags, " "), "-Xlinker -z now");
    assert_string_equal(sr_strings_join(*state, app->own.libraries, " "), "-lgiven -lstandard");
}

static void groups_are_joined_only_for_the_same_language_and_flags(void **state) {
    sr_steps groups = example_model(*state).targets.items[1].compiles;
    assert_int_equal(groups.count, 3);
    assert_string_equal(sr_strings_join(*state, groups.items[0].sources, " "), "lib/a.c lib/b.c lib/z.c");
    assert_string_equal(sr_strings_join(*state, groups.items[0].flags, " "), "-O2");
    assert_string_equal(sr_strings_join(*state, groups.items[1].flags, " "), "-O2 -g");
    assert_int_equal(groups.items[2].language, SR_FORTRAN);
}

static void variables_follow_directories_packages_and_functions(void **state) {
    sr_model model = example_model(*state);
    assert_string_equal(shown(*state, &model.variables), "CACHED=cached UNIX=1 ");
    assert_string_equal(shown(*state, model.targets.items[0].variables), "BACKEND=SERIAL ");
    assert_string_equal(shown(*state, model.targets.items[1].variables), "BACKEND=CUDA HIDDEN=3 ");
}

static void a_recording_that_is_cut_short_is_refused(void **state) {
    sr_recording recording;
    for (size_t length = 0; length < strlen(recording_text); length++) {
        assert_false(parse(*state, sr_text_slice(*state, recording_text, length), &recording));
    }
    assert_false(parse(*state, "enter|/b||/s|enter|/b/a|/b|/s/a|leave|/b|end|Linux|", &recording));
}

static void a_saved_import_reads_back_unless_it_is_damaged(void **state) {
    sr_saved_import saved = {0};
    SR_PUSH(*state, saved.project.models, example_model(*state));
    SR_PUSH(*state, saved.stamps, (sr_stamp){.path = "/gone", .time = INT64_MAX, .size = -1});
    sr_buffer bytes = sr_saved_import_encode(*state, &saved);
    assert_true(sr_saved_import_decode(*state, bytes.bytes, bytes.length, &saved));
    const sr_target *targets = saved.project.models.items[0].targets.items;
    assert_true(saved.stamps.items[0].time == INT64_MAX && saved.stamps.items[0].size == -1);
    assert_string_equal(targets[0].compiles.items[0].inherited_flags.items[0], "-fopenmp");
    assert_string_equal(targets[1].compiles.items[1].sources.items[0], "lib/caf\xe9.c");
    assert_string_equal(sr_strings_join(*state, targets[1].artifacts, " "), "lib/libcore.a");
    assert_ptr_equal(targets[1].variables, targets[3].variables);
    for (size_t i = 0; i < bytes.length; i++) {
        assert_false(sr_saved_import_decode(*state, sr_text_slice(*state, bytes.bytes, i), i, &saved));
        bytes.bytes[i] ^= 1;
        assert_false(sr_saved_import_decode(*state, bytes.bytes, bytes.length, &saved));
        bytes.bytes[i] ^= 1;
    }
}

static void cmakes_error_is_shown_without_the_warnings_before_it(void **state) {
    assert_string_equal(sr_output_errors(*state, "CMake Warning:\n  old\n\nCMake Error at a:1:\n  no\n"),
                        ":\n  CMake Error at a:1:\n    no");
    assert_string_equal(sr_output_errors(*state, "killed\n"), ":\n  killed");
    assert_string_equal(sr_output_errors(*state, ""), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        UNIT_TEST(names_resolve_in_their_own_directory),
        UNIT_TEST(words_are_credited_to_their_suppliers),
        UNIT_TEST(groups_are_joined_only_for_the_same_language_and_flags),
        UNIT_TEST(variables_follow_directories_packages_and_functions),
        UNIT_TEST(a_recording_that_is_cut_short_is_refused),
        UNIT_TEST(a_saved_import_reads_back_unless_it_is_damaged),
        UNIT_TEST(cmakes_error_is_shown_without_the_warnings_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
