/* Any text as what `nm` and `ldd` print, and as a linker script. What follows a NUL is the demangled
   listing. */
#include <stdlib.h>
#include <string.h>

#include "runtime/evidence/libraries.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, (const char *)data, size);
    sr_listing listing = {.paths = sr_text_split(&arena, "a.o lib.a", " "), .mangled = text};
    if (strlen(text) < size) {
        listing.demangled = text + strlen(text) + 1;
    }
    sr_strings globs = sr_text_split(&arena, "main a::* *_?", " ");
    sr_code_units units[2] = {{0}};
    sr_listing_read(&arena, listing, &(sr_evidence_request){.calls = globs, .defines = globs}, units);
    for (size_t file = 0; file < SR_COUNT(units); file++) {
        SR_EACH(unit, units[file]) {
            if (strlen(unit->needs) % SR_DIGEST_LENGTH != 0 ||
                strlen(unit->provides) < unit->defines.count * SR_DIGEST_LENGTH) {
                abort();
            }
        }
    }
    sr_libraries_parse_loaded(&arena, text);
    sr_libraries_parse_script(&arena, text);
    sr_arena_free(&arena);
    return 0;
}
