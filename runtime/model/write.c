/* From a project to a model file, one target to a few lines, so that people can read and edit it. */
#include "runtime/model/file.h"
#include "runtime/system/quote.h"

/* An object or a list that is being written. Its members stand on one line, or each on its own. */
typedef struct {
    sr_buffer *out;
    const char *indent; /* NULL for one line. */
    bool started;
} container;

static container begin(sr_buffer *out, char bracket, const char *indent) {
    sr_buffer_add_char(out, bracket);
    return (container){out, indent, false};
}

/* `key` is NULL in a list. */
static sr_buffer *next(container *parent, const char *key) {
    sr_buffer_add(parent->out, !parent->started ? "" : parent->indent ? "," : ", ");
    if (parent->indent) {
        sr_buffer_print(parent->out, "\n%s", parent->indent);
    }
    if (key) {
        sr_quote_json(parent->out, key);
        sr_buffer_add(parent->out, ": ");
    }
    parent->started = true;
    return parent->out;
}

static void write_text(container *parent, const char *key, const char *text) {
    if (text) {
        sr_quote_json(next(parent, key), text);
    }
}

static void write_texts(container *parent, const char *key, sr_strings texts) {
    if (texts.count > 0) {
        sr_quote_json_list(next(parent, key), texts);
    }
}

static void write_variables(container *parent, const sr_map *variables, const char *indent) {
    if (variables && variables->entries.count > 0) {
        sr_strings names = sr_map_keys(parent->out->arena, variables);
        sr_strings_sort(&names);
        container object = begin(next(parent, "variables"), '{', indent);
        SR_EACH(name, names) {
            write_text(&object, *name, sr_map_get(variables, *name));
        }
        sr_buffer_add_char(parent->out, '}');
    }
}

static void write_links(container *parent, const sr_links *links, const char *const *ids) {
    sr_strings names = {0};
    SR_EACH(target, links->targets) {
        SR_PUSH(parent->out->arena, names, ids[*target]);
    }
    write_texts(parent, "links", names);
    write_texts(parent, "libraries", links->libraries);
    write_texts(parent, "flags", links->flags);
}

static void write_step(container *parent, const char *key, const sr_step *step) {
    container object = begin(next(parent, key), '{', NULL);
    write_texts(&object, "flags", step->flags);
    write_texts(&object, "inherited_flags", step->inherited_flags);
    sr_buffer_add_char(parent->out, '}');
}

static void write_steps(container *parent, const sr_target *target) {
    write_text(parent, "link_language",
               sr_target_is_linked(target) ? sr_language_name(target->link.language) : NULL);
    container steps = begin(next(parent, "steps"), '{', "        ");
    SR_EACH(step, target->compiles) {
        write_step(&steps, sr_language_name(step->language), step);
    }
    if (sr_target_is_linked(target)) {
        write_step(&steps, "link", &target->link);
    }
    sr_buffer_add_char(parent->out, '}');
}

static void write_target(sr_buffer *out, const sr_target *target, const char *id, const char *const *ids) {
    container object = begin(out, '{', NULL);
    write_text(&object, "name", target->name);
    write_text(&object, "id", id == target->name ? NULL : id);
    write_text(&object, "type", sr_target_type_name(target->type));
    if (target->imported) {
        sr_buffer_add(next(&object, "imported"), "true");
    }
    write_text(&object, "dir", target->directory);
    object.indent = "      ";
    write_texts(&object, "aliases", target->aliases);
    write_variables(&object, target->variables, NULL);
    write_links(&object, &target->own, ids);
    if (target->interface.targets.count + target->interface.libraries.count + target->interface.flags.count >
        0) {
        container interface = begin(next(&object, "interface"), '{', NULL);
        write_links(&interface, &target->interface, ids);
        sr_buffer_add_char(out, '}');
    }
    if (sr_target_is_built(target)) {
        write_steps(&object, target);
    }
    sr_buffer_add_char(out, '}');
}

/* What links call each target: its name, or for an imported one whose name is taken, "name#index". */
static const char **choose_ids(sr_arena *arena, const sr_model *model) {
    const char **ids = SR_NEW_ARRAY(arena, const char *, model->targets.count);
    sr_map taken = {0};
    SR_EACH(target, model->targets) {
        if (!target->imported) {
            sr_map_mark(arena, &taken, target->name);
        }
    }
    for (size_t i = 0; i < model->targets.count; i++) {
        const sr_target *target = &model->targets.items[i];
        ids[i] = target->name;
        while (target->imported && !sr_map_mark(arena, &taken, ids[i])) {
            ids[i] = sr_text_format(arena, "%s#%zu", ids[i], i);
        }
    }
    return ids;
}

static void write_compilers(container *parent, const sr_model *model) {
    container compilers = begin(next(parent, "compilers"), '{', "    ");
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const sr_compiler *compiler = &model->compilers[language];
        if (compiler->id || compiler->version || compiler->path) {
            container object = begin(next(&compilers, sr_language_name(language)), '{', NULL);
            write_text(&object, "id", compiler->id);
            write_text(&object, "version", compiler->version);
            write_text(&object, "path", compiler->path);
            sr_buffer_add_char(parent->out, '}');
        }
    }
    sr_buffer_add_char(parent->out, '}');
}

static void write_model(container *object, const sr_model *model) {
    write_text(object, "config", model->config);
    write_compilers(object, model);
    write_variables(object, &model->variables, "    ");
    write_texts(object, "warnings", model->warnings);
    const char **ids = choose_ids(object->out->arena, model);
    container targets = begin(next(object, "targets"), '[', "    ");
    for (size_t i = 0; i < model->targets.count; i++) {
        write_target(next(&targets, NULL), &model->targets.items[i], ids[i], ids);
    }
    sr_buffer_add_char(object->out, ']');
}

void sr_model_write(sr_buffer *out, const sr_project *project) {
    container top = begin(out, '{', "  ");
    sr_buffer_print(next(&top, "format"), "%d", SR_MODEL_FORMAT);
    if (project->models.count == 1) {
        write_model(&top, &project->models.items[0]);
    } else {
        container list = begin(next(&top, "configurations"), '[', NULL);
        SR_EACH(model, project->models) {
            container object = begin(next(&list, NULL), '{', "  ");
            write_model(&object, model);
            sr_buffer_add_char(out, '}');
        }
        sr_buffer_add_char(out, ']');
    }
    if (project->imported) {
        sr_quote_json_list(next(&top, "watched"), project->watched);
        write_texts(&top, "watched_flags", project->watched_flags);
    }
    sr_buffer_add(out, "\n}\n");
}
