#include "runtime/session/short_forms.h"

#include <string.h>

#include "lang/support/file.h"
#include "lang/support/suggest.h"

/* Messages and explanations call the file of a short form this. */
static const char file_name[] = "command line";

typedef struct {
    sr_session *session;
    const sr_program *declarations; /* The program that all other rules make. */
    sr_map outputs_of_set;          /* It maps each set option to the sr_strings of its outputs so far. */
    sr_rules_file *file;            /* The current short form's, whose directory is where that was typed. */
} expander;

void sr_short_forms_add(sr_session *session, const char *word, const char *directory) {
    sr_layers *layers = &session->layers;
    sr_layers_add_text(layers, file_name, "", directory);
    SR_PUSH(session->arena, session->short_forms, (sr_short_form){.word = word, .layer = layers->next.layer});
}

/* Returns the text as it must stand between the quotes of a string, so that all of it is taken literally. */
static const char *escape(sr_arena *arena, const char *text) {
    sr_buffer escaped = {.arena = arena};
    for (; *text; text++) {
        if (strchr("\"\\$", *text)) {
            sr_buffer_add_char(&escaped, '\\');
        }
        sr_buffer_add_char(&escaped, *text);
    }
    return sr_buffer_text(&escaped);
}

static void report_undeclared(const expander *state, const char *name) {
    sr_session *session = state->session;
    sr_strings known = sr_program_option_names(session->arena, state->declarations);
    sr_strings_append(session->arena, &known, session->request->command_options);
    const char *hint = sr_suggest_hint(session->arena, name, known);
    if (!*hint) {
        hint = "; see --help";
    }
    sr_fail(session->diagnostics, "there is no option '%s' here%s", name, hint);
}

/* Returns what is wrong with giving the option that value, which is NULL for none. Returns NULL if all is
   well. */
static const char *find_problem(sr_arena *arena, const sr_option *option, const char *value) {
    if (value) {
        return sr_option_refuses(arena, option, value);
    }
    if (!sr_option_needs_value(option)) {
        return NULL;
    }
    return sr_text_format(arena, "%s; write it after '=', without a space",
                          sr_option_refuses(arena, option, ""));
}

/* Returns the outputs for a value of the option. A relative path starts where it was typed. Values of a set
   would outrank each other, as each has a layer of its own, so a later one repeats the earlier ones. */
static const char *write_outputs(expander *state, const sr_option *option, const char *value) {
    sr_arena *arena = state->session->arena;
    const char *start = "";
    if (option->value_is_path && sr_text_starts(value, "~/")) { /* No shell expands that after "=". */
        start = "${env.HOME}";
        value++;
    } else if (option->value_is_path && !sr_text_equal(value, option->key.off_value)) {
        /* A golden case may name the files of another machine. */
        if (!state->session->request->ignores_machine_rules &&
            !sr_file_exists(sr_path_join(arena, state->file->directory, value))) {
            sr_diagnose(state->session->diagnostics, SR_WARNING, "there is no file '%s', which %s names",
                        value, option->key.name);
        }
        if (value[0] != '/') {
            start = "${rules.dir}/";
        }
    }
    const char *output = sr_text_format(arena, "%s=\"%s%s\"", option->key.name, start, escape(arena, value));
    if (option->kind != SR_OPTION_SET) {
        return output;
    }
    sr_strings *outputs = SR_MAP_OBTAIN(arena, &state->outputs_of_set, option->key.name, sr_strings);
    SR_PUSH(arena, *outputs, output);
    return sr_strings_join(arena, *outputs, ", ");
}

/* Returns the rule that the short form stands for. Reports and returns NULL if it is wrong. */
static const char *write_rule(expander *state, const char *word) {
    sr_arena *arena = state->session->arena;
    const char *name = sr_text_slice(arena, word, strcspn(word, "="));
    const char *value = NULL;
    if (word[strlen(name)] == '=') {
        value = word + strlen(name) + 1;
    }
    if (value && strpbrk(value, "\n\r")) {
        sr_fail(state->session->diagnostics, "the value of %s cannot hold a line break", name);
        return NULL;
    }
    if (value && sr_text_starts(word, SR_SKIP_PREFIX)) {
        return sr_text_format(arena, "target.name like \"%s\" => skip", escape(arena, value));
    }
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(state->declarations, name, &form);
    if (!option) {
        report_undeclared(state, name);
        return NULL;
    }
    if (value && form == SR_FORM_OFF) {
        sr_fail(state->session->diagnostics, "'%s' takes no value", name);
        return NULL;
    }
    const char *problem = find_problem(arena, option, value);
    if (problem) {
        sr_fail(state->session->diagnostics, "%s", problem);
        return NULL;
    }
    if (!value) {
        return sr_text_format(arena, "always => %s", name);
    }
    return sr_text_format(arena, "always => %s", write_outputs(state, option, value));
}

/* Returns the empty file that sr_short_forms_add has put into the layer. */
static sr_rules_file *file_of_layer(sr_session *session, uint32_t layer) {
    sr_rules_file *file = session->layers.files.items;
    while (file->layer != layer) {
        file++;
    }
    return file;
}

bool sr_short_forms_expand(sr_session *session) {
    if (session->short_forms.count == 0) {
        return true;
    }
    /* The messages of this first compilation are dropped, since the second gives them again. */
    sr_layers layers = session->layers;
    layers.diagnostics = SR_NEW(session->arena, sr_diagnostics);
    layers.diagnostics->arena = session->arena;
    const sr_compilation *compilation = sr_compile(&layers);
    if (!compilation) {
        return true;
    }
    expander state = {.session = session, .declarations = sr_compile_program(compilation)};
    SR_EACH(short_form, session->short_forms) {
        state.file = file_of_layer(session, short_form->layer);
        const char *rule = write_rule(&state, short_form->word);
        if (!rule) {
            return false;
        }
        state.file->source = sr_source_decode(session->arena, file_name, rule, strlen(rule));
    }
    return true;
}

void sr_short_forms_warn_of_unmatched(const sr_session *session) {
    SR_EACH(short_form, session->short_forms) {
        if (!sr_text_starts(short_form->word, SR_SKIP_PREFIX)) {
            continue;
        }
        const char *glob = short_form->word + strlen(SR_SKIP_PREFIX);
        sr_strings names = {0};
        SR_EACH(view, session->views) {
            sr_strings_append(session->arena, &names, sr_model_view_target_names(session->arena, *view));
        }
        bool any_matches = false;
        SR_EACH(name, names) {
            any_matches |= sr_text_like(*name, glob);
        }
        if (!any_matches) {
            sr_diagnose(session->diagnostics, SR_WARNING, "--skip '%s' matches no target%s", glob,
                        sr_suggest_hint(session->arena, glob, names));
        }
    }
}
