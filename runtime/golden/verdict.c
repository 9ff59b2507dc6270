#include "runtime/golden/verdict.h"

#include <string.h>

#include "lang/support/suggest.h"

/* A failure shows at most this many of the things that speak against the check. */
enum { MOST_FINDINGS = 5 };

/* The state of judging one check. */
typedef struct {
    sr_arena *arena;
    const sr_check *check;
    const sr_case_answer *answer;
    const sr_program *program;
    size_t step_count;   /* How many steps the check has been about so far. */
    sr_strings findings; /* Each says in one line what speaks against the check. */
} judge;

/* Some commands of a target that have the same answer, whether or not Score-P runs them. */
typedef struct {
    const char *label; /* It reads like "app compile CXX". */
    bool is_link;
    const sr_planned_step *planned; /* It is NULL if Score-P does not run them. */
} judged_step;

typedef SR_VECTOR(judged_step) judged_steps;

static void add_finding(judge *state, const char *format, ...) SR_PRINTF(2, 3);
static void add_finding(judge *state, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *finding = sr_text_vformat(state->arena, format, arguments);
    va_end(arguments);
    SR_PUSH(state->arena, state->findings, finding);
}

/* A name may hold characters that mean something in a glob, so it also stands for itself. */
static bool is_like(const char *text, const char *glob) {
    return sr_text_equal(text, glob) || sr_text_like(text, glob);
}

static const char *find_like(sr_strings texts, const char *glob) {
    SR_EACH(text, texts) {
        if (is_like(*text, glob)) {
            return *text;
        }
    }
    return NULL;
}

/* Adds a compile step, if the check selects it. */
static void add_compile(judge *state, const sr_target *target, sr_language language, sr_strings sources,
                        const sr_planned_step *planned, judged_steps *steps) {
    const sr_step_selector *selector = &state->check->steps;
    if (selector->kind == SR_LINK_STEP || (selector->is_for_one_language && selector->language != language)) {
        return;
    }
    const char *label =
        sr_text_format(state->arena, "%s compile %s", target->name, sr_language_name(language));
    if (selector->source) {
        const char *source = find_like(sources, selector->source);
        if (!source) {
            return;
        }
        label = sr_text_format(state->arena, "%s for %s", label, source);
    } else if (sources.count > 0 && (!planned || planned->shares_language)) {
        label = sr_text_format(state->arena, "%s for %s", label, sources.items[0]);
    }
    SR_PUSH(state->arena, *steps, (judged_step){.label = label, .planned = planned});
}

static bool selects_link(const sr_check *check) {
    /* Score-P links even a skipped program if a library under it is instrumented. */
    if (check->topic == SR_CHECK_INSTRUMENTED) {
        return check->steps.kind == SR_LINK_STEP;
    }
    return check->steps.kind != SR_COMPILE_STEPS;
}

static judged_steps select_steps(judge *state, const sr_planned_target *planned) {
    const sr_target *target = planned->target;
    judged_steps steps = {0};
    if (selects_link(state->check) && sr_target_is_linked(target)) {
        const char *label = sr_text_format(state->arena, "%s link", target->name);
        SR_PUSH(state->arena, steps,
                (judged_step){.label = label, .is_link = true, .planned = planned->link});
    }
    if (state->check->topic == SR_CHECK_VARIABLES) {
        return steps;
    }
    SR_EACH(step, planned->compiles) {
        add_compile(state, target, step->language, step->sources, step, &steps);
    }
    SR_EACH(step, planned->skipped) {
        add_compile(state, target, step->language, step->sources, NULL, &steps);
    }
    if (planned->compiles.count == 0) {
        SR_EACH(group, target->compiles) {
            add_compile(state, target, group->language, group->sources, NULL, &steps);
        }
    }
    return steps;
}

/* Returns the step's arguments, flags, variables or components, whichever the check is about. */
static sr_strings words_of(const judge *state, const judged_step *step) {
    if (!step->planned) {
        return (sr_strings){0};
    }
    switch (state->check->topic) {
    case SR_CHECK_ARGUMENTS: return step->planned->arguments;
    case SR_CHECK_FLAGS: return step->planned->flags;
    case SR_CHECK_VARIABLES: return step->planned->environment;
    default: return step->planned->components;
    }
}

/* Returns whether one of the `present` names is an alias of the component, or the other way round. The
   members of a family share a declaration, but are different components. */
static bool has_other_spelling(const sr_components *declared, sr_strings present, const char *name) {
    const sr_component *component = sr_components_find(declared, name);
    if (!component || sr_text_ends(component->name, "*")) {
        return false;
    }
    SR_EACH(other, present) {
        if (sr_components_find(declared, *other) == component) {
            return true;
        }
    }
    return false;
}

