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

const sr_option *sr_program_option(const sr_program *program, const char *name, sr_form *form) {
    SR_EACH(option, program->options) {
        bool off = (*option)->kind == SR_OPTION_SWITCH && sr_text_starts(name, "--no") &&
                   strcmp(name + 4, (*option)->name + 2) == 0;
        if (off || strcmp(name, (*option)->name) == 0) {
            *form = off ? SR_FORM_OFF : SR_FORM_ON;
            return *option;
        }
    }
    return NULL;
}

sr_strings sr_program_option_names(sr_arena *arena, const sr_program *program) {
    sr_strings names = {0};
    SR_EACH(option, program->options) {
        SR_PUSH(arena, names, (*option)->name);
        if ((*option)->kind == SR_OPTION_SWITCH) {
            SR_PUSH(arena, names, sr_option_off(arena, *option));
        }
    }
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
    uint32_t fact = 0;
    while (fact < program->facts.count && strcmp(program->facts.items[fact], name) != 0) {
        fact++;
    }
    return fact;
}

const char *sr_rule_describe(sr_arena *arena, const sr_rule *rule) {
    return rule->id ? sr_text_format(arena, "%s (%s)", rule->id, sr_span_place(arena, rule->span))
                    : rule->name;
}
