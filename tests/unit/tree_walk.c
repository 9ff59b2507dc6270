#include "tests/unit/tree_walk.h"

#include <fnmatch.h>
#include <regex.h>
#include <string.h>

#include "lang/domain/value.h"

static const char *expand(const tree_walk *walk, const char *name) {
    if (walk->any_language) {
        return sr_text_replace(walk->arena, name, "<lang>", walk->any_language);
    }
    return sr_text_replace(walk->arena, name, "<lang>", sr_language_name(walk->step->language));
}

/* Returns the operands with the entries of each list in place of its name. */
static sr_operands entries_of(const tree_walk *walk, sr_operands operands) {
    sr_operands entries = {0};
    SR_EACH(operand, operands) {
        const char *name = sr_operand_shared_name(*operand);
        if (!name) {
            SR_PUSH(walk->arena, entries, *operand);
            continue;
        }
        SR_EACH(statement, walk->tree->statements) {
            if (statement->kind == SR_STATEMENT_LIST && sr_text_equal(statement->name.text, name)) {
                sr_operands inner = entries_of(walk, statement->patterns);
                SR_EACH(entry, inner) {
                    SR_PUSH(walk->arena, entries, *entry);
                }
            }
        }
    }
    return entries;
}

static bool any_matches(const tree_walk *walk, sr_operands patterns, const char *text) {
    sr_operands globs = entries_of(walk, patterns);
    SR_EACH(glob, globs) {
        if (fnmatch(expand(walk, sr_operand_literal(*glob)), text, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_called(const tree_walk *walk, sr_operands globs, const sr_target *target) {
    bool called = any_matches(walk, globs, target->name);
    SR_EACH(alias, target->aliases) {
        called |= any_matches(walk, globs, *alias);
    }
    return called;
}

static void follow(const tree_walk *walk, const sr_links *links, sr_operands via, bool *reached) {
    SR_EACH(index, links->targets) {
        const sr_target *target = &walk->model->targets.items[*index];
        if (!reached[*index] && !is_called(walk, via, target)) {
            reached[*index] = true;
            follow(walk, &target->own, via, reached);
            follow(walk, &target->interface, via, reached);
        }
    }
}

static const bool *reached_targets(const tree_walk *walk, sr_operands via) {
    bool *reached = SR_NEW_ARRAY(walk->arena, bool, walk->model->targets.count);
    follow(walk, &walk->model->targets.items[walk->target].own, via, reached);
    return reached;
}

static bool lists(const tree_walk *walk, const sr_condition *test, sr_strings texts) {
    bool found = false;
    SR_EACH(text, texts) {
        found |= any_matches(walk, test->patterns,
                             test->reach == SR_REACH_LIBRARY ? sr_library_name(walk->arena, *text) : *text);
    }
    return found;
}

static bool names(const tree_walk *walk, const sr_condition *test, const sr_links *links) {
    bool found = test->reach != SR_REACH_TARGET &&
                 lists(walk, test, test->reach == SR_REACH_FLAG ? links->flags : links->libraries);
    SR_EACH(index, links->targets) {
        const sr_target *target = &walk->model->targets.items[*index];
        found |= test->reach == SR_REACH_TARGET && is_called(walk, test->patterns, target) &&
                 !is_called(walk, test->via, target);
    }
    return found;
}

static bool reaches(const tree_walk *walk, const sr_condition *test) {
    if (test->direct && test->reach == SR_REACH_FLAG) {
        return lists(walk, test, walk->step->flags);
    }
    bool found = names(walk, test, &walk->model->targets.items[walk->target].own);
    const bool *reached = reached_targets(walk, test->via);
    for (size_t i = 0; !test->direct && i < walk->model->targets.count; i++) {
        const sr_target *target = &walk->model->targets.items[i];
        found |= reached[i] && (names(walk, test, &target->own) || names(walk, test, &target->interface));
    }
    return found;
}

static const char *saying(const tree_walk *walk, size_t target, const char *fact) {
    return sr_text_format(walk->arena, "%zu %s", target, fact);
}

static bool uses(const tree_walk *walk, const char *fact) {
    const bool *reached = reached_targets(walk, (sr_operands){0});
    bool found = false;
    for (size_t i = 0; i < walk->model->targets.count; i++) {
        found |= (reached[i] || i == walk->target) && sr_map_find(&walk->said, saying(walk, i, fact));
    }
    return found;
}

static const char *variable(const tree_walk *walk, const char *name) {
    const sr_map *own = walk->model->targets.items[walk->target].variables;
    const char *value = own ? sr_map_get(own, name) : NULL;
    value = value ? value : sr_map_get(&walk->model->variables, name);
    const bool *reached = reached_targets(walk, (sr_operands){0});
    for (size_t i = 0; !value && i < walk->model->targets.count; i++) {
        const sr_map *theirs = walk->model->targets.items[i].variables;
        value = reached[i] && theirs ? sr_map_get(theirs, name) : NULL;
    }
    return value;
}

static const char *named_value(const tree_walk *walk, const char *name) {
    const sr_target *target = &walk->model->targets.items[walk->target];
    const char *const builtins[][2] = {{"lang", sr_language_name(walk->step->language)},
                                       {"step", walk->step == &target->link ? "link" : "compile"},
                                       {"target.name", target->name},
                                       {"target.dir", target->directory},
                                       {"target.external", target->external ? "1" : "0"},
                                       {"target.type", sr_target_type_name(target->type)}};
    for (size_t i = 0; i < SR_COUNT(builtins); i++) {
        if (strcmp(name, builtins[i][0]) == 0) {
            return builtins[i][1];
        }
    }
    return variable(walk, expand(walk, name));
}

static const char *value_of(const tree_walk *walk, const sr_operand *operand) {
    if (sr_operand_name(operand)) {
        return named_value(walk, sr_operand_name(operand));
    }
    sr_buffer text = {.arena = walk->arena};
    SR_EACH(piece, operand->pieces) {
        const char *part = piece->is_name ? named_value(walk, piece->word.text) : piece->word.text;
        sr_buffer_add(&text, part ? part : "");
    }
    return sr_buffer_text(&text);
}

static bool matches(const char *text, const char *expression) {
    regex_t regex;
    int options = REG_EXTENDED;
    if (sr_text_starts(expression, "(?i)")) {
        options |= REG_ICASE;
        expression += strlen("(?i)");
    }
    if (regcomp(&regex, expression, options) != 0) {
        return false;
    }
    bool found = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

/* Returns a relative path with a slash before and after each part, as "/a/b/" for "./a/b". */
static const char *enclose_parts(const tree_walk *walk, const char *path) {
    const char *enclosed = sr_text_format(walk->arena, "/%s/", path);
    return sr_text_replace(walk->arena, sr_text_replace(walk->arena, enclosed, "/./", "/"), "//", "/");
}

static bool is_under(const tree_walk *walk, const char *path, const char *folder) {
    path = enclose_parts(walk, path);
    folder = enclose_parts(walk, folder);
    return sr_text_starts(path, folder) && !sr_text_starts(path + strlen(folder), "../");
}

static bool compares(const tree_walk *walk, const sr_condition *test, const char *right) {
    const char *left = value_of(walk, test->left);
    if (!left || !right) {
        return test->comparison == SR_UNEQUAL;
    }
    int order = sr_value_compare_versions(left, right);
    const bool results[] = {[SR_EQUAL] = strcmp(left, right) == 0,
                            [SR_UNEQUAL] = strcmp(left, right) != 0,
                            [SR_LESS] = 0 > order,
                            [SR_LESS_EQUAL] = 0 >= order,
                            [SR_GREATER] = order > 0,
                            [SR_GREATER_EQUAL] = order >= 0,
                            [SR_LIKE] = fnmatch(right, left, 0) == 0,
                            [SR_MATCHES] = test->comparison == SR_MATCHES && matches(left, right),
                            [SR_IN] = sr_value_in_list(left, right),
                            [SR_UNDER] = is_under(walk, left, right)};
    return results[test->comparison];
}

static bool compares_with_any(const tree_walk *walk, const sr_condition *test) {
    sr_operands entries = entries_of(walk, test->patterns);
    SR_EACH(entry, entries) {
        const char *right = value_of(walk, *entry);
        if (right && compares(walk, test, expand(walk, right))) {
            return true;
        }
    }
    return false;
}

/* With this order, `and` is the least of its parts, `or` the greatest, and `not` turns it round. */
typedef enum { NO, UNKNOWN, YES } truth;

static truth truth_of(bool holds) {
    return holds ? YES : NO;
}

static truth is_listed(const tree_walk *walk, const sr_condition *test, sr_listed_names listed) {
    if (!listed.is_given) {
        return UNKNOWN;
    }
    return truth_of(lists(walk, test, listed.names));
}

static truth has_evidence(const tree_walk *walk, const sr_condition *test) {
    const sr_target *asked = &walk->model->targets.items[walk->target];
    if (test->reach == SR_REACH_DEFINITION) {
        return is_listed(walk, test, asked->defines);
    }
    if (test->reach == SR_REACH_MENTION) {
        return is_listed(walk, test, asked->mentions);
    }
    truth found = is_listed(walk, test, asked->calls);
    if (test->direct || found == UNKNOWN) {
        return found;
    }
    const bool *reached = reached_targets(walk, (sr_operands){0});
    for (size_t i = 0; i < walk->model->targets.count; i++) {
        const sr_target *target = &walk->model->targets.items[i];
        bool counts = reached[i] && (target->calls.is_given || sr_target_is_built(target));
        if (counts && is_listed(walk, test, target->calls) > found) {
            found = is_listed(walk, test, target->calls);
        }
    }
    return found;
}

static truth judge(tree_walk *walk, const sr_condition *condition);

static truth judge_for_any_language(const tree_walk *walk, const sr_condition *condition) {
    tree_walk inside = *walk;
    truth greatest = NO;
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        inside.any_language = sr_language_name(language);
        truth part = judge(&inside, condition);
        greatest = part > greatest ? part : greatest;
    }
    return greatest;
}

static truth is_true(tree_walk *walk, const sr_operand *operand) {
    SR_EACH(statement, walk->tree->statements) {
        if (statement->kind == SR_STATEMENT_LET &&
            sr_text_equal(statement->name.text, sr_operand_name(operand))) {
            return judge(walk, statement->condition);
        }
    }
    return truth_of(sr_value_is_true(value_of(walk, operand)));
}

static truth judge(tree_walk *walk, const sr_condition *condition) {
    truth least = YES;
    truth greatest = NO;
    SR_EACH(child, condition->children) {
        truth part = judge(walk, *child);
        least = part < least ? part : least;
        greatest = part > greatest ? part : greatest;
    }
    switch (condition->kind) {
    case SR_CONDITION_NOT: return YES - least;
    case SR_CONDITION_AND: return least;
    case SR_CONDITION_OR: return greatest;
    case SR_CONDITION_TRUE: return is_true(walk, condition->left);
    case SR_CONDITION_DEFINED: return truth_of(value_of(walk, condition->left) != NULL);
    case SR_CONDITION_COMPARE: return truth_of(compares(walk, condition, value_of(walk, condition->right)));
    case SR_CONDITION_COMPARE_ANY: return truth_of(compares_with_any(walk, condition));
    case SR_CONDITION_ANY_LANGUAGE: return judge_for_any_language(walk, condition->children.items[0]);
    case SR_CONDITION_REACHES:
        if (sr_reach_is_evidence(condition->reach)) {
            return has_evidence(walk, condition);
        }
        return truth_of(reaches(walk, condition));
    case SR_CONDITION_USES: return truth_of(uses(walk, sr_operand_name(condition->left)));
    default: return truth_of(condition->kind == SR_CONDITION_ALWAYS);
    }
}

bool tree_walk_holds(tree_walk *walk, const sr_condition *condition) {
    return judge(walk, condition) == YES;
}

static bool step_says(tree_walk *walk, const sr_step *step, const char *fact) {
    bool says = false;
    walk->step = step;
    SR_EACH(statement, walk->tree->statements) {
        SR_EACH(output, statement->outputs) {
            says |= output->kind == SR_OUTPUT_USES && sr_text_equal(sr_operand_name(output->text), fact) &&
                    tree_walk_holds(walk, statement->condition);
        }
    }
    return says;
}

void tree_walk_establish(tree_walk *walk, const char *fact) {
    for (bool changed = true; changed;) {
        changed = false;
        for (walk->target = 0; walk->target < walk->model->targets.count; walk->target++) {
            const sr_target *target = &walk->model->targets.items[walk->target];
            bool says = sr_target_is_linked(target) && step_says(walk, &target->link, fact);
            SR_EACH(step, target->compiles) {
                says |= step_says(walk, step, fact);
            }
            changed |= says && sr_map_mark(walk->arena, &walk->said, saying(walk, walk->target, fact));
        }
    }
}
