/* `explain` shows where one target's arguments come from, or why it lacks one. */
#include "runtime/report/explain.h"

#include "lang/support/path.h"
#include "lang/support/suggest.h"
#include "runtime/applied/apply.h"
#include "runtime/applied/options.h"
#include "runtime/applied/surroundings.h"
#include "runtime/applied/work_out.h"
#include "runtime/cli/command.h"

static const sr_cli_option why_not_option = {
    .name = "why-not",
    .value_name = "NAME",
    .help = "why an argument, fact or component is missing, or a rule did not fire",
};

static const sr_cli_option source_option = {
    .name = "source",
    .value_name = "PATH",
    .help = "explain only this source of the target, as source.path names it",
};

static const sr_cli_option applied_option = {
    .name = "applied",
    .help = "explain the plan that is applied to the tree, with its options",
};

/* Stores the index of the built target with this name or alias. If there is none, reports that and returns
   false. */
static bool find_target(const sr_model_view *view, const char *name, uint32_t *index) {
    bool exists = false;
    for (uint32_t i = 0; i < view->model->targets.count; i++) {
        const sr_target *target = &view->model->targets.items[i];
        if (!sr_text_equal(target->name, name) && !sr_strings_have(target->aliases, name)) {
            continue;
        }
        if (sr_target_is_built(target)) {
            *index = i;
            return true;
        }
        exists = true;
    }
    if (exists) {
        return sr_fail(
            view->diagnostics,
            "'%s' is imported or an interface, so nothing is built for it; ask about a target that links it",
            name);
    }
    return sr_fail(view->diagnostics, "there is no target '%s'%s", name,
                   sr_suggest_hint(view->arena, name, sr_model_view_target_names(view->arena, view)));
}

/* Returns whether the target compiles the source, and reports an error if not. */
static bool check_source(const sr_target *target, const char *source, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings sources = {0};
    SR_EACH(group, target->compiles) {
        sr_strings_append(arena, &sources, group->sources);
    }
    if (sr_strings_have(sources, source)) {
        return true;
    }
    if (sources.count == 0) {
        return sr_fail(diagnostics, "the model lists no sources for '%s'", target->name);
    }
    const char *hint = sr_suggest_hint(arena, source, sources);
    SR_EACH(path, sources) {
        if (!*hint && sr_text_equal(sr_path_name(*path), sr_path_name(source))) {
            hint = sr_text_format(arena, "; did you mean '%s'?", *path);
        }
    }
    return sr_fail(diagnostics, "'%s' compiles no source '%s'%s", target->name, source, hint);
}

/* Removes the notes and warnings about all targets but one. Errors stay, because they decide the status. */
static void drop_messages_about_others(sr_diagnostics *diagnostics, const char *target) {
    sr_diagnostics kept = {.arena = diagnostics->arena};
    SR_EACH(diagnostic, diagnostics->list) {
        bool is_about_other = diagnostic->target && !sr_text_equal(diagnostic->target, target);
        if (!is_about_other || diagnostic->severity == SR_ERROR) {
            sr_diagnostics_add(&kept, *diagnostic);
        }
    }
    *diagnostics = kept;
}

/* Evaluates the tree's request, with any options of this command on top of it. */
static bool evaluate_applied_plan(sr_invocation *invocation, const char *input) {
    sr_session *session = &invocation->session;
    sr_plan_work work = {.session = session, .request = SR_NEW(session->arena, sr_applied_request)};
    if (!sr_applied_locate(session, input) || !sr_applied_read_request(session->tree, work.request)) {
        return false;
    }
    sr_applied_options_add(session->arena, work.request, &invocation->request);
    work.request->options.plan.explained_source = invocation->request.plan.explained_source;
    return sr_surroundings_compile(session, work.request) && sr_work_out_evaluate(&work) == SR_APPLY_DONE;
}

/* Returns the evaluation to explain. Reports and returns NULL if there is none. */
static sr_evaluation *evaluate(sr_invocation *invocation, const char *input) {
    sr_session *session = &invocation->session;
    if (sr_cli_has(&invocation->line, &applied_option)) {
        if (!evaluate_applied_plan(invocation, input)) {
            return NULL;
        }
        return sr_session_answer(session);
    }
    sr_evaluation *answer = sr_invocation_answer(invocation, input);
    if (answer && session->tree && sr_apply_follows_project(session->tree)) {
        sr_diagnose(
            session->diagnostics, SR_NOTE,
            "this is the answer for the options given here; --applied explains the tree's applied plan");
    }
    return answer;
}

static sr_exit_status explain(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    const char *input = invocation->line.operands.items[0];
    const char *target_name = invocation->line.operands.items[1];
    const char *source = sr_cli_value(&invocation->line, &source_option);
    invocation->request.plan.explained_source = source;
    sr_evaluation *answer = evaluate(invocation, input);
    uint32_t target = 0;
    if (!answer || !find_target(answer->view, target_name, &target)) {
        return SR_UNUSABLE;
    }
    if (source && !check_source(sr_evaluation_target(answer, target), source, session->diagnostics)) {
        return SR_UNUSABLE;
    }
    drop_messages_about_others(session->diagnostics, sr_evaluation_target(answer, target)->name);
    const char *why_not = sr_cli_value(&invocation->line, &why_not_option);
    if (!why_not) {
        sr_explain_target(&invocation->out, answer, target);
    } else if (!sr_explain_why_not(&invocation->out, answer, target, why_not, session->diagnostics)) {
        return SR_UNUSABLE;
    }
    return sr_invocation_status(invocation);
}

const sr_cli_command sr_cli_explain = {
    .name = "explain",
    .summary = "Show where a target's arguments come from",
    .operands = "INPUT TARGET",
    .min_operands = 2,
    .max_operands = 2,
    .own_options = {&why_not_option, &source_option, &applied_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = explain,
};
