#include "lang/bytecode/program.h"

#include <string.h>

sr_constant sr_constant_make(sr_arena *arena, const char *written, bool expand) {
    sr_constant constant = {.written = written};
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        if (expand) {
            constant.in[language] = sr_text_replace(arena, written, "<lang>", sr_language_name(language));
        } else {
            constant.in[language] = written;
        }
    }
    return constant;
}

sr_key *sr_program_add_key(sr_arena *arena, sr_program *program, sr_key_kind kind, const char *name) {
    sr_key *key = SR_NEW(arena, sr_key);
    *key = (sr_key){.kind = kind, .index = program->key_count++, .name = name};
    return key;
}

sr_option *sr_program_add_option(sr_arena *arena, sr_program *program, const char *name,
                                 sr_option_kind kind) {
    sr_option *option = SR_NEW(arena, sr_option);
    option->kind = kind;
    option->key = (sr_key){.kind = SR_KEY_OPTION,
                           .index = program->key_count++,
                           .name = name,
                           .holds_many = kind == SR_OPTION_SET,
                           .has_variants = kind == SR_OPTION_CHOICE};
    if (kind == SR_OPTION_SET) {
        sr_key *additions =
            sr_program_add_key(arena, program, SR_KEY_ADDITION, sr_text_format(arena, "also %s", name));
        additions->holds_many = true;
        additions->adds_to = &option->key;
        option->key.additions = additions;
    }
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
    if (!option) {
        return NULL;
    }
    if (strcmp(name, option->key.name) == 0) {
        *form = SR_FORM_ON;
    } else {
        *form = SR_FORM_OFF;
    }
    return option;
}

bool sr_program_is_link_only(sr_arena *arena, const sr_program *program, const char *argument) {
    size_t name_length = strcspn(argument, "=");
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(program, sr_text_slice(arena, argument, name_length), &form);
    if (!option) {
        return false;
    }
    return option->is_link_only ||
           (argument[name_length] && sr_strings_have(option->link_only_values, argument + name_length + 1));
}

bool sr_program_reads_evidence(const sr_program *program) {
    SR_EACH(query, program->queries) {
        if (sr_reach_is_evidence(query->reach)) {
            return true;
        }
    }
    return sr_program_find_reading(program, SR_BUILTIN_TARGET_BUILT) != NULL;
}

sr_strings sr_program_option_names(sr_arena *arena, const sr_program *program) {
    sr_strings names = sr_map_keys(arena, &program->option_spellings);
    sr_strings_sort_unique(&names);
    return names;
}

void sr_constant_add_spellings(sr_arena *arena, const sr_constant *constant, sr_strings *spellings) {
    bool same_in_all_languages = constant->in[0] == constant->written;
    if (same_in_all_languages) {
        SR_PUSH(arena, *spellings, constant->written);
        return;
    }
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        SR_PUSH(arena, *spellings, constant->in[language]);
    }
}

bool sr_program_reads_source(const sr_program *program) {
    SR_EACH(rule, program->rules) {
        if (rule->outputs_read_source) {
            return true;
        }
    }
    return program->source_tests.count > 0;
}

sr_strings sr_program_variables(sr_arena *arena, const sr_program *program) {
    sr_strings names = {0};
    SR_EACH(instruction, program->code) {
        if (instruction->opcode == SR_OP_VARIABLE || instruction->opcode == SR_OP_BARE_VARIABLE) {
            sr_constant_add_spellings(arena, &program->texts.items[instruction->operand], &names);
        }
    }
    sr_strings_sort_unique(&names);
    return names;
}

static bool is_said(const sr_program *program, uint32_t fact) {
    SR_EACH(instruction, program->code) {
        if (instruction->opcode == SR_OP_ESTABLISH && instruction->operand == fact) {
            return true;
        }
    }
    return false;
}

void sr_program_choose_flow_facts(sr_program *program) {
    SR_EACH(option, program->options) {
        (*option)->flow_fact = (uint32_t)program->facts.count;
        SR_EACH(name, (*option)->flow_facts) {
            uint32_t fact = sr_program_fact(program, *name);
            if (is_said(program, fact)) {
                (*option)->flow_fact = fact;
            }
        }
    }
}

const sr_span *sr_program_find_reading(const sr_program *program, sr_builtin builtin) {
    const sr_span *found = NULL;
    for (size_t address = 0; address < program->code.count; address++) {
        sr_instruction instruction = program->code.items[address];
        if (instruction.opcode != SR_OP_BUILTIN || instruction.operand != builtin) {
            continue;
        }
        found = &program->origins.items[address].span;
        if (!sr_program_is_shipped(program, *found)) {
            break;
        }
    }
    return found;
}

sr_strings sr_program_globs(sr_arena *arena, const sr_program *program, sr_reach reach) {
    sr_strings globs = {0};
    SR_EACH(query, program->queries) {
        if (query->reach == reach) {
            SR_EACH(pattern, query->patterns) {
                sr_constant_add_spellings(arena, pattern, &globs);
            }
        }
        if (reach == SR_REACH_TARGET) {
            SR_EACH(pattern, query->via) {
                sr_constant_add_spellings(arena, pattern, &globs);
            }
        }
    }
    sr_strings_sort_unique(&globs);
    return globs;
}

sr_strings sr_program_target_globs(sr_arena *arena, const sr_program *program) {
    return sr_program_globs(arena, program, SR_REACH_TARGET);
}

sr_strings sr_program_flag_globs(sr_arena *arena, const sr_program *program) {
    return sr_program_globs(arena, program, SR_REACH_FLAG);
}

uint32_t sr_program_fact(const sr_program *program, const char *name) {
    const sr_map_entry *entry = sr_map_find(&program->fact_set, name);
    if (!entry) {
        return (uint32_t)program->facts.count;
    }
    return (uint32_t)(entry - program->fact_set.entries.items);
}

bool sr_program_is_shipped(const sr_program *program, sr_span place) {
    SR_EACH(source, program->shipped_sources) {
        if (*source == place.source) {
            return true;
        }
    }
    return false;
}

const char *sr_rule_describe(sr_arena *arena, const sr_rule *rule) {
    if (!rule->id) {
        return rule->name;
    }
    return sr_text_format(arena, "%s (%s)", rule->id, sr_span_place(arena, rule->span));
}
