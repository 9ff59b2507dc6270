/* Writing a model file.

   A target takes a few lines, so that people can read, edit and compare the file. cJSON cannot lay it out so:
   it prints either no line ends or one after every member. */
#include "runtime/model/json/model_file.h"
#include "runtime/system/quote.h"

/* An object or a list that is being written. */
typedef struct {
    sr_buffer *out;
    const char *indent; /* Each member starts a line with this. If it is NULL, they stand on one line. */
    char closing_bracket;
    bool has_members;
} container;

static container begin_object(sr_buffer *out, const char *indent) {
    sr_buffer_add_char(out, '{');
    return (container){.out = out, .indent = indent, .closing_bracket = '}'};
}

static container begin_list(sr_buffer *out, const char *indent) {
    sr_buffer_add_char(out, '[');
    return (container){.out = out, .indent = indent, .closing_bracket = ']'};
}

static void end(const container *finished) {
    sr_buffer_add_char(finished->out, finished->closing_bracket);
}

/* Writes what stands before the next value, and returns the buffer for that value. In a list, `key` is
   NULL. */
static sr_buffer *begin_member(container *parent, const char *key) {
    if (parent->has_members) {
        sr_buffer_add_char(parent->out, ',');
    }
    if (parent->indent) {
        sr_buffer_print(parent->out, "\n%s", parent->indent);
    } else if (parent->has_members) {
        sr_buffer_add_char(parent->out, ' ');
    }
    if (key) {
        sr_quote_json(parent->out, key);
        sr_buffer_add(parent->out, ": ");
    }
    parent->has_members = true;
    return parent->out;
}

/* This and the next two functions write a member only if it has a value. */
static void write_text(container *parent, const char *key, const char *text) {
    if (text) {
        sr_quote_json(begin_member(parent, key), text);
    }
}

static void write_texts(container *parent, const char *key, sr_strings texts) {
    if (texts.count > 0) {
        sr_quote_json_list(begin_member(parent, key), texts);
    }
}

static void write_variables(container *parent, const sr_map *variables, const char *indent) {
    if (variables && variables->entries.count > 0) {
        sr_strings names = sr_map_keys(parent->out->arena, variables);
        sr_strings_sort_unique(&names);
        container object = begin_object(begin_member(parent, "variables"), indent);
        SR_EACH(name, names) {
            write_text(&object, *name, sr_map_get(variables, *name));
        }
        end(&object);
    }
}

static void write_listed_names(container *parent, const char *key, sr_listed_names listed) {
    if (listed.is_given) {
        sr_quote_json_list(begin_member(parent, key), listed.names);
    }
}

/* `ids` is what links call each target, by its index. */
static void write_links(container *parent, const sr_links *links, const char *const *ids) {
    sr_strings names = {0};
    SR_EACH(target, links->targets) {
        SR_PUSH(parent->out->arena, names, ids[*target]);
    }
    write_texts(parent, "links", names);
    write_texts(parent, "libraries", links->libraries);
    write_texts(parent, "flags", links->flags);
}

static void write_step(sr_buffer *out, const sr_step *step, bool with_sources) {
    container object = begin_object(out, NULL);
    write_texts(&object, "flags", step->flags);
    write_texts(&object, "inherited_flags", step->inherited_flags);
    if (with_sources) {
        write_texts(&object, "sources", step->sources);
    }
    end(&object);
}

/* Writes the compile groups of one language: an object if there is one, and otherwise a list of them. */
static void write_groups(sr_buffer *out, sr_steps groups, bool lists_files) {
    if (groups.count == 1) {
        write_step(out, &groups.items[0], lists_files);
        return;
    }
    container list = begin_list(out, "          ");
    SR_EACH(group, groups) {
        write_step(begin_member(&list, NULL), group, true);
    }
    end(&list);
}

static void write_steps(container *parent, const sr_target *target, bool lists_files) {
    if (sr_target_is_linked(target)) {
        write_text(parent, "link_language", sr_language_name(target->link.language));
    }
    container steps = begin_object(begin_member(parent, "steps"), "        ");
    sr_steps groups = {0};
    for (size_t first = 0; first < target->compiles.count; first += groups.count) {
        groups = sr_steps_of_language(target->compiles, first);
        const char *language = sr_language_name(target->compiles.items[first].language);
        write_groups(begin_member(&steps, language), groups, lists_files);
    }
    if (sr_target_is_linked(target)) {
        write_step(begin_member(&steps, "link"), &target->link, false);
    }
    end(&steps);
}

