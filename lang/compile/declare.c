/* `declare option`, `declare component` and `declare variable`. Declaring a name again adds to it. */
#include <string.h>

#include "lang/base/suggest.h"
#include "lang/compile/compiler.h"

static const char *const option_kinds[] = {[SR_OPTION_SWITCH] = "switch",
                                           [SR_OPTION_BARE] = "bare",
                                           [SR_OPTION_CHOICE] = "choice",
                                           [SR_OPTION_SET] = "set"};

static void refuse_word(sr_compilation *compilation, sr_word word, const char *known) {
    sr_strings names = sr_text_split(compilation->arena, known, ", ");
    sr_fail_at(compilation->diagnostics, word.span, "expected one of %s, found '%s'%s", known, word.text,
               sr_suggest_hint(compilation->arena, word.text, names));
}

static bool is_named(const sr_attribute *attribute, const char *name) {
    return strcmp(attribute->name.text, name) == 0;
}

/* Adds to `texts` those of the attribute's arguments that are not yet keys of `seen`. */
static void add_arguments(sr_compilation *compilation, const sr_attribute *attribute, sr_strings *texts,
                          sr_map *seen) {
    SR_EACH(argument, attribute->arguments) {
        const char *text = sr_operand_literal(*argument);
        if (!text) {
            sr_fail_at(compilation->diagnostics, (*argument)->span, "a declaration cannot hold '${...}'");
        } else if (sr_map_mark(compilation->arena, seen, text)) {
            SR_PUSH(compilation->arena, *texts, text);
        }
    }
}

static sr_strings read_arguments(sr_compilation *compilation, const sr_attribute *attribute) {
    sr_strings texts = {0};
    sr_map seen = {0};
    add_arguments(compilation, attribute, &texts, &seen);
    return texts;
}

static bool has_arguments(sr_compilation *compilation, const sr_attribute *attribute, size_t least,
                          size_t most) {
    return (attribute->arguments.count >= least && attribute->arguments.count <= most) ||
           sr_fail_at(compilation->diagnostics, attribute->name.span, "'%s' takes %s in parentheses",
                      attribute->name.text,
                      most == 0   ? "nothing"
                      : most == 1 ? "one name"
                                  : "one or more texts");
}

static bool suits(sr_compilation *compilation, const sr_option *option, const sr_attribute *attribute,
                  sr_option_kind kind) {
    return option->kind == kind ||
           sr_fail_at(compilation->diagnostics, attribute->name.span, "only a %s can be declared '%s'",
                      option_kinds[kind], attribute->name.text);
}

/* Whether an attribute that takes no arguments is written without any, on an option of its kind. */
static bool is_valid_mark(sr_compilation *compilation, const sr_option *option, const sr_attribute *attribute,
                          sr_option_kind kind) {
    return has_arguments(compilation, attribute, 0, 0) && suits(compilation, option, attribute, kind);
}

static void describe_flow(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (has_arguments(compilation, attribute, 1, 1) &&
        suits(compilation, option, attribute, SR_OPTION_CHOICE)) {
        sr_strings facts = read_arguments(compilation, attribute);
        option->flows_for = facts.count ? facts.items[0] : NULL;
    }
}

static void describe_path(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (option->kind != SR_OPTION_CHOICE && option->kind != SR_OPTION_SET) {
        sr_fail_at(compilation->diagnostics, attribute->name.span,
                   "only a choice or a set can be declared 'path'");
    } else {
        option->value_is_path = has_arguments(compilation, attribute, 0, 0);
    }
}

static void describe_option(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (is_named(attribute, "default_on")) {
        option->on_by_default = is_valid_mark(compilation, option, attribute, SR_OPTION_SWITCH);
    } else if (is_named(attribute, "changes_code")) {
        option->changes_code = is_valid_mark(compilation, option, attribute, SR_OPTION_SWITCH);
    } else if (is_named(attribute, "optional")) {
        option->value_optional = is_valid_mark(compilation, option, attribute, SR_OPTION_CHOICE);
    } else if (is_named(attribute, "binds_shared")) {
        option->binds_shared = is_valid_mark(compilation, option, attribute, SR_OPTION_CHOICE);
    } else if (is_named(attribute, "flows_down")) {
        describe_flow(compilation, option, attribute);
    } else if (is_named(attribute, "path")) {
        describe_path(compilation, option, attribute);
    } else {
        refuse_word(compilation, attribute->name,
                    "default_on, changes_code, optional, binds_shared, flows_down, path");
    }
}

