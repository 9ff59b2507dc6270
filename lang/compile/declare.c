#include "lang/compile/declare.h"

#include <string.h>

#include "lang/compile/attributes.h"
#include "lang/compile/declare_installation.h"
#include "lang/compile/declare_measurement.h"

/* An option that is declared without `off(...)` is turned off by this value. Stored declarations rely on
   that. */
#define DEFAULT_OFF_VALUE "none"

/* The word that declares each kind of option. */
static const char *const option_kind_names[] = {[SR_OPTION_SWITCH] = "switch",
                                                [SR_OPTION_BARE] = "bare",
                                                [SR_OPTION_CHOICE] = "choice",
                                                [SR_OPTION_SET] = "set"};

/* Returns whether the option is of the kind that the attribute is for, and reports an error if not. */
static bool check_kind(sr_compilation *compilation, const sr_option *option, const sr_attribute *attribute,
                       sr_option_kind kind) {
    if (option->kind != kind) {
        return sr_fail_at(compilation->diagnostics, attribute->name.span, "only a %s can be declared '%s'",
                          option_kind_names[kind], attribute->name.text);
    }
    return true;
}

static bool takes_values(sr_option_kind kind) {
    return kind == SR_OPTION_CHOICE || kind == SR_OPTION_SET;
}

/* Returns whether the option is a choice or a set, as the attribute needs, and reports an error if not. */
static bool check_takes_values(sr_compilation *compilation, const sr_option *option,
                               const sr_attribute *attribute) {
    if (!takes_values(option->kind)) {
        return sr_fail_at(compilation->diagnostics, attribute->name.span,
                          "only a choice or a set can be declared '%s'", attribute->name.text);
    }
    return true;
}

/* Checks an attribute that takes no arguments and is for one kind of option. Returns whether it is right. */
static bool check_plain_attribute(sr_compilation *compilation, const sr_option *option,
                                  const sr_attribute *attribute, sr_option_kind kind) {
    if (!sr_attribute_check_arity(compilation, attribute, SR_NO_ARGUMENTS)) {
        return false;
    }
    return check_kind(compilation, option, attribute, kind);
}

/* Applies `flows_down(FACT, ...)`. */
static void apply_flows_down(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS) &&
        check_kind(compilation, option, attribute, SR_OPTION_CHOICE)) {
        option->flow_facts = sr_attribute_arguments(compilation, attribute);
    }
}

/* Applies `records("TEXT", "VALUES: TEXT", ...)`. */
static void apply_records(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (!sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS)) {
        return;
    }
    sr_strings entries = sr_attribute_arguments(compilation, attribute);
    SR_EACH(entry, entries) {
        sr_record record = {.text = *entry};
        const char *colon = strstr(*entry, ": ");
        if (colon && takes_values(option->kind)) {
            record.values = sr_text_slice(compilation->arena, *entry, (size_t)(colon - *entry));
            record.text = colon + strlen(": ");
        }
        SR_PUSH(compilation->arena, option->records, record);
    }
}

/* Applies `path`. */
static void apply_path(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (check_takes_values(compilation, option, attribute)) {
        option->value_is_path = sr_attribute_check_arity(compilation, attribute, SR_NO_ARGUMENTS);
    }
}

/* Applies `link_only` or `link_only(VALUE, ...)`. */
static void apply_link_only(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (attribute->arguments.count == 0) {
        option->is_link_only = true;
    } else if (check_takes_values(compilation, option, attribute)) {
        sr_strings_append(compilation->arena, &option->link_only_values,
                          sr_attribute_arguments(compilation, attribute));
    }
}

/* Applies `off(VALUE)`. */
static void apply_off(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (!check_takes_values(compilation, option, attribute)) {
        return;
    }
    const char *value = sr_attribute_only_argument(compilation, attribute);
    if (!value) {
        return;
    }
    if (!sr_map_find(&option->value_set, value)) {
        sr_fail_at(compilation->diagnostics, attribute->arguments.items[0]->span,
                   "'%s' is not among the values that are listed for '%s'", value, option->key.name);
        return;
    }
    option->key.off_value = value;
}

