#include "runtime/cmake/import/genex.h"

#include <string.h>

#include "runtime/cmake/import/genex_call.h"

/* Properties can name each other in a ring, or double at each step. Real expressions stay far below both. */
enum { DEEPEST = 100, MOST_WORK = 2 << 20, WORK_OF_A_CALL = 256 };

static bool is_known(const char *text) {
    return !strchr(text, SR_GENEX_UNKNOWN) && !strchr(text, SR_GENEX_FILE_OF);
}

static const sr_genex_meaning *find_meaning(const sr_genex_meaning *table, const char *name) {
    while (table->glob && !sr_text_like(name, table->glob)) {
        table++;
    }
    return table->glob ? table : NULL;
}

/* Returns NULL for "unknown". */
static const char *value_of(sr_genex_context *context, const char *name, sr_strings parameters) {
    const sr_genex_meaning *meaning = find_meaning(sr_genex_operations, name);
    meaning = meaning ? meaning : find_meaning(sr_genex_queries, name);
    if (!meaning || !is_known(name) || parameters.count < meaning->fewest ||
        parameters.count > meaning->most) {
        return NULL;
    }
    SR_EACH(parameter, parameters) {
        if (!meaning->tolerant && !is_known(*parameter)) {
            return NULL;
        }
    }
    return meaning->evaluate(&(sr_genex_call){.context = context,
                                              .name = name,
                                              .parameters = parameters,
                                              .first = parameters.count > 0 ? parameters.items[0] : NULL,
                                              .second = parameters.count > 1 ? parameters.items[1] : NULL});
}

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
    const char *result = closed && context->work <= MOST_WORK ? value_of(context, name, parameters) : NULL;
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
