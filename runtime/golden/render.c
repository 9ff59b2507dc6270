#include "runtime/golden/render.h"

#include <string.h>

#include "runtime/system/quote.h"

/* A text that differs between machines, and the name such as "<build>" that a golden has in its place. */
typedef struct {
    const char *text;
    const char *name;
} placeholder;

typedef struct {
    sr_arena *arena;
    const sr_session *session;
    SR_VECTOR(placeholder) placeholders;
    sr_strings lines;
} renderer;

/* Adds a placeholder, unless the text is missing, or is as short as "/" and so would be found everywhere. */
static void add_placeholder(renderer *state, const char *text, const char *name) {
    if (text && strlen(text) > 1) {
        SR_PUSH(state->arena, state->placeholders, (placeholder){text, name});
    }
}

/* Puts longer texts first, because one path may contain another. */
static int compare_placeholders(const void *left_item, const void *right_item) {
    const placeholder *left = left_item;
    const placeholder *right = right_item;
    if (strlen(left->text) > strlen(right->text)) {
        return -1;
    }
    if (strlen(left->text) < strlen(right->text)) {
        return 1;
    }
    return strcmp(left->name, right->name);
}

/* Collects the texts that differ between machines. What a model file says is the same everywhere, so the
   compilers and the project's folders need placeholders only if CMake has found them here. */
static void find_placeholders(renderer *state, const sr_model *model) {
    SR_EACH(file, state->session->layers.files) {
        if (strstr(file->source->text, "rules.dir")) {
            add_placeholder(state, file->directory, "<rules.dir>");
        }
    }
    const sr_tree *tree = state->session->tree;
    if (tree) {
        for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
            add_placeholder(state, model->compilers[language].path, "<compiler.path>");
            add_placeholder(state, model->compilers[language].version, "<compiler.version>");
        }
        add_placeholder(state, tree->build_directory, "<build>");
        add_placeholder(state, tree->source_directory, "<source>");
    }
    SR_SORT(state->placeholders, compare_placeholders);
}

/* Returns the text as a golden holds it, which is with placeholders, printable, and on one line. */
static const char *portable(const renderer *state, const char *text) {
    SR_EACH(each, state->placeholders) {
        text = sr_text_replace(state->arena, text, each->text, each->name);
    }
    return sr_text_replace(state->arena, sr_quote(state->arena, sr_quote_golden, text), "\n", "\\n");
}

/* Returns a component as a golden holds it. A member of a family has a compiler's path in its name. If CMake
   has found that compiler here, the family's name stands for the member. */
static const char *portable_component(const renderer *state, const char *component) {
    const sr_component *declared = sr_components_find(&state->session->program->components, component);
    if (state->session->tree && declared && sr_text_ends(declared->name, "*")) {
        return declared->name;
    }
    return portable(state, component);
}

/* Returns the words sorted and joined by spaces, each as `convert` gives it. One with a space is quoted. */
static const char *join_words(const renderer *state, sr_strings words,
                              const char *(*convert)(const renderer *, const char *)) {
    sr_strings converted = {0};
    SR_EACH(word, words) {
        const char *text = convert(state, *word);
        if (strchr(text, ' ')) {
            text = sr_quote(state->arena, sr_quote_shell, text);
        }
        SR_PUSH(state->arena, converted, text);
    }
    sr_strings_sort_unique(&converted);
    return sr_strings_join(state->arena, converted, " ");
}

static void add_step(renderer *state, const char *target, const char *kind, const sr_planned_step *step) {
    const char *label =
        sr_text_format(state->arena, "%s %s %s", target, kind, sr_language_name(step->language));
    SR_PUSH(state->arena, state->lines,
            sr_text_format(state->arena, "%s: %s", label, join_words(state, step->arguments, portable)));
    if (step->components.count > 0) {
        SR_PUSH(state->arena, state->lines,
                sr_text_format(state->arena, "%s needs: %s", label,
                               join_words(state, step->components, portable_component)));
    }
}

static void add_target(renderer *state, const sr_planned_target *target) {
    const char *name = portable(state, target->target->name);
    SR_EACH(step, target->compiles) {
        add_step(state, name, "compile", step);
    }
    if (target->link) {
        add_step(state, name, "link", target->link);
    } else if (target->compiles.count == 0) {
        SR_PUSH(state->arena, state->lines, sr_text_format(state->arena, "%s: not instrumented", name));
    }
}

static void add_messages(renderer *state, const sr_diagnostics *diagnostics) {
    sr_strings messages = {0};
    SR_EACH(diagnostic, diagnostics->list) {
        SR_PUSH(state->arena, messages,
                sr_text_format(state->arena, "%s %s: %s", portable(state, diagnostic->target),
                               sr_severity_name(diagnostic->severity), portable(state, diagnostic->summary)));
    }
    sr_strings_sort_unique(&messages);
    sr_strings_append(state->arena, &state->lines, messages);
}

sr_strings sr_golden_render(const sr_session *session, const sr_evaluation *answer) {
    renderer state = {.arena = session->arena, .session = session};
    find_placeholders(&state, answer->plan.model);
    SR_EACH(target, answer->plan.targets) {
        add_target(&state, target);
    }
    add_messages(&state, &answer->diagnostics);
    SR_PUSH(state.arena, state.lines, answer->diagnostics.errors ? "status 1" : "status 0");
    return state.lines;
}