static void apply_optional(sr_compilation *compilation, sr_option *option, const sr_attribute *attribute) {
    if (option->kind != SR_OPTION_CHOICE && option->kind != SR_OPTION_SWITCH) {
        sr_fail_at(compilation->diagnostics, attribute->name.span,
                   "only a choice or a switch can be declared 'optional'");
        return;
    }
    option->value_optional = sr_attribute_check_arity(compilation, attribute, SR_NO_ARGUMENTS);
}

/* Applies one of the attributes that follow an option's kind. */
static void apply_option_attribute(sr_compilation *compilation, sr_option *option,
                                   const sr_attribute *attribute) {
    if (sr_attribute_is_named(attribute, "default_on")) {
        option->on_by_default = check_plain_attribute(compilation, option, attribute, SR_OPTION_SWITCH);
    } else if (sr_attribute_is_named(attribute, "changes_code")) {
        option->changes_code = check_plain_attribute(compilation, option, attribute, SR_OPTION_SWITCH);
    } else if (sr_attribute_is_named(attribute, "optional")) {
        apply_optional(compilation, option, attribute);
    } else if (sr_attribute_is_named(attribute, "binds_shared")) {
        option->binds_shared = check_plain_attribute(compilation, option, attribute, SR_OPTION_CHOICE);
    } else if (sr_attribute_is_named(attribute, "records")) {
        apply_records(compilation, option, attribute);
    } else if (sr_attribute_is_named(attribute, "flows_down")) {
        apply_flows_down(compilation, option, attribute);
    } else if (sr_attribute_is_named(attribute, "path")) {
        apply_path(compilation, option, attribute);
    } else if (sr_attribute_is_named(attribute, "link_only")) {
        apply_link_only(compilation, option, attribute);
    } else if (sr_attribute_is_named(attribute, "off")) {
        apply_off(compilation, option, attribute);
    } else {
        sr_attribute_report_unknown(
            compilation, attribute->name,
            "default_on, changes_code, optional, binds_shared, records, flows_down, path, off, link_only");
    }
}

/* Returns the option of that name, and adds it if it is new. If the name is taken by an option of another
   kind, or is the "--noname" of a switch, it reports that and returns NULL. */
static sr_option *obtain_option(sr_compilation *compilation, sr_lexeme name, sr_option_kind kind) {
    sr_program *program = &compilation->program;
    sr_form form = SR_FORM_ON;
    const sr_option *earlier = sr_program_option(program, name.text, &form);
    if (!earlier) {
        sr_option *option = sr_program_add_option(compilation->arena, program, name.text, kind);
        option->key.off_value = DEFAULT_OFF_VALUE;
        return option;
    }
    if (earlier->kind != kind || form != SR_FORM_ON) {
        sr_fail_at(compilation->diagnostics, name.span, "'%s' is already declared as a %s", earlier->key.name,
                   option_kind_names[earlier->kind]);
        return NULL;
    }
    return sr_map_get(&program->option_spellings, name.text);
}

/* Stores the kind of option that the attribute names. If it names none, reports that and returns false. */
static bool read_option_kind(sr_compilation *compilation, const sr_attribute *attribute,
                             sr_option_kind *kind) {
    for (sr_option_kind candidate = 0; candidate < SR_COUNT(option_kind_names); candidate++) {
        if (sr_attribute_is_named(attribute, option_kind_names[candidate])) {
            *kind = candidate;
            return true;
        }
    }
    sr_attribute_report_unknown(compilation, attribute->name, "switch, bare, choice, set");
    return false;
}

/* Carries out `declare option --name KIND(VALUE, ...) ATTRIBUTE...`. To the parser, the kind is the first
   attribute. */
