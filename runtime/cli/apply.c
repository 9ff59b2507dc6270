#include "runtime/cmake/apply/apply.h"

#include "runtime/cli/command.h"
#include "runtime/cmake/import/import.h"
#include "runtime/report/names.h"
#include "runtime/system/quote.h"

enum { MOST_NAMES = 6 };

static const sr_cli_option undo_option = {.name = "undo", .help = "take an applied plan back"};

/* Rules with such ids say what to set when the program runs. */
static const char run_time_rules[] = "std.runtime.";

/* Opens the tree, and leaves it fit for CMake to run on. */
static bool open_tree(sr_session *session, const char *path) {
    if (!sr_session_locate(session, path)) {
        return false;
    }
    return session->tree
               ? sr_apply_repair(session->tree)
               : sr_fail(session->diagnostics, "'%s' is a file; apply needs a build directory", path);
}

static sr_exit_status status_of(sr_apply_result result) {
    switch (result) {
    case SR_APPLY_DONE: return SR_DONE;
    case SR_APPLY_REFUSED: return SR_ANSWER_IS_NO;
    case SR_APPLY_FAILED: break;
    }
    return SR_UNUSABLE;
}

static sr_exit_status undo(sr_invocation *invocation) {
    sr_tree *tree = invocation->session.tree;
    bool applied = sr_apply_is_applied(tree);
    sr_apply_result result = sr_apply_undo(tree);
    if (result != SR_APPLY_DONE) {
        return status_of(result);
    }
    if (applied) {
        sr_buffer_print(&invocation->out, "Removed the plan. To build without Score-P:\n  cmake --build %s\n",
                        sr_tree_quoted_path(tree));
    } else {
        sr_buffer_print(&invocation->out, "No plan is applied to %s.\n", sr_tree_quoted_path(tree));
    }
    return SR_DONE;
}

/* Returns whether the plan has no more for the target than one set of arguments for each language and for the
   link, which is all that an applied build can carry. Reports an error if it has. */
static bool can_carry(const sr_planned_target *target, sr_diagnostics *diagnostics) {
    bool has_more = target->skipped.count > 0 || (target->link && target->link->flags.count > 0);
    SR_EACH(step, target->compiles) {
        has_more |= step->shares_language || step->flags.count > 0;
    }
    if (has_more) {
        return sr_fail(diagnostics,
                       "the plan gives '%s' flags, or treats its sources differently, which apply cannot do; "
                       "`explain` shows why",
                       target->target->name);
    }
    return true;
}

static bool is_ready(sr_session *session) {
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            can_carry(target, session->diagnostics);
        }
    }
    if (!session->installation && session->diagnostics->errors == 0) {
        sr_fail(session->diagnostics, "a plan cannot be applied without a Score-P");
    }
    if (session->installation && session->installation->saved_summary) {
        sr_fail(session->diagnostics,
                "'%s' is a saved summary, which can be planned for but not applied; give --scorep the prefix "
                "of an installation",
                session->installation->saved_summary);
    }
    return session->diagnostics->errors == 0;
}

static sr_apply_result apply(sr_session *session) {
    sr_application application = {.scorep_program = session->installation->scorep_program,
                                  .scorep_version = session->installation->version,
                                  .watched = session->project.watched,
                                  .reads_preprocessor_flags = session->project.watched_flags.count > 0};
    SR_EACH(evaluation, session->evaluations) {
        SR_PUSH(session->arena, application.plans, &(*evaluation)->plan);
    }
    return sr_apply_plans(session->tree, &application);
}

static void list_targets(sr_buffer *out, const char *label, sr_strings names) {
    sr_strings_sort_unique(&names);
    if (names.count > 0) {
        sr_buffer_print(out, "  %-14s%s\n", label, sr_names_abridge(out->arena, names, MOST_NAMES));
    }
}

