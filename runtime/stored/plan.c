/* A step's words in the table each start with a tag, as in "argument --user". Score-P runs the step if it has
   the word "scorep". */
#include "runtime/stored/plan.h"

#include <string.h>

#include "runtime/stored/bounds.h"
#include "runtime/stored/folder.h"

static const char instrumented_word[] = "scorep";
static const char argument_tag[] = "argument ";
static const char path_tag[] = "path ";
static const char flag_tag[] = "flag ";
static const char earlier_tag[] = "earlier ";
static const char *const earlier_words[] = {
    [SR_EARLIER_EQUIVALENT] = "equivalent", [SR_EARLIER_FALLBACK] = "fallback"};
static const char file_tag[] = "file ";
static const char variable_tag[] = "setenv ";

/* A program's key is this, followed by "CONFIGURATION/TARGET". Its first word is its type. */
static const char programs_key[] = "program/";

bool sr_stored_plan_is_for(sr_arena *arena, sr_table plan, const char *build) {
    return sr_bounds_is_same_folder(arena, sr_table_word(arena, plan, SR_PLAN_KEY_BUILD), build);
}

bool sr_stored_plan_is_current(sr_arena *arena, sr_table plan, const char *build) {
    return sr_stored_plan_is_for(arena, plan, build) &&
           sr_text_equal(
               sr_table_word(arena, plan, SR_PLAN_KEY_FINGERPRINT),
               sr_stored_fingerprint(arena, build, sr_table_words(arena, plan, SR_PLAN_KEY_INPUTS)));
}

static const char *format_key(sr_arena *arena, sr_step_key key) {
    sr_buffer text = {.arena = arena};
    sr_buffer_print(&text, SR_PLAN_KEY_STEPS "%s", key.configuration);
    if (key.target) {
        sr_buffer_print(&text, "/%s/%s", key.target, key.kind);
    }
    if (key.source) {
        sr_buffer_print(&text, "/%s", key.source);
    }
    return sr_buffer_text(&text);
}

/* Returns the text up to the next "/", and moves `*rest` behind that, or to NULL if there is none. */
static const char *take_part(char **rest) {
    const char *part = strsep(rest, "/");
    return part ? part : "";
}

sr_step_key sr_step_key_parse(sr_arena *arena, const char *text) {
    char *rest = sr_text_copy(arena, text);
    sr_step_key key = {0};
    take_part(&rest);
    key.configuration = take_part(&rest);
    key.target = take_part(&rest);
    key.kind = take_part(&rest);
    key.source = rest;
    return key;
}

static void add_tagged(sr_arena *arena, sr_strings *words, const char *tag, sr_strings values) {
    SR_EACH(value, values) {
        SR_PUSH(arena, *words, sr_text_format(arena, "%s%s", tag, *value));
    }
}

static sr_strings words_of(sr_arena *arena, const sr_stored_step *step) {
    sr_strings words = {0};
    if (step->instrumented) {
        SR_PUSH(arena, words, instrumented_word);
    }
    add_tagged(arena, &words, argument_tag, step->arguments);
    add_tagged(arena, &words, path_tag, step->path_arguments);
    add_tagged(arena, &words, flag_tag, step->flags);
    return words;
}

void sr_stored_step_add(sr_table_draft *plan, sr_step_key key, const sr_stored_step *step) {
    sr_strings words = words_of(plan->arena, step);
    if (step->earlier != SR_EARLIER_NONE) {
        SR_PUSH(plan->arena, words, earlier_words[step->earlier]);
        add_tagged(plan->arena, &words, earlier_tag, step->earlier_arguments);
    }
    sr_table_add(plan, format_key(plan->arena, key), words);
}

static sr_strings take_tagged(sr_arena *arena, sr_strings words, const char *tag) {
    sr_strings values = {0};
    SR_EACH(word, words) {
        if (sr_text_starts(*word, tag)) {
            SR_PUSH(arena, values, *word + strlen(tag));
        }
    }
    return values;
}

