#include "lang/compile/output_settings.h"

#include "lang/compile/option_use.h"

const sr_operand *sr_output_value(const sr_output *output) {
    if (output->option) {
        return output->option->value;
    }
    return output->text;
}

static void check_also(sr_compilation *compilation, const sr_option_use *use) {
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(&compilation->program, use->name, &form);
    if (option && option->kind != SR_OPTION_SET) {
        sr_fail_at(compilation->diagnostics, use->span,
                   "'also' adds to an option that takes many values, and '%s' is none; leave 'also' out",
                   use->name);
        return;
    }
    if (sr_option_use_check(compilation, use, true) && option && use->value && option->key.off_value &&
        sr_text_equal(sr_operand_literal(use->value), option->key.off_value)) {
        sr_fail_at(compilation->diagnostics, use->span, "%s",
                   sr_key_refuses(compilation->arena, option->key.additions, option->key.off_value));
    }
}

static void check_flag(sr_compilation *compilation, const sr_operand *flag) {
    const char *literal = sr_operand_literal(flag);
    if (literal && !*literal) {
        sr_fail_at(compilation->diagnostics, flag->span, "a flag cannot be empty");
    }
}

/* The name must be one that a shell can export. */
static void check_variable(sr_compilation *compilation, sr_lexeme name) {
    if (sr_text_like(name.text, "[0-9]*") || sr_text_like(name.text, "*[!A-Za-z0-9_]*")) {
        sr_fail_at(compilation->diagnostics, name.span,
                   "the name of an environment variable has only letters, digits and '_', and starts with no "
                   "digit");
    }
}

void sr_output_check_setting(sr_compilation *compilation, const sr_output *output) {
    if (output->kind == SR_OUTPUT_ALSO) {
        check_also(compilation, output->option);
    } else if (output->option) {
        sr_option_use_check(compilation, output->option, output->kind == SR_OUTPUT_ARGUMENT);
    } else if (output->kind == SR_OUTPUT_FLAG) {
        check_flag(compilation, output->text);
    } else {
        check_variable(compilation, output->variable);
    }
}

static sr_setting make_argument(sr_compilation *compilation, const sr_output *output) {
    sr_setting setting = sr_option_use_resolve(compilation, output->option, output->kind == SR_OUTPUT_DROP);
    if (output->kind == SR_OUTPUT_ALSO && setting.key && setting.key->additions) {
        setting.key = setting.key->additions;
    }
    return setting;
}

static const sr_key *key_of_variable(sr_compilation *compilation, const char *variable) {
    sr_arena *arena = compilation->arena;
    sr_map_entry *entry = sr_map_enter(arena, &compilation->program.environment_keys,
                                       sr_text_format(arena, SR_SETENV_PREFIX "%s", variable));
    if (!entry->value) {
        entry->value = sr_program_add_key(arena, &compilation->program, SR_KEY_ENVIRONMENT, entry->key);
    }
    return entry->value;
}

sr_setting sr_output_make_setting(sr_compilation *compilation, const sr_output *output) {
    sr_arena *arena = compilation->arena;
    if (output->option) {
        return make_argument(compilation, output);
    }
    if (output->kind == SR_OUTPUT_FLAG) {
        const sr_key *key = sr_program_add_key(arena, &compilation->program, SR_KEY_FLAG, "flag");
        return sr_setting_make(arena, key, SR_FORM_VALUE, sr_operand_literal(output->text));
    }
    const sr_key *key = key_of_variable(compilation, output->variable.text);
    if (output->kind == SR_OUTPUT_DROP_SETENV) {
        return sr_setting_make(arena, key, SR_FORM_DROP, NULL);
    }
    return sr_setting_make(arena, key, SR_FORM_VALUE, sr_operand_literal(output->text));
}
