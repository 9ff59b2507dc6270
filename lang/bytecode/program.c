#include "lang/bytecode/program.h"

#include <string.h>

sr_constant sr_constant_make(sr_arena *arena, const char *written, bool expand) {
    sr_constant constant = {.written = written};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        constant.in[language] =
            expand ? sr_text_replace(arena, written, "<lang>", sr_language_name(language)) : written;
    }
    return constant;
}

sr_option *sr_program_add_option(sr_arena *arena, sr_program *program, const char *name,
                                 sr_option_kind kind) {
    sr_option *option = SR_NEW(arena, sr_option);
    option->kind = kind;
    option->key = (sr_key){.kind = SR_KEY_OPTION,
                           .index = program->key_count++,
                           .name = name,
                           .off_value = "none",
                           .holds_many = kind == SR_OPTION_SET,
                           .has_variants = kind == SR_OPTION_CHOICE};
    SR_PUSH(arena, program->options, option);
    sr_map_set(arena, &program->option_spellings, name, option);
    if (kind == SR_OPTION_SWITCH) {
        /* An earlier option that is itself called "--noname" keeps that spelling. */
        sr_map_entry *off = sr_map_enter(arena, &program->option_spellings, sr_option_off(arena, option));
        if (!off->value) {
            off->value = option;
        }
    }
    return option;
}

const sr_option *sr_program_option(const sr_program *program, const char *name, sr_form *form) {
    const sr_option *option = sr_map_get(&program->option_spellings, name);
    if (option) {
        *form = strcmp(name, option->key.name) == 0 ? SR_FORM_ON : SR_FORM_OFF;
    }
    return option;
}

sr_strings sr_program_option_names(sr_arena *arena, const sr_program *program) {
    sr_strings names = sr_map_keys(arena, &program->option_spellings);
    sr_strings_sort(&names);
    return names;
}

static void add_spellings(sr_arena *arena, sr_strings *names, const sr_constant *constant) {
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        if (language == 0 || constant->in[language] != constant->written) {
            SR_PUSH(arena, *names, constant->in[language]);
        }
    }
}

sr_strings sr_program_variables(sr_arena *arena, const sr_program *program) {
    sr_strings names = {0};
    SR_EACH(instruction, program->code) {
        if (instruction->opcode == SR_OP_VARIABLE || instruction->opcode == SR_OP_BARE_VARIABLE) {
            add_spellings(arena, &names, &program->texts.items[instruction->operand]);
        }
    }
    sr_strings_sort(&names);
    return names;
}

static sr_strings globs_for(sr_arena *arena, const sr_program *program, sr_reach reach) {
    sr_strings globs = {0};
    SR_EACH(query, program->queries) {
        for (size_t i = 0; query->reach == reach && i < query->patterns.count; i++) {
            add_spellings(arena, &globs, &query->patterns.items[i]);
        }
        for (size_t i = 0; reach == SR_REACH_TARGET && i < query->via.count; i++) {
            add_spellings(arena, &globs, &query->via.items[i]);
        }
    }
    sr_strings_sort(&globs);
    return globs;
}

sr_strings sr_program_target_globs(sr_arena *arena, const sr_program *program) {
    return globs_for(arena, program, SR_REACH_TARGET);
}

sr_strings sr_program_flag_globs(sr_arena *arena, const sr_program *program) {
    return globs_for(arena, program, SR_REACH_FLAG);
}

uint32_t sr_program_fact(const sr_program *program, const char *name) {
    const sr_map_entry *entry = sr_map_find(&program->fact_set, name);
    if (!entry) {
        return (uint32_t)program->facts.count;
    }
    return (uint32_t)(entry - program->fact_set.entries.items);
}

const char *sr_rule_describe(sr_arena *arena, const sr_rule *rule) {
    return rule->id ? sr_text_format(arena, "%s (%s)", rule->id, sr_span_place(arena, rule->span))
                    : rule->name;
}
