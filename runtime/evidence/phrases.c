#include "runtime/evidence/phrases.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "lang/support/digraph.h"

struct sr_phrases {
    bool folds_case;
    SR_VECTOR(sr_strings) globs; /* By pattern. */
    /* By character: the patterns that can start with it. Most tokens are settled by this alone. */
    sr_indexes by_first[UCHAR_MAX + 1];
};

/* Returns the length of the glob for one token at the start of a pattern. A set in brackets is part of a
   word, and a backslash makes a sign of the character after it. */
static size_t glob_length(const char *pattern) {
    if (pattern[0] == '\\' && pattern[1]) {
        return 2;
    }
    size_t length = 0;
    for (;;) {
        char next = pattern[length];
        if (next == '[' && strchr(pattern + length, ']')) {
            length += strcspn(pattern + length, "]") + 1;
        } else if (sr_tokens_is_word_character(next) || next == '*' || next == '?') {
            length++;
        } else {
            return length > 0 ? length : 1;
        }
    }
}

/* The quotes or angle brackets around an included file's name are no tokens, so a pattern loses them too. */
static sr_strings split_pattern(sr_arena *arena, const char *pattern, bool folds_case) {
    sr_strings globs = {0};
    bool names_file = false;
    while (*pattern) {
        size_t length = glob_length(pattern);
        char *glob = sr_text_slice(arena, pattern, length);
        pattern += length;
        if (folds_case) {
            glob = sr_text_lower(arena, glob);
        }
        if (!isspace((unsigned char)*glob) && !(names_file && strchr("<>\"'", *glob))) {
            SR_PUSH(arena, globs, glob);
        }
        names_file |= strcmp(glob, "include") == 0;
    }
    return globs;
}

sr_phrases *sr_phrases_make(sr_arena *arena, sr_strings patterns, sr_dialect dialect) {
    sr_phrases *phrases = SR_NEW(arena, sr_phrases);
    phrases->folds_case = dialect != SR_DIALECT_C;
    for (uint32_t pattern = 0; pattern < patterns.count; pattern++) {
        sr_strings globs = split_pattern(arena, patterns.items[pattern], phrases->folds_case);
        SR_PUSH(arena, phrases->globs, globs);
        for (int first = '!'; globs.count > 0 && first <= '~'; first++) {
            if (globs.items[0][0] == first || strchr("*?[\\", globs.items[0][0])) {
                SR_PUSH(arena, phrases->by_first[first], pattern);
            }
        }
    }
    return phrases;
}

static bool token_matches(const char *token, const char *glob) {
    size_t plain = strcspn(glob, "*?[\\");
    if (!glob[plain]) {
        return strcmp(token, glob) == 0;
    }
    return *token && strncmp(token, glob, plain) == 0 && sr_text_like(token, glob);
}

static bool phrase_matches(sr_strings globs, const sr_source_token *tokens, size_t token_count) {
    for (size_t i = 0; i < globs.count; i++) {
        if (i == token_count || !token_matches(tokens[i].text, globs.items[i])) {
            return false;
        }
    }
    return true;
}

/* Returns the tokens in a row, with a space only between two words. */
static const char *spell(sr_arena *arena, const sr_source_token *tokens, size_t count) {
    sr_buffer text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && sr_tokens_is_word_character(*tokens[i - 1].text) &&
            sr_tokens_is_word_character(*tokens[i].text)) {
            sr_buffer_add_char(&text, ' ');
        }
        sr_buffer_add(&text, tokens[i].text);
    }
    return sr_buffer_text(&text);
}

sr_mentions sr_phrases_find(sr_arena *arena, const sr_phrases *phrases, const sr_source_tokens *source) {
    sr_mentions found = {0};
    bool *is_found = SR_NEW_ARRAY(source->arena, bool, phrases->globs.count);
    for (size_t at = 0; at < source->tokens.count; at++) {
        const sr_source_token *token = &source->tokens.items[at];
        SR_EACH(pattern, phrases->by_first[(unsigned char)*token->text]) {
            sr_strings globs = phrases->globs.items[*pattern];
            if (!is_found[*pattern] && phrase_matches(globs, token, source->tokens.count - at)) {
                is_found[*pattern] = true;
                SR_PUSH(arena, found, (sr_mention){*pattern, token->line, spell(arena, token, globs.count)});
            }
        }
    }
    return found;
}

sr_mentions sr_phrases_find_listed(sr_arena *arena, const sr_phrases *phrases, sr_strings listed) {
    sr_arena scratch = {0};
    sr_source_tokens source = {.arena = &scratch};
    SR_EACH(entry, listed) {
        source.line++;
        sr_strings words = split_pattern(&scratch, *entry, phrases->folds_case);
        SR_EACH(word, words) {
            sr_tokens_add_whole(&source, *word);
        }
        sr_tokens_end_statement(&source);
    }
    sr_mentions found = sr_phrases_find(arena, phrases, &source);
    sr_arena_free(&scratch);
    return found;
}
