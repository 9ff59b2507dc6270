#include "runtime/report/condition_text.h"

#include <string.h>

#include "lang/support/suggest.h"

/* Longer tests and values are cut, so that an explanation stays short enough to read. */
enum { LONGEST_TEST = 70, LONGEST_VALUE = 120 };

/* Returns the test as it was written, on one line, and without a long list of patterns. */
static const char *quote_test(sr_arena *arena, sr_span place, sr_language language) {
    sr_strings words = sr_text_split(arena, sr_span_text(arena, place), " \t\n");
    const char *text = sr_text_replace(arena, sr_strings_join(arena, words, " "), "( ", "(");
    text = sr_text_replace(arena, text, "<lang>", sr_language_name(language));
    if (strlen(text) <= LONGEST_TEST) {
        return text;
    }
    /* A parenthesis after a quote may be part of a string, and then it starts no list. */
    size_t before_list = strcspn(text, "(");
    if (before_list < LONGEST_TEST && !memchr(text, '"', before_list)) {
        return sr_text_format(arena, "%.*s(...)", (int)before_list, text);
    }
    return sr_text_format(arena, "%.*s...", LONGEST_TEST, text);
}

/* Returns the name that an unset variable may be a misspelling of, or NULL. */
static const char *suggest_variable(const sr_explainer *explainer, const char *name) {
    if (sr_strings_find(explainer->program->known_variables, name)) {
        return NULL;
    }
    const char *nearest = sr_suggest_nearest(name, explainer->set_variables);
    if (!nearest) {
        nearest = sr_suggest_nearest(name, explainer->program->known_variables);
    }
    /* The name itself is nearest if only other directories set the variable. */
    if (sr_text_equal(nearest, name)) {
        return NULL;
    }
    return nearest;
}

static const char *describe_unset(const sr_explainer *explainer, const sr_reading *reading) {
    if (reading->is_variable) {
        const char *meant = suggest_variable(explainer, reading->name);
        if (meant) {
            return sr_text_format(explainer->arena, "%s is unset (did you mean %s?)", reading->name, meant);
        }
    }
    return sr_text_format(explainer->arena, "%s is unset", reading->name);
}

/* Returns the target whose directory gave the value, or SR_NO_VERTEX if it is the same in all directories. */
static uint32_t find_holder(const sr_explainer *explainer, const sr_step_state *step,
                            const sr_traced_test *test, const sr_reading *reading) {
    if (!reading->is_variable) {
        return SR_NO_VERTEX;
    }
    const sr_variable *variable =
        sr_model_view_variable(explainer->evaluation->view, reading->name_index, test->language, test->place);
    if (!variable->holder) {
        return SR_NO_VERTEX;
    }
    return variable->holder[step->target];
}

/* Returns `NAME = "value"`, and where the value comes from if that is not the target's own directory. */
static const char *describe_reading(const sr_explainer *explainer, const sr_step_state *step,
                                    const sr_traced_test *test, const sr_reading *reading) {
    if (!reading->value) {
        return describe_unset(explainer, reading);
    }
    sr_buffer text = {.arena = explainer->arena};
    if (strlen(reading->value) > LONGEST_VALUE) {
        sr_buffer_print(&text, "%s = \"%.*s...\"", reading->name, LONGEST_VALUE, reading->value);
    } else {
        sr_buffer_print(&text, "%s = \"%s\"", reading->name, reading->value);
    }
    uint32_t holder = find_holder(explainer, step, test, reading);
    if (sr_map_find(&explainer->evaluation->view->request->definitions, reading->name)) {
        sr_buffer_add(&text, " by -D");
    } else if (holder != SR_NO_VERTEX && holder != step->target) {
        sr_buffer_print(&text, " in the directory of %s",
                        sr_evaluation_target_name(explainer->evaluation, holder));
    }
    return sr_buffer_text(&text);
}

/* Returns an entry as it is written, and for that of a named list also where it was added. */
static const char *describe_entry(sr_arena *arena, const sr_list_entry *entry) {
    const char *text = sr_span_text(arena, entry->span);
    if (strlen(text) > LONGEST_VALUE) {
        text = sr_text_format(arena, "%.*s...", LONGEST_VALUE, text);
    }
    if (!entry->list) {
        return text;
    }
    return sr_text_format(arena, "%s of %s (%s)", text, entry->list, sr_span_place(arena, entry->span));
}

/* Returns `found`, followed by the pattern of that index if it comes from a named list. Other patterns can be
   read in the test itself. */
static const char *add_entry(sr_arena *arena, const char *found, const char *verb, sr_list_entries entries,
                             size_t index) {
    if (index >= entries.count || !entries.items[index].list) {
        return found;
    }
    return sr_text_format(arena, "%s, %s by %s", found, verb, describe_entry(arena, &entries.items[index]));
}

