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
    bool shows_variables;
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

static const char *quote_if_spaced(const renderer *state, const char *word) {
    if (strchr(word, ' ')) {
        return sr_quote(state->arena, sr_quote_shell, word);
    }
    return word;
}

/* Returns the words in their order, each as `convert` gives it. One with a space is quoted. */
static sr_strings convert_words(const renderer *state, sr_strings words,
                                const char *(*convert)(const renderer *, const char *)) {
    sr_strings converted = {0};
    SR_EACH(word, words) {
        SR_PUSH(state->arena, converted, quote_if_spaced(state, convert(state, *word)));
    }
    return converted;
}

static sr_strings sorted(sr_strings words) {
    sr_strings_sort_unique(&words);
    return words;
}

static void add_line(renderer *state, const char *label, const char *topic, sr_strings words) {
    SR_PUSH(
        state->arena, state->lines,
        sr_text_format(state->arena, "%s%s: %s", label, topic, sr_strings_join(state->arena, words, " ")));
}

static void add_step(renderer *state, const char *label, const sr_planned_step *step) {
    add_line(state, label, "", sorted(convert_words(state, step->arguments, portable)));
    if (step->flags.count > 0) {
        add_line(state, label, " flags", convert_words(state, step->flags, portable));
    }
    if (step->components.count > 0) {
        add_line(state, label, " needs", sorted(convert_words(state, step->components, portable_component)));
    }
    if (!state->shows_variables) {
        return;
    }
    sr_strings variables = convert_words(state, step->environment, portable);
    SR_EACH(variable, variables) {
        add_line(state, label, " setenv", (sr_strings){.items = variable, .count = 1});
    }
}

/* Returns what the lines of a compile step start with. A step for the usual sources of a language is known by
   that language, so adding an ordinary source changes no golden. Any other has a label for each source. */
static sr_strings label_compile(const renderer *state, const char *target, const sr_planned_step *step,
                                bool is_usual) {
    sr_strings labels = {0};
    if (is_usual || step->sources.count == 0) {
        SR_PUSH(state->arena, labels, sr_text_format(state->arena, "%s compile %s", target, step->name));
        return labels;
    }
    sr_strings sources = sorted(convert_words(state, step->sources, portable));
    SR_EACH(source, sources) {
        SR_PUSH(state->arena, labels,
                sr_text_format(state->arena, "%s compile %s for %s", target, sr_language_name(step->language),
                               *source));
    }
    return labels;
}

static void add_not_instrumented(renderer *state, const char *label) {
    SR_PUSH(state->arena, state->lines, sr_text_format(state->arena, "%s: not instrumented", label));
}

static void add_target(renderer *state, const sr_planned_target *target) {
    const char *name = portable(state, target->target->name);
    SR_EACH(step, target->compiles) {
        bool is_first_of_language = step == target->compiles.items || step[-1].language != step->language;
        sr_strings labels = label_compile(state, name, step, is_first_of_language);
        SR_EACH(label, labels) {
            add_step(state, *label, step);
        }
    }
    SR_EACH(step, target->skipped) {
        sr_strings labels = label_compile(state, name, step, !step->shares_language);
        SR_EACH(label, labels) {
            add_not_instrumented(state, *label);
        }
    }
    if (target->link) {
        const char *language = sr_language_name(target->link->language);
        add_step(state, sr_text_format(state->arena, "%s link %s", name, language), target->link);
    } else if (target->compiles.count == 0) {
        add_not_instrumented(state, name);
    }
}

static void add_messages(renderer *state, const sr_diagnostics *diagnostics) {
    sr_strings messages = {0};
    SR_EACH(diagnostic, diagnostics->list) {
        /* An error in our own words shows only in the status. */
        if (!diagnostic->summary) {
            continue;
        }
        SR_PUSH(state->arena, messages,
                sr_text_format(state->arena, "%s %s: %s", portable(state, diagnostic->target),
                               sr_severity_name(diagnostic->severity), portable(state, diagnostic->summary)));
    }
    sr_strings_sort_unique(&messages);
    sr_strings_append(state->arena, &state->lines, messages);
}

static sr_strings render(const sr_case_answer *answer, bool shows_variables) {
    renderer state = {
        .arena = answer->session->arena, .session = answer->session, .shows_variables = shows_variables};
    const sr_evaluation *evaluation = answer->evaluation;
    find_placeholders(&state, evaluation->plan.model);
    SR_EACH(target, evaluation->plan.targets) {
        add_target(&state, target);
    }
    add_messages(&state, &evaluation->diagnostics);
    if (answer->has_candidates) {
        SR_PUSH(state.arena, state.lines,
                sr_text_format(state.arena, "chosen %s", portable(&state, answer->chosen)));
    }
    SR_PUSH(state.arena, state.lines, sr_text_format(state.arena, "status %s", answer->status));
    return state.lines;
}

sr_strings sr_golden_render(const sr_case_answer *answer) {
    return render(answer, true);
}

static bool has_unshipped_variables(const sr_evaluation *evaluation) {
    SR_EACH(step, evaluation->steps) {
        SR_EACH(vote, step->adapted) {
            if (vote->setting->key->kind == SR_KEY_ENVIRONMENT && !vote->rule->shipped) {
                return true;
            }
        }
    }
    return false;
}

sr_strings sr_golden_render_without_shipped_variables(const sr_case_answer *answer) {
    return render(answer, has_unshipped_variables(answer->evaluation));
}
