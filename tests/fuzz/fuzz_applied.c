/* Any text as each of the files of an applied plan: the request, the plan, the hook's build rules,
   and the launcher's note about an object. */
#include <stdlib.h>
#include <string.h>

#include "runtime/applied/changes.h"
#include "runtime/applied/options.h"
#include "runtime/cmake/apply/build_rules.h"
#include "runtime/stored/note.h"
#include "runtime/stored/symptoms.h"
#include "tests/fuzz/fuzz.h"

/* What has been read can be written, and is then read again. */
static void check_request(sr_arena *arena, const char *text, size_t size) {
    sr_applied_request request;
    if (!sr_applied_request_parse(arena, text, size, &request)) {
        return;
    }
    sr_applied_options_show(arena, &request.options);
    const char *again = sr_applied_request_format(arena, &request);
    if (!sr_applied_request_parse(arena, again, strlen(again), &request)) {
        abort();
    }
}

static void check_plan(sr_arena *arena, const char *text, size_t size) {
    sr_table plan;
    sr_table_parse(text, size, &plan);
    sr_stored_programs_read(arena, plan);
    sr_changes_describe(arena, (sr_table){0}, plan);
    sr_strings keys = sr_table_keys(arena, plan, SR_PLAN_KEY_STEPS);
    SR_EACH(key, keys) {
        sr_stored_step step;
        sr_stored_step_find(arena, plan, sr_step_key_parse(arena, *key), &step);
        sr_stored_step_files(arena, &step);
    }
    sr_stored_symptoms_read(arena, plan);
}

static void check_note(sr_arena *arena, const char *text) {
    sr_object_note note;
    sr_object_note again;
    if (sr_object_note_parse(arena, text, &note) &&
        (!sr_object_note_parse(arena, sr_object_note_format(arena, &note), &again) ||
         !sr_text_equal(note.object, again.object) || !sr_text_equal(note.identity, again.identity))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, (const char *)data, size);
    check_request(&arena, text, size);
    check_plan(&arena, text, size);
    check_note(&arena, text);
    sr_build_rules rules;
    if (sr_build_rules_parse(&arena, text, &rules)) {
        sr_build_rules_check_launchers(&rules, &(sr_diagnostics){.arena = &arena});
    }
    sr_arena_free(&arena);
    return 0;
}