static void write_interface(container *parent, const sr_links *links, const char *const *ids) {
    if (links->targets.count > 0 || links->libraries.count > 0 || links->flags.count > 0) {
        container object = begin_object(begin_member(parent, "interface"), NULL);
        write_links(&object, links, ids);
        end(&object);
    }
}

static void write_target(sr_buffer *out, const sr_target *target, const char *id, const char *const *ids,
                         const sr_project *project) {
    container object = begin_object(out, NULL);
    write_text(&object, "name", target->name);
    if (!sr_text_equal(id, target->name)) {
        write_text(&object, "id", id);
    }
    write_text(&object, "type", sr_target_type_name(target->type));
    if (target->imported) {
        sr_buffer_add(begin_member(&object, "imported"), "true");
    }
    write_text(&object, "dir", target->directory);
    if (project->records_external && target->external != sr_target_is_outside(target)) {
        sr_buffer_add(begin_member(&object, "external"), target->external ? "true" : "false");
    }
    if (target->is_tool) {
        sr_buffer_add(begin_member(&object, "tool"), "true");
    }
    /* What names the target shares one line, and each further member has its own. */
    object.indent = "      ";
    write_texts(&object, "aliases", target->aliases);
    write_variables(&object, target->variables, NULL);
    write_links(&object, &target->own, ids);
    write_interface(&object, &target->interface, ids);
    if (project->lists_files) {
        write_texts(&object, "artifacts", target->artifacts);
    }
    write_listed_names(&object, "calls", target->calls);
    write_listed_names(&object, "defines", target->defines);
    write_listed_names(&object, "mentions", target->mentions);
    if (sr_target_is_built(target)) {
        write_steps(&object, target, project->lists_files);
    }
    end(&object);
}

/* Returns what links call each target: its name, or "name#index" for an imported one whose name is taken. */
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
    container compilers = begin_object(begin_member(parent, "compilers"), "    ");
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        const sr_compiler *compiler = &model->compilers[language];
        if (compiler->id || compiler->version || compiler->path) {
            container object = begin_object(begin_member(&compilers, sr_language_name(language)), NULL);
            write_text(&object, "id", compiler->id);
            write_text(&object, "version", compiler->version);
            write_text(&object, "path", compiler->path);
            end(&object);
        }
    }
    end(&compilers);
}

static void write_model(container *object, const sr_model *model, const sr_project *project) {
    write_text(object, "config", model->config);
    write_compilers(object, model);
    write_variables(object, &model->variables, "    ");
    write_texts(object, "warnings", model->warnings);
    const char **ids = choose_ids(object->out->arena, model);
    container targets = begin_list(begin_member(object, "targets"), "    ");
    for (size_t i = 0; i < model->targets.count; i++) {
        write_target(begin_member(&targets, NULL), &model->targets.items[i], ids[i], ids, project);
    }
    end(&targets);
}

static sr_strings list_watched(sr_arena *arena, const sr_project *project) {
    sr_strings watched = {0};
    sr_strings_append(arena, &watched, project->watched);
    if (project->records_external) {
        SR_PUSH(arena, watched, SR_WATCHED_EXTERNAL);
    }
    sr_strings_sort_unique(&watched);
    return watched;
}

void sr_model_write(sr_buffer *out, const sr_project *project) {
    container top = begin_object(out, "  ");
    sr_buffer_print(begin_member(&top, "format"), "%d", SR_MODEL_FORMAT);
    if (project->models.count == 1) {
        write_model(&top, &project->models.items[0], project);
    } else {
        container list = begin_list(begin_member(&top, "configurations"), NULL);
        SR_EACH(model, project->models) {
            container object = begin_object(begin_member(&list, NULL), "  ");
            write_model(&object, model, project);
            end(&object);
        }
        end(&list);
    }
    if (project->imported) {
        sr_quote_json_list(begin_member(&top, "watched"), list_watched(out->arena, project));
        write_texts(&top, "watched_flags", project->watched_flags);
    }
    sr_buffer_add(out, "\n}\n");
}
