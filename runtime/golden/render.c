/* The format of expected.txt. Users store it, so it never changes; and it holds nothing of the machine,
   no place in a rules file, and none of our own wording. */
#include <string.h>

#include "runtime/golden/golden.h"
#include "runtime/system/quote.h"

typedef struct {
    const char *text, *replacement;
} mask;

typedef struct {
    sr_arena *arena;
    const sr_session *session;
    SR_VECTOR(mask) masks;
    sr_strings lines;
} renderer;

static void add_mask(renderer *state, const char *text, const char *replacement) {
    if (text && strlen(text) > 1) {
        SR_PUSH(state->arena, state->masks, (mask){text, replacement});
    }
}

/* The longest first, as one path may hold another. */
static int compare_masks(const void *left_mask, const void *right_mask) {
    const mask *left = left_mask;
    const mask *right = right_mask;
    size_t left_length = strlen(left->text);
    size_t right_length = strlen(right->text);
    return left_length != right_length ? (left_length > right_length ? -1 : 1)
                                       : strcmp(left->replacement, right->replacement);
}

/* What a model file says is the same everywhere. What CMake found here is not. */
static void find_masks(renderer *state, const sr_model *model) {
    const sr_tree *tree = state->session->tree;
    SR_EACH(file, state->session->layers.files) {
        add_mask(state, strstr(file->source->text, "rules.dir") ? file->directory : NULL, "<rules.dir>");
    }
    for (sr_language language = 0; tree && language < SR_LANGUAGE_COUNT; language++) {
        add_mask(state, model->compilers[language].path, "<compiler.path>");
        add_mask(state, model->compilers[language].version, "<compiler.version>");
    }
    add_mask(state, tree ? tree->build_directory : NULL, "<build>");
    add_mask(state, tree ? tree->source_directory : NULL, "<source>");
    SR_SORT(state->masks, compare_masks);
}

static const char *masked(const renderer *state, const char *text) {
    SR_EACH(each, state->masks) {
        text = sr_text_replace(state->arena, text, each->text, each->replacement);
    }
    return sr_text_replace(state->arena, sr_quote(state->arena, sr_quote_golden, text), "\n", "\\n");
}

static const char *word_list(const renderer *state, sr_strings words, bool are_components) {
    sr_strings shown = {0};
    SR_EACH(word, words) {
        const sr_component *declared = are_components && state->session->tree
                                           ? sr_components_find(&state->session->program->components, *word)
                                           : NULL;
        const char *text =
            declared && sr_text_ends(declared->name, "*") ? declared->name : masked(state, *word);
        SR_PUSH(state->arena, shown, strchr(text, ' ') ? sr_quote(state->arena, sr_quote_shell, text) : text);
    }
    sr_strings_sort_unique(&shown);
    return sr_strings_join(state->arena, shown, " ");
}

static void add_step(renderer *state, const char *target, const char *kind, const sr_planned_step *step) {
    const char *label =
        sr_text_format(state->arena, "%s %s %s", target, kind, sr_language_name(step->language));
    SR_PUSH(state->arena, state->lines,
            sr_text_format(state->arena, "%s: %s", label, word_list(state, step->arguments, false)));
    if (step->components.count > 0) {
        SR_PUSH(
            state->arena, state->lines,
            sr_text_format(state->arena, "%s needs: %s", label, word_list(state, step->components, true)));
    }
}

static void add_target(renderer *state, const sr_planned_target *target) {
    const char *name = masked(state, target->target->name);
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
                sr_text_format(state->arena, "%s %s: %s", masked(state, diagnostic->target),
                               sr_severity_name(diagnostic->severity), masked(state, diagnostic->summary)));
    }
    sr_strings_sort_unique(&messages);
    sr_strings_append(state->arena, &state->lines, messages);
}

sr_strings sr_golden_render(const sr_session *session, const sr_evaluation *answer) {
    renderer state = {.arena = session->arena, .session = session};
    find_masks(&state, answer->plan.model);
    SR_EACH(target, answer->plan.targets) {
        add_target(&state, target);
    }
    add_messages(&state, &answer->diagnostics);
    SR_PUSH(state.arena, state.lines, answer->diagnostics.errors ? "status 1" : "status 0");
    return state.lines;
}