/* Returns whether the check's word stands for one of the `present` ones. As in an `arg` test, a name alone
   stands for all its values, and a value for its variants. */
static bool is_present(const judge *state, sr_strings present, const char *word) {
    sr_check_topic topic = state->check->topic;
    if (find_like(present, word)) {
        return true;
    }
    if (!strchr(word, '=') && (topic == SR_CHECK_ARGUMENTS || topic == SR_CHECK_VARIABLES)) {
        return find_like(present, sr_text_format(state->arena, "%s=*", word)) != NULL;
    }
    if (topic == SR_CHECK_ARGUMENTS) {
        return find_like(present, sr_text_format(state->arena, "%s:*", word)) != NULL;
    }
    if (topic == SR_CHECK_COMPONENTS) {
        return has_other_spelling(&state->program->components, present, word);
    }
    return false;
}

static bool words_are_as_checked(const judge *state, sr_strings present) {
    SR_EACH(word, state->check->words) {
        if (is_present(state, present, *word) == state->check->denies) {
            return false;
        }
    }
    return true;
}

static const char *list_or_nothing(const judge *state, sr_strings words) {
    if (words.count == 0) {
        return "none";
    }
    return sr_strings_join(state->arena, words, " ");
}

static void judge_step(judge *state, const judged_step *step) {
    bool holds = false;
    if (state->check->topic == SR_CHECK_INSTRUMENTED) {
        holds = (step->planned == NULL) == state->check->denies;
    } else {
        holds = words_are_as_checked(state, words_of(state, step));
    }
    if (holds) {
        return;
    }
    if (!step->planned) {
        add_finding(state, "%s is not instrumented", step->label);
    } else if (state->check->topic == SR_CHECK_INSTRUMENTED) {
        add_finding(state, "%s is instrumented", step->label);
    } else {
        add_finding(state, "%s has %s", step->label, list_or_nothing(state, words_of(state, step)));
    }
}

/* A target needs what any of its steps does. */
static void judge_components(judge *state, const sr_target *target, judged_steps steps) {
    sr_strings components = {0};
    SR_EACH(step, steps) {
        sr_strings_append(state->arena, &components, words_of(state, step));
    }
    sr_strings_sort_unique(&components);
    if (steps.count > 0 && !words_are_as_checked(state, components)) {
        add_finding(state, "%s needs %s", target->name, list_or_nothing(state, components));
    }
}

/* Judges the messages about one target, or all messages if that is NULL. */
static void judge_messages(judge *state, const char *target) {
    const char *text = state->check->words.items[0];
    SR_VECTOR(const sr_diagnostic *) others = {0};
    SR_EACH(message, state->answer->messages.list) {
        if (target && !sr_text_equal(message->target, target)) {
            continue;
        }
        if (!strstr(message->message, text) && !sr_text_equal(message->rule, text)) {
            SR_PUSH(state->arena, others, message);
            continue;
        }
        if (state->check->denies) {
            add_finding(state, "there is the %s: %s", sr_severity_name(message->severity), message->message);
        }
        return;
    }
    if (state->check->denies) {
        return;
    }
    if (target) {
        add_finding(state, "there is no such message about %s", target);
    } else {
        add_finding(state, "there is no such message");
    }
    SR_EACH(other, others) {
        add_finding(state, "there is the %s: %s", sr_severity_name((*other)->severity), (*other)->message);
    }
}

static void judge_target(judge *state, const sr_planned_target *planned) {
    if (state->check->topic == SR_CHECK_MESSAGE) {
        state->step_count++;
        judge_messages(state, planned->target->name);
        return;
    }
    judged_steps steps = select_steps(state, planned);
    state->step_count += steps.count;
    if (state->check->topic == SR_CHECK_COMPONENTS) {
        judge_components(state, planned->target, steps);
        return;
    }
    SR_EACH(step, steps) {
        judge_step(state, step);
    }
}

static void judge_targets(judge *state) {
    const char *glob = state->check->target;
    const sr_evaluation *evaluation = state->answer->evaluation;
    bool any_matched = false;
    SR_EACH(planned, evaluation->plan.targets) {
        if (is_like(planned->target->name, glob) || find_like(planned->target->aliases, glob)) {
            any_matched = true;
            judge_target(state, planned);
        }
    }
    if (!any_matched) {
        sr_strings names = sr_model_view_target_names(state->arena, evaluation->view);
        add_finding(state, "no built target matches '%s'%s", glob,
                    sr_suggest_hint(state->arena, glob, names));
    } else if (state->step_count == 0) {
        add_finding(state, "'%s' has no such step", glob);
    }
}

