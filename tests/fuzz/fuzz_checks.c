/* Any text as a checks.txt. The checks that can be read are held against a small answer. */
#include <stdlib.h>

#include "runtime/golden/verdict.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/compiled.h"

static const char rules[] = "target.name == \"lib\" => skip\n"
                            "always => --user, CUDA, flag \"-g\", setenv A=\"b\", note \"a #1\"\n";
static const char model[] =
    "{\"targets\": [{\"name\": \"app\", \"sources\": [\"src/a.c\"], \"links\": [\"lib\"]},"
    "               {\"name\": \"lib\", \"type\": \"STATIC_LIBRARY\"}]}";

static void judge(sr_arena *arena, sr_checks checks) {
    sr_diagnostics diagnostics = {.arena = arena};
    sr_strings layers = {0};
    SR_PUSH(arena, layers, rules);
    sr_session session = {.arena = arena,
                          .program = sr_compile_program(compiled_rules(&diagnostics, layers))};
    const sr_evaluation *evaluation = compiled_evaluate(&diagnostics, session.program, model);
    sr_case_answer answer = {.folder = ".",
                             .session = &session,
                             .evaluation = evaluation,
                             .chosen = "none",
                             .messages = evaluation->diagnostics,
                             .status = "0"};
    sr_diagnostics failures = {.arena = arena};
    sr_verdict_judge(checks, &answer, &failures);
    if (failures.errors > checks.count) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const sr_source *source = sr_source_decode(&arena, "checks.txt", (const char *)data, size);
    if (source) {
        sr_diagnostics diagnostics = {.arena = &arena};
        sr_checks checks = {0};
        if (sr_checks_parse(source, &checks, &diagnostics) != (diagnostics.errors == 0)) {
            abort();
        }
        judge(&arena, checks);
    }
    sr_arena_free(&arena);
    return 0;
}
