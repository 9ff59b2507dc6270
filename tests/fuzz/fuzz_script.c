/* A compiler or launcher that is a script. */
#include <stdlib.h>
#include <string.h>

#include "runtime/cmake/apply/own_scorep.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, size ? (const char *)data : "", size);
    if (sr_own_scorep_is_in_script(&arena, text) && !strstr(text, "scorep")) {
        abort();
    }
    /* No earlier line can hide a plain call. */
    if (!sr_own_scorep_is_in_script(&arena, sr_text_format(&arena, "#!%s\n\nscorep \"$@\"", text))) {
        abort();
    }
    sr_arena_free(&arena);
    return 0;
}