static void declare_option(sr_compilation *compilation, const sr_statement *statement) {
    const char *name = statement->name.text;
    if (!sr_text_starts(name, "--") || strchr(name, '=') || statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "write 'declare option --name', and then switch, bare, choice or set");
        return;
    }
    const sr_attribute *first = &statement->attributes.items[0];
    sr_option_kind kind = SR_OPTION_SWITCH;
    if (!read_option_kind(compilation, first, &kind)) {
        return;
    }
    sr_option *option = obtain_option(compilation, statement->name, kind);
    if (!option) {
        return;
    }
    if (takes_values(kind)) {
        sr_attribute_add_arguments(compilation, first, &option->values, &option->value_set);
    } else {
        sr_attribute_check_arity(compilation, first, SR_NO_ARGUMENTS);
    }
    for (size_t i = 1; i < statement->attributes.count; i++) {
        apply_option_attribute(compilation, option, &statement->attributes.items[i]);
    }
}

/* Carries out `declare component NAME ATTRIBUTE...`. Its `line` attributes replace those of earlier
   declarations, so that a site can follow a summary that has changed. The other attributes add to them. */
static void declare_component(sr_compilation *compilation, const sr_statement *statement) {
    sr_components *components = &compilation->program.components;
    sr_component *component = sr_components_enter(compilation->arena, components, statement->name.text);
    bool replaced_lines = false;
    SR_EACH(attribute, statement->attributes) {
        if (sr_attribute_is_named(attribute, "line")) {
            if (!replaced_lines) {
                component->lines.count = 0;
                replaced_lines = true;
            }
            SR_PUSH(compilation->arena, component->lines, sr_attribute_arguments(compilation, attribute));
        } else if (sr_attribute_is_named(attribute, "compiler")) {
            sr_attribute_add_arguments(compilation, attribute, &component->compilers,
                                       &component->compiler_set);
        } else if (sr_attribute_is_named(attribute, "alias")) {
            sr_strings aliases = sr_attribute_arguments(compilation, attribute);
            SR_EACH(alias, aliases) {
                sr_components_add_alias(compilation->arena, components, component, *alias);
            }
        } else {
            sr_attribute_report_unknown(compilation, attribute->name, "line, compiler, alias");
            continue;
        }
        sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS);
    }
    if (statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "say which summary lines show '%s', with line(\"PATTERN\")", component->name);
    }
}

/* Adds the attribute's arguments to a table, as globs that stand for the declared name. */
static void add_globs(sr_compilation *compilation, const sr_statement *statement,
                      const sr_attribute *attribute, sr_glob_table *table) {
    sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS);
    sr_strings globs = sr_attribute_arguments(compilation, attribute);
    SR_EACH(glob, globs) {
        SR_PUSH(compilation->arena, *table, (sr_glob_row){.glob = *glob, .meaning = statement->name.text});
    }
}

/* Applies `version(GLOB, VERSION)`. */
static void add_version(sr_compilation *compilation, const sr_statement *statement,
                        const sr_attribute *attribute) {
    sr_strings texts = sr_attribute_arguments(compilation, attribute);
    if (texts.count != 2) {
        sr_fail_at(compilation->diagnostics, attribute->name.span,
                   "'version' takes a glob for the version that is given, and the other that it counts as");
        return;
    }
    sr_glob_row row = {.glob =
                           sr_text_format(compilation->arena, "%s %s", statement->name.text, texts.items[0]),
                       .meaning = texts.items[1]};
    SR_PUSH(compilation->arena, compilation->program.compiler_tables.versions_by_release, row);
}

/* Carries out `declare compiler ID banner(GLOB, ...) family(GLOB, ...) version(GLOB, VERSION)`. */
static void declare_compiler(sr_compilation *compilation, const sr_statement *statement) {
    sr_compiler_tables *tables = &compilation->program.compiler_tables;
    SR_EACH(attribute, statement->attributes) {
        if (sr_attribute_is_named(attribute, "banner")) {
            add_globs(compilation, statement, attribute, &tables->ids_by_banner);
        } else if (sr_attribute_is_named(attribute, "family")) {
            add_globs(compilation, statement, attribute, &tables->families_by_id);
        } else if (sr_attribute_is_named(attribute, "version")) {
            add_version(compilation, statement, attribute);
        } else {
            sr_attribute_report_unknown(compilation, attribute->name, "banner, family, version");
        }
    }
    if (statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "say how to recognise '%s', with banner(\"GLOB\") or family(\"GLOB\")",
                   statement->name.text);
    }
}