static sr_option *enter_option(sr_compilation *compilation, sr_word name, sr_option_kind kind) {
    sr_program *program = &compilation->program;
    sr_form form = SR_FORM_ON;
    const sr_option *old = sr_program_option(program, name.text, &form);
    if (old && (old->kind != kind || form != SR_FORM_ON)) {
        sr_fail_at(compilation->diagnostics, name.span, "'%s' is already declared as a %s", old->key.name,
                   option_kinds[old->kind]);
        return NULL;
    }
    if (old) {
        return program->options.items[old->key.index];
    }
    return sr_program_add_option(compilation->arena, program, name.text, kind);
}

static void declare_option(sr_compilation *compilation, const sr_statement *statement) {
    if (!sr_text_starts(statement->name.text, "--") || strchr(statement->name.text, '=') ||
        statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "write 'declare option --name', and then switch, bare, choice or set");
        return;
    }
    const sr_attribute *first = &statement->attributes.items[0];
    sr_option_kind kind = 0;
    while (kind < SR_COUNT(option_kinds) && !is_named(first, option_kinds[kind])) {
        kind++;
    }
    if (kind == SR_COUNT(option_kinds)) {
        refuse_word(compilation, first->name, "switch, bare, choice, set");
        return;
    }
    sr_option *option = enter_option(compilation, statement->name, kind);
    if (option && has_arguments(compilation, first, 0, kind >= SR_OPTION_CHOICE ? SIZE_MAX : 0)) {
        add_arguments(compilation, first, &option->values, &option->value_set);
    }
    for (size_t i = 1; option && i < statement->attributes.count; i++) {
        describe_option(compilation, option, &statement->attributes.items[i]);
    }
}

/* New `line` attributes replace the old ones, so that a site can follow a summary that has changed. */
static void declare_component(sr_compilation *compilation, const sr_statement *statement) {
    sr_components *components = &compilation->program.components;
    sr_component *component = sr_components_enter(compilation->arena, components, statement->name.text);
    bool has_lines = false;
    SR_EACH(attribute, statement->attributes) {
        if (is_named(attribute, "line")) {
            component->lines.count = has_lines ? component->lines.count : 0;
            has_lines = true;
            SR_PUSH(compilation->arena, component->lines, read_arguments(compilation, attribute));
        } else if (is_named(attribute, "compiler")) {
            add_arguments(compilation, attribute, &component->compilers, &component->compiler_set);
        } else if (is_named(attribute, "alias")) {
            sr_strings aliases = read_arguments(compilation, attribute);
            SR_EACH(alias, aliases) {
                sr_components_add_alias(compilation->arena, components, component, *alias);
            }
        } else {
            refuse_word(compilation, attribute->name, "line, compiler, alias");
            continue;
        }
        has_arguments(compilation, attribute, 1, SIZE_MAX);
    }
    if (statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "say which summary lines show '%s', with line(\"PATTERN\")", component->name);
    }
}

static void know_variable(sr_compilation *compilation, const char *name) {
    sr_constant spellings = sr_constant_make(compilation->arena, name, true);
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        SR_PUSH(compilation->arena, compilation->program.known_variables, spellings.in[language]);
    }
}

static void declare_variables(sr_compilation *compilation, const sr_statement *statement) {
    know_variable(compilation, statement->name.text);
    SR_EACH(attribute, statement->attributes) {
        has_arguments(compilation, attribute, 0, 0);
        know_variable(compilation, attribute->name.text);
    }
}

void sr_declare_unit(sr_compilation *compilation, const sr_unit *unit) {
    SR_EACH(statement, unit->tree->statements) {
        if (statement->kind != SR_STATEMENT_DECLARE) {
            continue;
        }
        if (strcmp(statement->category.text, "option") == 0) {
            declare_option(compilation, statement);
        } else if (strcmp(statement->category.text, "component") == 0) {
            declare_component(compilation, statement);
        } else if (strcmp(statement->category.text, "variable") == 0) {
            declare_variables(compilation, statement);
        } else {
            refuse_word(compilation, statement->category, "option, component, variable");
        }
    }
}
