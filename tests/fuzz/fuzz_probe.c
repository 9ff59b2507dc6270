/* The probe's output, through to a model and its saved form. "@@" in the input stands for the end of a field.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime/cmake/import/make_model.h"
#include "runtime/cmake/import/saved_import.h"
#include "runtime/cmake/recording/parse.h"
#include "tests/fuzz/fuzz.h"

/* A code model in which every one of the project's targets is a program with the same command line. */
static sr_configuration configuration_for(sr_arena *arena, const sr_recording *recording) {
    sr_built_target *built = SR_NEW(arena, sr_built_target);
    built->link_language = "C";
    SR_PUSH(arena, built->link.words, (sr_command_word){"-pthread", SR_WORD_BY_LINK});
    SR_PUSH(arena, built->link.words, (sr_command_word){"-lm", SR_WORD_LINK_ITEM});
    SR_PUSH(arena, built->compiles, built->link);
    sr_configuration configuration = {.name = "Release", .folder = "/b/"};
    SR_EACH(target, recording->targets) {
        sr_map_set(arena, &configuration.targets, (*target)->name, built);
    }
    return configuration;
}

static void import(sr_arena *arena, const sr_recording *recording) {
    sr_configuration configuration = configuration_for(arena, recording);
    sr_saved_import saved = {.project.watched = sr_text_split(arena, "A B UNIX", " ")};
    sr_directory_values variables =
        sr_directory_values_resolve(arena, recording, &(sr_map){0}, saved.project.watched);
    SR_PUSH(arena, saved.project.models, sr_import_make_model(arena, recording, &variables, &configuration));
    sr_buffer first = sr_saved_import_encode(arena, &saved);
    if (!sr_saved_import_decode(arena, first.bytes, first.length, &saved)) {
        abort();
    }
    sr_buffer second = sr_saved_import_encode(arena, &saved);
    if (first.length != second.length || memcmp(first.bytes, second.bytes, first.length) != 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, size ? (const char *)data : "", size);
    text = sr_text_replace(&arena, sr_text_replace(&arena, text, "@@\n", "@@"), "@@", "\x1f\x1e");
    sr_recording recording;
    if (sr_recording_parse(&arena, sr_text_copy(&arena, text), &recording)) {
        import(&arena, &recording);
    }
    sr_arena_free(&arena);
    return 0;
}
