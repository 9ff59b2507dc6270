/* The arguments of one link as a line for SCOREP_WRAPPER_INSTRUMENTER_FLAGS. */
#include <string.h>

#include "runtime/launch/value.h"
#include "runtime/report/names.h"
#include "runtime/report/plan_formats.h"
#include "runtime/system/quote.h"

/* A request to choose among targets names at most this many. */
enum { MOST_NAMES = 8 };

typedef SR_VECTOR(const sr_planned_target *) target_list;

/* Returns the targets that the line could be meant for. Those are the ones that --target names. Without that,
   they are the executables that Score-P links or, if there are none, whatever else it links. */
static target_list find_meant_targets(sr_arena *arena, const sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    target_list named = {0};
    target_list executables = {0};
    target_list libraries = {0};
    SR_EACH(planned, evaluation->plan.targets) {
        if (view->matched && view->matched[planned->target - view->model->targets.items]) {
            SR_PUSH(arena, named, planned);
        } else if (planned->link && planned->target->type == SR_EXECUTABLE) {
            SR_PUSH(arena, executables, planned);
        } else if (planned->link) {
            SR_PUSH(arena, libraries, planned);
        }
    }
    if (view->matched) {
        return named;
    }
    if (executables.count > 0) {
        return executables;
    }
    return libraries;
}

/* Adds an argument to the words of the line. Reports and returns false if it cannot be one of them.

   Score-P's wrapper compilers split the line at spaces and expand globs, but remove no quotes, and Score-P
   then hands the values to a shell. So nothing that needs quotes can get through them. A value of several
   words is still of use to a script that reads the line as a shell does, and so it only gets a warning. */
static bool add_word(sr_strings *words, const char *argument, const sr_plan *plan,
                     sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    const char *refusal = sr_launch_refuses(arena, argument, false);
    bool has_space = strchr(argument, ' ') != NULL;
    bool is_path = sr_launch_is_value_of(arena, argument, plan->path_options);
    if (!refusal && has_space && is_path) {
        refusal = sr_text_format(arena, "Score-P's shell would split '%s' at its space", argument);
    }
    if (refusal && is_path) {
        return sr_fail(diagnostics,
                       "%s\nname an ordinary file with a plain path; only `apply` takes any path", refusal);
    }
    if (refusal) {
        return sr_fail(diagnostics, "%s", refusal);
    }
    if (has_space) {
        sr_diagnose(diagnostics, SR_WARNING,
                    "SCOREP_WRAPPER_INSTRUMENTER_FLAGS cannot carry '%s', which has a space; "
                    "for Score-P's wrapper compilers, give the option once for each word",
                    argument);
        argument = sr_quote(arena, sr_quote_shell, argument);
    }
    SR_PUSH(arena, *words, argument);
    return true;
}

/* The line is the same for every command, and has only the instrumenter's arguments. Warns of what else the
   plan has for the target. */
static void warn_of_what_is_left_out(const sr_planned_target *target, sr_diagnostics *diagnostics) {
    sr_arena *arena = diagnostics->arena;
    sr_strings flags = {0};
    bool sources_differ = target->skipped.count > 0;
    SR_EACH(step, target->compiles) {
        sr_strings_append(arena, &flags, step->flags);
        sources_differ |= step->shares_language;
    }
    sr_strings_append(arena, &flags, target->link->flags);
    sr_strings_sort_unique(&flags);
    if (flags.count > 0) {
        sr_diagnose(
            diagnostics, SR_WARNING,
            "this line is for Score-P, so it lacks the compiler's flags %s; add them to the build's own",
            sr_quote_command(arena, flags));
    }
    if (sources_differ) {
        sr_diagnose(diagnostics, SR_WARNING,
                    "the plan treats some sources of '%s' differently, which one line cannot do; use `apply`",
                    target->target->name);
    }
    if (target->link->environment.count > 0) {
        sr_diagnose(diagnostics, SR_NOTE, "run it with %s",
                    sr_quote_command(arena, target->link->environment));
    }
}

bool sr_plan_write_flags(sr_buffer *out, const sr_evaluation *evaluation, sr_diagnostics *diagnostics) {
    target_list targets = find_meant_targets(out->arena, evaluation);
    if (targets.count > 1) {
        sr_strings names = {0};
        SR_EACH(planned, targets) {
            SR_PUSH(out->arena, names, (*planned)->target->name);
        }
        return sr_fail(diagnostics, "--format flags is for one target; choose among %s with --target",
                       sr_names_abridge(out->arena, names, MOST_NAMES));
    }
    if (targets.count == 0 || !targets.items[0]->link) {
        return sr_fail(diagnostics, "--format flags gives a link's arguments, and Score-P links nothing "
                                    "here; choose a program with --target");
    }
    sr_strings words = {0};
    SR_EACH(argument, targets.items[0]->link->arguments) {
        if (!add_word(&words, *argument, &evaluation->plan, diagnostics)) {
            return false;
        }
    }
    warn_of_what_is_left_out(targets.items[0], diagnostics);
    sr_buffer_print(out, "%s\n", sr_strings_join(out->arena, words, " "));
    return true;
}