static bool is_glob(const char *word) {
    return strpbrk(word, "*?[") != NULL;
}

/* Makes sure that some plan could have the argument. */
static void check_argument_exists(judge *state, const char *argument) {
    sr_arena *arena = state->arena;
    const char *name = sr_text_slice(arena, argument, strcspn(argument, "="));
    sr_form form = SR_FORM_ON;
    const sr_option *option = sr_program_option(state->program, name, &form);
    if (!option && !is_glob(name)) {
        add_finding(state, "there is no option '%s'%s", name,
                    sr_suggest_hint(arena, name, sr_program_option_names(arena, state->program)));
    }
    if (!option || is_glob(argument) || argument[strlen(name)] != '=') {
        return;
    }
    const char *refusal = sr_option_refuses(arena, option, argument + strlen(name) + 1);
    if (refusal) {
        add_finding(state, "%s", refusal);
    }
}

/* Makes sure that the component is declared, or else that some rule spells it out. */
static void check_component_exists(judge *state, const char *name) {
    const sr_components *declared = &state->program->components;
    if (is_glob(name) || sr_components_find(declared, name)) {
        return;
    }
    sr_strings spelled = {0};
    SR_EACH(text, state->program->texts) {
        sr_constant_add_spellings(state->arena, text, &spelled);
    }
    if (!sr_strings_have(spelled, name)) {
        add_finding(state, "there is no component '%s'%s", name,
                    sr_suggest_hint(state->arena, name, sr_components_names(state->arena, declared)));
    }
}

/* A misspelt word is absent from every plan, so a check that denies it could never fail. */
static void check_words_exist(judge *state) {
    SR_EACH(word, state->check->words) {
        if (state->check->topic == SR_CHECK_ARGUMENTS) {
            check_argument_exists(state, *word);
        } else if (state->check->topic == SR_CHECK_COMPONENTS && state->check->denies) {
            check_component_exists(state, *word);
        }
    }
}

/* Returns whether a path from the case's folder leads to the summary that was chosen. */
static bool names_chosen_file(const judge *state, const char *name) {
    const sr_installation *installation = state->answer->session->installation;
    const char *path = sr_path_resolve(state->arena, sr_path_join(state->arena, state->answer->folder, name));
    return path && installation &&
           sr_text_equal(path, sr_path_resolve(state->arena, installation->saved_summary));
}

static void judge_choice(judge *state) {
    const sr_case_answer *answer = state->answer;
    const char *name = state->check->words.items[0];
    if (!answer->has_candidates) {
        add_finding(state, "there is nothing to choose from; add '--scorep FILE' to the case's options");
    } else if (!sr_text_equal(name, answer->chosen) && !names_chosen_file(state, name)) {
        add_finding(state, "the choice is %s", answer->chosen);
    }
}

static void judge_status(judge *state) {
    const sr_case_answer *answer = state->answer;
    if (sr_text_equal(state->check->words.items[0], answer->status)) {
        return;
    }
    add_finding(state, "the status is %s", answer->status);
    SR_EACH(message, answer->messages.list) {
        if (message->severity == SR_ERROR) {
            add_finding(state, "there is the error: %s", message->message);
        }
    }
}

static void judge_check(judge *state) {
    const sr_check *check = state->check;
    if (check->topic == SR_CHECK_CHOSEN) {
        judge_choice(state);
    } else if (check->topic == SR_CHECK_STATUS) {
        judge_status(state);
    } else if (!check->target) {
        judge_messages(state, NULL);
    } else {
        check_words_exist(state);
        if (state->findings.count == 0) {
            judge_targets(state);
        }
    }
}

static void report_findings(const judge *state, sr_diagnostics *failures) {
    sr_strings shown = state->findings;
    const char *rest = "";
    if (shown.count > MOST_FINDINGS) {
        rest = sr_text_format(state->arena, "\nand %zu more", shown.count - MOST_FINDINGS);
        shown.count = MOST_FINDINGS;
    }
    sr_fail_at(failures, state->check->span, "%s%s", sr_strings_join(state->arena, shown, "\n"), rest);
}

void sr_verdict_judge(sr_checks checks, const sr_case_answer *answer, sr_diagnostics *failures) {
    SR_EACH(check, checks) {
        sr_arena scratch = {0};
        judge state = {
            .arena = &scratch, .check = check, .answer = answer, .program = answer->session->program};
        judge_check(&state);
        if (state.findings.count > 0) {
            report_findings(&state, failures);
        }
        sr_arena_free(&scratch);
    }
}