/* Returns the flag for which a `direct flag` test holds. */
static const char *describe_direct_flag(sr_arena *arena, const sr_query *query, const sr_step *step,
                                        sr_strings globs) {
    const char *flag = sr_reach_step_flag(step, globs);
    size_t index = 0;
    while (!sr_text_like(flag, globs.items[index])) {
        index++;
    }
    return add_entry(arena, flag, "matched", query->pattern_entries, index);
}

/* Returns where a `calls`, `defines` or `mentions` test found its name, or why it is unknown, or NULL. */
static const char *describe_evidence(sr_explainer *explainer, const sr_step_state *step,
                                     const sr_traced_test *test) {
    uint32_t query = test->instruction.operand;
    sr_evidence_question *question =
        sr_model_view_question(explainer->evaluation->view, query, test->language);
    if (!test->is_unknown && !test->result) {
        return NULL;
    }
    sr_witness witness = sr_evidence_find_witness(explainer->arena, question, step->target, step->searched);
    if (test->is_unknown) {
        return witness.text;
    }
    return add_entry(explainer->arena, witness.text, "matched",
                     explainer->program->queries.items[query].pattern_entries, witness.glob);
}

/* Returns what a `link`, `library` or `flag` test found, or NULL if there is nothing to show. For a false
   one, that is a path that its `except via` ruled out. */
static const char *describe_reach(sr_explainer *explainer, const sr_step_state *step,
                                  const sr_traced_test *test) {
    sr_arena *arena = explainer->arena;
    sr_model_view *view = explainer->evaluation->view;
    const sr_query *query = &explainer->program->queries.items[test->instruction.operand];
    const sr_search *search = sr_model_view_search(view, test->instruction.operand, test->language);
    if (sr_reach_is_evidence(search->reach)) {
        return describe_evidence(explainer, step, test);
    }
    if (search->direct && search->reach == SR_REACH_FLAG) {
        if (!test->result) {
            return NULL;
        }
        return describe_direct_flag(arena, query, step->in_model, search->globs);
    }
    if (!sr_explainer_may_search(explainer)) {
        return NULL;
    }
    if (test->result) {
        sr_reach_way way = sr_reach_find_way(arena, &view->reach_index, search, step->target);
        if (!way.text) {
            return NULL;
        }
        return add_entry(arena, way.text, "matched", query->pattern_entries, way.glob);
    }
    sr_reach_way way = sr_reach_find_excluded_way(arena, &view->reach_index, search, step->target);
    if (!way.text) {
        return NULL;
    }
    return add_entry(arena, sr_text_format(arena, "only by such paths as %s", way.text), "excluded",
                     query->via_entries, way.via);
}

const char *sr_condition_text_describe(sr_explainer *explainer, const sr_step_state *step,
                                       const sr_traced_test *test) {
    sr_arena *arena = explainer->arena;
    sr_opcode opcode = test->instruction.opcode;
    sr_strings details = {0};
    /* A comparison with a list reads its left side once for each entry. */
    sr_map described = {0};
    SR_EACH(reading, test->readings) {
        if (sr_map_mark(arena, &described, reading->name)) {
            SR_PUSH(arena, details, describe_reading(explainer, step, test, reading));
        }
    }
    if (test->entry && test->result) {
        SR_PUSH(arena, details, sr_text_format(arena, "matched by %s", describe_entry(arena, test->entry)));
    }
    if (opcode == SR_OP_REACHES) {
        const char *found = describe_reach(explainer, step, test);
        if (found) {
            SR_PUSH(arena, details, found);
        }
    }
    /* For a test of one name, as in `UNIX` or `defined X`, the value says it all. */
    if (details.count == 1 && (opcode == SR_OP_IS_TRUE || opcode == SR_OP_IS_SET)) {
        return details.items[0];
    }
    sr_buffer text = {.arena = arena};
    sr_buffer_add(&text, quote_test(arena, *test->place, test->language));
    if (test->is_unknown) {
        sr_buffer_add(&text, " is unknown");
    } else if (!test->result) {
        sr_buffer_add(&text, " is false");
    }
    /* Inside `any lang`, a list may hide which language a test was about. */
    if (test->language != step->in_model->language && !strstr(sr_span_text(arena, *test->place), "<lang>")) {
        sr_buffer_print(&text, " for %s", sr_language_name(test->language));
    }
    if (details.count > 0) {
        sr_buffer_print(&text, ": %s", sr_strings_join(arena, details, ", "));
    }
    return sr_buffer_text(&text);
}
