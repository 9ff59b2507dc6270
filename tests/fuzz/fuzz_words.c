/* Any text as a source in each dialect, with its first line also as a pattern of `mentions`. */
#include <stdlib.h>
#include <string.h>

#include "runtime/evidence/phrases.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sr_arena arena = {0};
    const char *text = sr_text_slice(&arena, (const char *)data, size);
    const char *pattern = sr_text_slice(&arena, text, strcspn(text, "\n"));
    sr_strings patterns = {.items = &pattern, .count = 1};
    uint32_t line_count = 1;
    for (const char *at = text; *at; at++) {
        line_count += *at == '\n';
    }
    for (sr_dialect dialect = 0; dialect < SR_DIALECT_COUNT; dialect++) {
        sr_source_tokens tokens = sr_tokens_split(&arena, text, dialect);
        uint32_t line = 1;
        SR_EACH(token, tokens.tokens) {
            if (token->line < line || token->line > line_count || strpbrk(token->text, " \n")) {
                abort();
            }
            line = token->line;
        }
        const sr_phrases *phrases = sr_phrases_make(&arena, patterns, dialect);
        if (sr_phrases_find(&arena, phrases, &tokens).count > 1 ||
            sr_phrases_find_listed(&arena, phrases, patterns).count > 1) {
            abort();
        }
    }
    sr_arena_free(&arena);
    return 0;
}