static void summarize_targets(sr_invocation *invocation) {
    const sr_session *session = &invocation->session;
    sr_strings compiled = {0}, linked = {0}, plain = {0};
    SR_EACH(evaluation, session->evaluations) {
        SR_EACH(target, (*evaluation)->plan.targets) {
            sr_strings *names = target->compiles.count ? &compiled : target->link ? &linked : &plain;
            SR_PUSH(session->arena, *names, target->target->name);
        }
    }
    if (compiled.count + linked.count == 0) {
        sr_diagnose(session->diagnostics, SR_WARNING, "the plan instruments no target");
    }
    list_targets(&invocation->out, "instrumented:", compiled);
    list_targets(&invocation->out, "only linked:", linked);
    list_targets(&invocation->out, "left plain:", plain);
}

/* Takes the notes about running out of the messages, each once. */
static sr_strings take_run_time_notes(sr_diagnostics *diagnostics) {
    sr_strings notes = {0};
    size_t kept = 0;
    SR_EACH(diagnostic, diagnostics->list) {
        if (diagnostic->severity == SR_NOTE && diagnostic->rule &&
            sr_text_starts(diagnostic->rule, run_time_rules)) {
            SR_PUSH(diagnostics->arena, notes, diagnostic->message);
        } else {
            diagnostics->list.items[kept++] = *diagnostic;
        }
    }
    diagnostics->list.count = kept;
    sr_strings_sort_unique(&notes);
    return notes;
}

static void summarize(sr_invocation *invocation) {
    const sr_session *session = &invocation->session;
    sr_buffer *out = &invocation->out;
    const char *build = sr_tree_quoted_path(session->tree);
    sr_buffer_print(out, "Applied Score-P %s in %s to %s\n", session->installation->version,
                    session->installation->prefix, build);
    summarize_targets(invocation);
    sr_buffer_add(out, "Build:\n");
    if (session->installation->module) {
        sr_buffer_print(out, "  %s\n", sr_quote_module_load(session->arena, session->installation->module));
    }
    sr_buffer_print(out, "  cmake --build %s", build);
    if (session->evaluations.count < session->project.models.count) {
        sr_buffer_print(out, " --config %s", session->evaluations.items[0]->plan.model->config);
    }
    sr_buffer_add(out, "\nRun as usual:\n  the profile goes to a new folder scorep-*, or to "
                       "SCOREP_EXPERIMENT_DIRECTORY\n");
    sr_strings notes = take_run_time_notes(session->diagnostics);
    SR_EACH(note, notes) {
        sr_buffer_print(out, "  %s\n", *note);
    }
    sr_buffer_print(out, "Undo:\n  scorep-rules apply --undo %s\n", build);
}

static sr_exit_status apply_or_undo(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    const char *path = invocation->line.operands.items[0];
    invocation->out_comes_last = true;
    if (!open_tree(session, path)) {
        return SR_UNUSABLE;
    }
    if (sr_cli_has(&invocation->line, &undo_option)) {
        if (!sr_invocation_check_short_forms(invocation)) {
            return SR_UNUSABLE;
        }
        return undo(invocation);
    }
    /* Applying runs CMake in this environment, so the plan must come from this one too. */
    if (!sr_import_forget(session->tree)) {
        return SR_UNUSABLE;
    }
    invocation->request.plan.applying = true;
    if (!sr_session_open(session, path)) {
        return SR_UNUSABLE;
    }
    if (!sr_apply_keeps_program(session->tree) ||
        !sr_apply_is_possible(session->tree, &session->project.models.items[0])) {
        return SR_ANSWER_IS_NO;
    }
    if (!sr_session_plan(session)) {
        return SR_UNUSABLE;
    }
    sr_apply_result result = is_ready(session) ? apply(session) : SR_APPLY_REFUSED;
    if (result == SR_APPLY_DONE) {
        summarize(invocation);
    }
    return status_of(result);
}

const sr_cli_command sr_cli_apply = {
    .name = "apply",
    .summary = "Make the next build instrumented",
    .operands = "BUILD",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&undo_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = apply_or_undo,
};