void sr_stored_program_add(sr_table_draft *plan, const sr_stored_program *program) {
    sr_arena *arena = plan->arena;
    sr_strings words = {0};
    SR_PUSH(arena, words, program->type);
    add_tagged(arena, &words, file_tag, program->files);
    add_tagged(arena, &words, variable_tag, program->environment);
    sr_table_add(
        plan, sr_text_format(arena, "%s%s/%s", programs_key, program->configuration, program->target), words);
}

sr_stored_programs sr_stored_programs_read(sr_arena *arena, sr_table plan) {
    sr_stored_programs programs = {0};
    sr_strings keys = sr_table_keys(arena, plan, programs_key);
    SR_EACH(text, keys) {
        sr_step_key key = sr_step_key_parse(arena, *text);
        sr_strings words = sr_table_words(arena, plan, *text);
        if (words.count > 0) {
            SR_PUSH(arena, programs,
                    (sr_stored_program){.configuration = key.configuration,
                                        .target = key.target,
                                        .type = words.items[0],
                                        .files = take_tagged(arena, words, file_tag),
                                        .environment = take_tagged(arena, words, variable_tag)});
        }
    }
    return programs;
}

static bool find_words(sr_arena *arena, sr_table plan, sr_step_key key, sr_strings *words) {
    if (key.source && sr_table_find(arena, plan, format_key(arena, key), words)) {
        return true;
    }
    key.source = NULL;
    if (sr_table_find(arena, plan, format_key(arena, key), words)) {
        return true;
    }
    key.target = NULL;
    return sr_table_find(arena, plan, format_key(arena, key), words);
}

bool sr_stored_step_find(sr_arena *arena, sr_table plan, sr_step_key key, sr_stored_step *step) {
    *step = (sr_stored_step){0};
    sr_strings words;
    if (!find_words(arena, plan, key, &words)) {
        return false;
    }
    if (!sr_strings_have(words, instrumented_word)) {
        return true;
    }
    step->instrumented = true;
    step->scorep_program = sr_table_word(arena, plan, SR_PLAN_KEY_SCOREP_PROGRAM);
    step->scorep_version = sr_table_word(arena, plan, SR_PLAN_KEY_SCOREP_VERSION);
    step->arguments = take_tagged(arena, words, argument_tag);
    step->path_arguments = take_tagged(arena, words, path_tag);
    step->flags = take_tagged(arena, words, flag_tag);
    step->earlier_arguments = take_tagged(arena, words, earlier_tag);
    if (sr_strings_have(words, earlier_words[SR_EARLIER_EQUIVALENT])) {
        step->earlier = SR_EARLIER_EQUIVALENT;
    } else if (sr_strings_have(words, earlier_words[SR_EARLIER_FALLBACK])) {
        step->earlier = SR_EARLIER_FALLBACK;
    }
    return step->scorep_program && step->scorep_version;
}

sr_strings sr_stored_step_files(sr_arena *arena, const sr_stored_step *step) {
    sr_strings arguments = {0};
    sr_strings_append(arena, &arguments, step->arguments);
    sr_strings_append(arena, &arguments, step->path_arguments);
    sr_strings files = {0};
    SR_EACH(argument, arguments) {
        const char *equals = strchr(*argument, '=');
        if (equals && equals[1] == '/') {
            SR_PUSH(arena, files, equals + 1);
        }
    }
    return files;
}

const char *sr_stored_step_identity(sr_arena *arena, const sr_stored_step *step, sr_map *file_hashes) {
    if (!step->instrumented) {
        return "plain";
    }
    sr_stored_step as_compiled = *step;
    if (step->earlier == SR_EARLIER_EQUIVALENT) {
        as_compiled.arguments = step->earlier_arguments;
    }
    sr_strings parts = words_of(arena, &as_compiled);
    SR_PUSH(arena, parts, step->scorep_program);
    SR_PUSH(arena, parts, step->scorep_version);
    sr_strings files = sr_stored_step_files(arena, step);
    SR_EACH(file, files) {
        if (!sr_map_find(file_hashes, *file)) {
            sr_map_set(arena, file_hashes, *file, sr_stored_hash_file(arena, *file));
        }
        SR_PUSH(arena, parts, sr_map_get(file_hashes, *file));
    }
    return sr_stored_hash(arena, sr_strings_join(arena, parts, "\n"));
}
