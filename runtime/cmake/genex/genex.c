/* The parser of generator expressions. It is a recursive descent that evaluates as it goes, from the inside
   out. In "$<$<CONFIG:Debug>:-g>" the name is itself an expression: it becomes "1" or "0", and the row for
   that name then keeps or drops "-g".

   Most expressions are rows in operations.c or queries.c. The three that evaluate some text once more are in
   this file, since they are part of the recursion. */
#include "runtime/cmake/genex/genex.h"

#include <string.h>

#include "runtime/cmake/genex/call.h"

/* Properties can refer to each other in a cycle, or double in size at each step, so the depth and the work
   are limited. Work is counted in bytes of results. Real expressions stay far below both limits. */
enum { DEEPEST = 100, MOST_WORK = 2 << 20, WORK_OF_A_CALL = 256 };

/* $<TARGET_PROPERTY:target,name>, or $<TARGET_PROPERTY:name> of the target that is being built. */
static const char *target_property(const sr_genex_call *call) {
    sr_genex_context *context = call->context;
    const sr_recorded_target *target = context->consumer;
    const char *name = call->first;
    if (call->second) {
        target = sr_genex_named_target(call);
        name = call->second;
    } else if (!target) {
        context->needed_consumer = true;
    }
    if (!target) {
        return NULL;
    }
    if (sr_text_equal(name, "ALIASED_TARGET")) {
        bool named_by_alias = call->second && !sr_text_equal(target->name, call->first);
        return named_by_alias ? target->name : "";
    }
    /* CMake evaluates the expressions inside links and options, and leaves those of other properties. */
    const char *value = sr_map_get(&target->properties, name);
    if (value && (sr_text_ends(name, "LINK_LIBRARIES") || sr_text_ends(name, "_OPTIONS"))) {
        return sr_genex_evaluate(context, value);
    }
    return value;
}

static const char *evaluate_again(const sr_genex_call *call) {
    return sr_genex_evaluate(call->context, sr_strings_join(call->context->arena, call->parameters, ","));
}

/* $<TARGET_GENEX_EVAL:target,text> evaluates the text as if that target were being built. */
static const char *evaluate_for_target(const sr_genex_call *call) {
    sr_genex_context *context = call->context;
    const sr_recorded_target *target = sr_genex_named_target(call);
    if (!target) {
        return NULL;
    }
    const sr_recorded_target *outer = context->consumer;
    context->consumer = target;
    const char *result =
        sr_genex_evaluate(context, sr_strings_join(context->arena, sr_genex_rest(call), ","));
    context->consumer = outer;
    return result;
}

static const sr_genex_meaning recursive_expressions[] = {
    {"TARGET_PROPERTY", 1, 2, false, target_property},
    {"GENEX_EVAL", 1, SR_GENEX_MANY, true, evaluate_again},
    {"TARGET_GENEX_EVAL", 2, SR_GENEX_MANY, true, evaluate_for_target},
    {0},
};

static const sr_genex_meaning *find_meaning(const char *name) {
    const sr_genex_meaning *const tables[] = {sr_genex_operations, sr_genex_queries, recursive_expressions};
    for (size_t i = 0; i < SR_COUNT(tables); i++) {
        for (const sr_genex_meaning *meaning = tables[i]; meaning->glob; meaning++) {
            if (sr_text_like(name, meaning->glob)) {
                return meaning;
            }
        }
    }
    return NULL;
}

static bool is_known(const char *text) {
    return !strchr(text, SR_GENEX_UNKNOWN) && !strchr(text, SR_GENEX_FILE_OF);
}

/* Returns the value of one expression whose parts are evaluated, or NULL if it is unknown. */
static const char *value_of(sr_genex_context *context, const char *name, sr_strings parameters) {
    const sr_genex_meaning *meaning = find_meaning(name);
    if (!meaning || !is_known(name) || parameters.count < meaning->fewest ||
        parameters.count > meaning->most) {
        return NULL;
    }
    SR_EACH(parameter, parameters) {
        if (!meaning->accepts_unknown && !is_known(*parameter)) {
            return NULL;
        }
    }
    sr_genex_call call = {.context = context, .name = name, .parameters = parameters};
    if (parameters.count > 0) {
        call.first = parameters.items[0];
    }
    if (parameters.count > 1) {
        call.second = parameters.items[1];
    }
    return meaning->evaluate(&call);
}

static const char *evaluate_call(sr_genex_context *context, const char **text);

/* Evaluates `*text` up to the first of the characters `stops` that lies outside any expression, or up to its
   end, and moves `*text` there. */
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

/* Returns the end of the expression that starts at `text`, or of the whole text if it is never closed. */
static const char *end_of_call(const char *text) {
    size_t open = 0;
    do {
        if (sr_text_starts(text, "$<")) {
            open++;
        } else if (*text == '>') {
            open--;
        }
        text++;
    } while (open > 0 && *text);
    return text;
}

/* Evaluates the expression that starts at `*text`, and moves `*text` past it. */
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
    while (**text == ':' || **text == ',') {
        (*text)++;
        SR_PUSH(context->arena, parameters, evaluate_until(context, text, ",>"));
    }
    const char *result = NULL;
    if (**text == '>') {
        (*text)++;
        if (context->work <= MOST_WORK) {
            result = value_of(context, name, parameters);
        }
    }
    context->depth--;
    if (!result) {
        return unknown;
    }
    return result;
}

const char *sr_genex_evaluate(sr_genex_context *context, const char *text) {
    if (!strstr(text, "$<")) {
        return text;
    }
    return evaluate_until(context, &text, "");
}

sr_strings sr_genex_split(sr_arena *arena, const char *text) {
    sr_strings elements = {0};
    text += strspn(text, ";");
    while (*text) {
        const char *start = text;
        while (*text && *text != ';') {
            if (sr_text_starts(text, "$<")) {
                text = end_of_call(text);
            } else {
                text++;
            }
        }
        SR_PUSH(arena, elements, sr_text_slice(arena, start, (size_t)(text - start)));
        text += strspn(text, ";");
    }
    return elements;
}
