/* Any text as a Score-P summary, saved or remembered. Its first line is also a pattern, a version range and a
   glob of the catalogue. */
#include <stdlib.h>
#include <string.h>

#include "lang/domain/catalogue.h"
#include "runtime/scorep/compiler.h"
#include "runtime/scorep/description.h"
#include "runtime/scorep/range.h"
#include "runtime/scorep/remembered.h"
#include "runtime/scorep/summary.h"
#include "tests/fuzz/fuzz.h"

static void check_line(sr_arena *arena, const sr_summary_line *line) {
    if (line->path[0] != '/' || strchr(line->value, '\n') || strstr(line->value, "  ")) {
        abort();
    }
    sr_known_compiler compiler = sr_compiler_parse(arena, line->value);
    if (compiler.path && sr_compiler_differs(&(sr_compiler_tables){0}, &compiler, &compiler)) {
        abort();
    }
}

/* A text that is escaped matches itself, and a star after it matches what follows. */
static void check_glob(sr_arena *arena, const char *text) {
    text = sr_text_format(arena, "%.40s", text);
    const char *glob = sr_text_format(arena, "%s*", sr_catalogue_escape(arena, text));
    const char *module = sr_catalogue_name_module(arena, glob, "m/*", sr_text_format(arena, "%s8.4", text));
    if (!sr_text_equal(module, "m/8.4")) {
        abort();
    }
    sr_catalogue_name_module(arena, text, "*/*", "/sw/a-b/c");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, (const char *)data, size);
    sr_summary summary = sr_summary_parse(&arena, text);
    SR_EACH(line, summary) {
        check_line(&arena, line);
    }
    sr_description saved = {0};
    if (!sr_description_parse_saved(&arena, "saved.txt", text, &saved) && !(saved.version && *saved.prefix)) {
        abort();
    }
    sr_description remembered = {0};
    if (sr_remembered_parse(&arena, text, &remembered) && strchr(remembered.program_folder, '\n')) {
        abort();
    }
    const char *first_line = sr_text_slice(&arena, text, strcspn(text, "\n"));
    if (*first_line != '!' &&
        sr_summary_holds(&arena, &summary, first_line) ==
            sr_summary_holds(&arena, &summary, sr_text_format(&arena, "!%s", first_line))) {
        abort();
    }
    check_glob(&arena, first_line);
    sr_diagnostics diagnostics = {.arena = &arena};
    sr_range range;
    if (sr_range_parse(first_line, &range, &diagnostics) != (diagnostics.errors == 0)) {
        abort();
    }
    sr_arena_free(&arena);
    return 0;
}
