#include "runtime/cmake/genex.h"

#include <string.h>

/* Properties can name each other in a ring, or double at each step. Real expressions stay far below both. */
enum { DEEPEST = 100, MOST_WORK = 8 << 20, WORK_OF_A_CALL = 64 };

static const char *evaluate_call(sr_genex_context *context, const char **text);

/* Evaluates up to the first of `stops` that lies outside any expression, or to the end. */
static const char *evaluate_until(sr_genex_context *context, const char **text, const char *stops) {
    sr_buffer result = {.arena = context->arena};
    while (**text && !strchr(stops, **text)) {
        if (sr_text_starts(*text, "$<")) {
            sr_buffer_add(&result, evaluate_call(context, text));
        } else {
            size_t length = 1 + strcspn(*text + 1, "$:,>");
            sr_buffer_add_bytes(&result, *text, length);
            *text += length;
        }
    }
    context->work += result.length;
    return sr_buffer_text(&result);
}

/* The end of the expression that starts at `text`, or of the whole text if it is left open. */
static const char *end_of_call(const char *text) {
    size_t open = 0;
    do {
        open += sr_text_starts(text, "$<");
        open -= *text == '>';
        text++;
    } while (open > 0 && *text);
    return text;
}

static const char *evaluate_call(sr_genex_context *context, const char **text) {
    static const char unknown[] = {SR_GENEX_UNKNOWN, '\0'};
    context->work += WORK_OF_A_CALL;
    if (context->depth >= DEEPEST || context->work > MOST_WORK) {
        *text = end_of_call(*text);
        return unknown;
    }
    context->depth++;
    *text += strlen("$<");
    const char *name = evaluate_until(context, text, ":>");
    sr_strings parameters = {0};
    while (**text && **text != '>') {
        (*text)++;
        SR_PUSH(context->arena, parameters, evaluate_until(context, text, ",>"));
    }
    bool closed = **text == '>';
    *text += closed;
    const char *result =
        closed && context->work <= MOST_WORK ? sr_genex_call(context, name, parameters) : NULL;
    context->depth--;
    return result ? result : unknown;
}

const char *sr_genex_evaluate(sr_genex_context *context, const char *text) {
    return strstr(text, "$<") ? evaluate_until(context, &text, "") : text;
}

sr_strings sr_genex_split(sr_arena *arena, const char *text) {
    sr_strings elements = {0};
    while (*(text += strspn(text, ";"))) {
        const char *start = text;
        while (*text && *text != ';') {
            text = sr_text_starts(text, "$<") ? end_of_call(text) : text + 1;
        }
        SR_PUSH(arena, elements, sr_text_slice(arena, start, (size_t)(text - start)));
    }
    return elements;
}
