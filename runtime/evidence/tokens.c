#include "runtime/evidence/tokens.h"

#include <string.h>

bool sr_tokens_is_word_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

/* The room is zeroed, so a token is always terminated, and the next one starts behind that NUL. */
void sr_tokens_add(sr_source_tokens *out, char character) {
    bool is_word = sr_tokens_is_word_character(character);
    bool continues = is_word && out->in_word;
    out->in_word = is_word;
    if ((unsigned char)character <= ' ' || (unsigned char)character >= 0x7F) {
        return;
    }
    if (!continues) {
        out->room++;
        SR_PUSH(out->arena, out->tokens, (sr_source_token){out->room, out->line});
    }
    if (out->folds_case && character >= 'A' && character <= 'Z') {
        character = (char)(character - 'A' + 'a');
    }
    *out->room++ = character;
}

void sr_tokens_add_whole(sr_source_tokens *out, const char *text) {
    out->in_word = false;
    SR_PUSH(out->arena, out->tokens, (sr_source_token){text, out->line});
}

void sr_tokens_end_statement(sr_source_tokens *out) {
    if (!sr_tokens_last_is(out, 0, "")) {
        sr_tokens_add_whole(out, "");
    }
}

bool sr_tokens_last_is(const sr_source_tokens *out, size_t skipped, const char *text) {
    if (skipped >= out->tokens.count) {
        return !*text;
    }
    return strcmp(out->tokens.items[out->tokens.count - 1 - skipped].text, text) == 0;
}

const char *sr_tokens_read_include(sr_source_tokens *out, const char *text) {
    bool is_quoted = *text != '<';
    char ends[] = {'>', '\n', '\0'};
    if (is_quoted) {
        ends[0] = *text;
    }
    const char *name = text + 1;
    size_t length = strcspn(name, ends);
    sr_tokens_add(out, ' ');
    for (size_t i = 0; i < length; i++) {
        sr_tokens_add(out, name[i]);
    }
    sr_tokens_add(out, ' ');
    if (name[length] != ends[0]) {
        return name + length;
    }
    SR_PUSH(out->arena, out->includes, (sr_include){sr_text_slice(out->arena, name, length), is_quoted});
    return name + length + 1;
}

sr_source_tokens sr_tokens_split(sr_arena *arena, const char *text, sr_dialect dialect) {
    sr_source_tokens out = {.arena = arena,
                            .folds_case = dialect != SR_DIALECT_C,
                            .line = 1,
                            .room = SR_NEW_ARRAY(arena, char, 2 * strlen(text) + 2)};
    if (dialect == SR_DIALECT_C) {
        sr_tokens_split_c(&out, text);
    } else {
        sr_tokens_split_fortran(&out, text, dialect == SR_DIALECT_FIXED_FORTRAN);
    }
    return out;
}