/* Carries out `declare language NAME driver(GLOB, ...)`. */
static void declare_language(sr_compilation *compilation, const sr_statement *statement) {
    sr_compiler_tables *tables = &compilation->program.compiler_tables;
    SR_EACH(attribute, statement->attributes) {
        if (sr_attribute_is_named(attribute, "driver")) {
            add_globs(compilation, statement, attribute, &tables->languages_by_driver);
        } else {
            sr_attribute_report_unknown(compilation, attribute->name, "driver");
        }
    }
    if (statement->attributes.count == 0) {
        sr_fail_at(compilation->diagnostics, statement->name.span,
                   "say what the compilers of '%s' are called, with driver(\"GLOB\")", statement->name.text);
    }
}

/* Carries out `declare evidence SUBJECT ATTRIBUTE(TEXT, ...)`. Each subject has one attribute. */
static void declare_evidence(sr_compilation *compilation, const sr_statement *statement) {
    sr_evidence_tables *tables = &compilation->program.evidence_tables;
    const char *subject = statement->name.text;
    const char *expected = "ignore";
    sr_strings *table = NULL;
    if (strcmp(subject, "symbols") == 0) {
        table = &tables->ignored_symbols;
    } else if (strcmp(subject, "libraries") == 0) {
        table = &tables->ignored_libraries;
    } else if (strcmp(subject, "modules") == 0) {
        table = &tables->loader_facts;
        expected = "loaded_by";
    } else {
        sr_attribute_report_unknown(compilation, statement->name, "symbols, libraries, modules");
        return;
    }
    if (statement->attributes.count != 1 ||
        !sr_attribute_is_named(&statement->attributes.items[0], expected)) {
        sr_fail_at(compilation->diagnostics, statement->name.span, "write 'declare evidence %s %s(...)'",
                   subject, expected);
        return;
    }
    const sr_attribute *attribute = &statement->attributes.items[0];
    sr_attribute_check_arity(compilation, attribute, SR_SOME_ARGUMENTS);
    sr_strings_append(compilation->arena, table, sr_attribute_arguments(compilation, attribute));
}

static void add_known_variable(sr_compilation *compilation, const char *name) {
    sr_constant constant = sr_constant_make(compilation->arena, name, true);
    sr_constant_add_spellings(compilation->arena, &constant, &compilation->program.known_variables);
}

/* Carries out `declare variable NAME...`. To the parser, the names after the first are attributes. */
static void declare_variables(sr_compilation *compilation, const sr_statement *statement) {
    add_known_variable(compilation, statement->name.text);
    SR_EACH(attribute, statement->attributes) {
        sr_attribute_check_arity(compilation, attribute, SR_NO_ARGUMENTS);
        add_known_variable(compilation, attribute->name.text);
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
        } else if (strcmp(statement->category.text, "compiler") == 0) {
            declare_compiler(compilation, statement);
        } else if (strcmp(statement->category.text, "language") == 0) {
            declare_language(compilation, statement);
        } else if (strcmp(statement->category.text, "evidence") == 0) {
            declare_evidence(compilation, statement);
        } else if (strcmp(statement->category.text, "installation") == 0) {
            sr_declare_installation(compilation, unit, statement);
        } else if (strcmp(statement->category.text, "symptom") == 0) {
            sr_declare_symptom(compilation, statement);
        } else if (strcmp(statement->category.text, "preload") == 0) {
            sr_declare_preload(compilation, statement);
        } else {
            sr_attribute_report_unknown(
                compilation, statement->category,
                "option, component, variable, compiler, language, evidence, installation, symptom, preload");
        }
    }
}
