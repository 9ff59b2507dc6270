/* `status` shows the plan that is applied to a tree. It starts no CMake, and writes nothing. */
#include "runtime/applied/apply.h"
#include "runtime/applied/options.h"
#include "runtime/applied/superbuild.h"
#include "runtime/applied/surroundings.h"
#include "runtime/cli/command.h"
#include "runtime/cli/plan_summary.h"
#include "runtime/cli/running.h"
#include "runtime/cmake/transaction/edits.h"
#include "runtime/report/names.h"
#include "runtime/stored/folder.h"
#include "runtime/stored/plan.h"
#include "runtime/system/quote.h"

enum { TEXT, JSON };
enum { MOST_NAMES = 10 };

static const sr_cli_option format_option = {
    .name = "format",
    .value_name = "FORMAT",
    .help = "text (the default) or json",
    .choices = {[TEXT] = "text", [JSON] = "json"},
};

/* What there is to say of a plan that follows the project. */
typedef struct {
    sr_tree *tree;
    sr_applied_request request;
    sr_table plan;   /* It is empty until the first build has worked it out. */
    bool is_current; /* The project is as it was when the plan was worked out. */
    sr_strings differences;
    sr_strings lagging; /* The targets that are built, but not by this plan. */
} tree_status;

static bool read_status(sr_tree *tree, tree_status *status) {
    sr_arena *arena = tree->arena;
    *status = (tree_status){.tree = tree};
    if (!sr_applied_read_request(tree, &status->request)) {
        return false;
    }
    sr_table_open(sr_stored_path(arena, tree->build_directory, SR_STORED_PLAN), &status->plan);
    sr_build_layout layout = sr_layout_read(arena, tree);
    status->is_current = sr_stored_plan_is_current(arena, status->plan, tree->build_directory) &&
                         !sr_edits_are_pending(&layout);
    status->differences = sr_surroundings_differences(arena, tree, &status->request);
    const char *other = sr_surroundings_other_installation(arena, &status->request, status->plan);
    if (other) {
        SR_PUSH(arena, status->differences, other);
    }
    sr_run_plan run_plan;
    if (sr_running_load_plan(tree, &run_plan)) {
        status->lagging = sr_run_plan_lagging(arena, &run_plan, (sr_runnables){0});
    }
    return true;
}

static void write_text(sr_buffer *out, const tree_status *status) {
    sr_arena *arena = out->arena;
    const sr_tree *tree = status->tree;
    const char *build = sr_tree_quoted_path(tree);
    const char *version = sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_VERSION);
    const char *prefix = sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_PREFIX);
    if (version && prefix) {
        sr_buffer_print(out, "Score-P %s in %s is applied to %s\n", version, prefix, build);
    } else {
        sr_buffer_print(out, "Score-P is applied to %s, and the next build works out the plan\n", build);
    }
    const char *module = sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_MODULE);
    if (module) {
        sr_plan_summary_write_line(out, "load:", sr_quote_module_load(arena, module));
    }
    if (sr_apply_origin(tree) == SR_PLAN_BY_MODULE) {
        sr_plan_summary_write_line(out, "by:", "ScorePRules.cmake");
    } else if (status->request.superbuild) {
        sr_plan_summary_write_line(out, "by:", status->request.superbuild);
    }
    sr_strings options = sr_applied_options_show(arena, &status->request.options);
    if (tree->preset) {
        SR_PUSH(arena, options,
                sr_text_format(arena, "--preset %s", sr_quote(arena, sr_quote_shell, tree->preset)));
    }
    if (options.count == 0) {
        SR_PUSH(arena, options, "none");
    }
    sr_plan_summary_write_line(out, "options:", sr_strings_join(arena, options, " "));
    sr_plan_summary_write(out, tree, status->plan);
    if (version && !status->is_current) {
        sr_buffer_add(out, "The project has changed, so the next build works out the plan again.\n");
    }
    if (status->lagging.count > 0) {
        sr_buffer_print(out, "The build lags behind the plan for %s:\n  cmake --build %s\n",
                        sr_names_abridge(arena, status->lagging, MOST_NAMES), build);
    }
    if (status->differences.count > 0) {
        sr_buffer_add(out, "The plan does not take into account that:\n");
        SR_EACH(difference, status->differences) {
            sr_buffer_print(out, "  %s\n", *difference);
        }
        sr_buffer_print(out, "To bring it up to date:\n  scorep-rules apply --keep %s\n", build);
    }
}

/* These write one more field of the JSON object. A `text` of NULL is null. */
static void write_text_field(sr_buffer *out, const char *name, const char *text) {
    sr_buffer_print(out, ",\n  \"%s\": ", name);
    if (text) {
        sr_quote_json(out, text);
    } else {
        sr_buffer_add(out, "null");
    }
}

static void write_list_field(sr_buffer *out, const char *name, sr_strings texts) {
    sr_buffer_print(out, ",\n  \"%s\": ", name);
    sr_quote_json_list(out, texts);
}

static const char *name_origin(const tree_status *status) {
    if (sr_apply_origin(status->tree) == SR_PLAN_BY_MODULE) {
        return "module";
    }
    if (status->request.superbuild) {
        return "superbuild";
    }
    return "apply";
}

static void write_json(sr_buffer *out, const tree_status *status) {
    sr_arena *arena = out->arena;
    sr_buffer_add(out, "{\n  \"applied\": true");
    write_text_field(out, "origin", name_origin(status));
    write_list_field(out, "options", sr_applied_options_words(arena, &status->request.options));
    write_text_field(out, "preset", status->tree->preset);
    write_text_field(out, "version", sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_VERSION));
    write_text_field(out, "prefix", sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_PREFIX));
    write_text_field(out, "module", sr_table_word(arena, status->plan, SR_PLAN_KEY_SCOREP_MODULE));
    write_list_field(out, "instrumented", sr_table_words(arena, status->plan, SR_PLAN_KEY_COMPILED));
    write_list_field(out, "linked", sr_table_words(arena, status->plan, SR_PLAN_KEY_LINKED));
    write_list_field(out, "plain", sr_table_words(arena, status->plan, SR_PLAN_KEY_PLAIN));
    write_list_field(out, "differences", status->differences);
    write_list_field(out, "lagging", status->lagging);
    sr_buffer_print(out, ",\n  \"current\": %s\n}\n", status->is_current ? "true" : "false");
}

static void write_no_plan(sr_buffer *out, const sr_tree *tree, size_t format) {
    if (format == JSON) {
        sr_buffer_add(out, "{\n  \"applied\": false\n}\n");
    } else {
        sr_buffer_print(out, "No plan is applied to %s.\n", sr_tree_quoted_path(tree));
    }
}

static void warn_of_external_plans(const sr_tree *tree) {
    sr_strings projects = sr_superbuild_applied_projects(tree);
    const char *build = sr_tree_quoted_path(tree);
    if (projects.count > 0) {
        sr_diagnose(
            tree->diagnostics, SR_WARNING,
            "these external projects are still instrumented, so a link with their libraries fails: %s\n"
            "run `scorep-rules apply --keep %s` to instrument all again, or `scorep-rules apply --undo %s`",
            sr_strings_join(tree->arena, projects, ", "), build, build);
    }
}

static void write_old_plan(sr_buffer *out, const sr_tree *tree, size_t format) {
    if (format == JSON) {
        sr_buffer_add(out, "{\n  \"applied\": true,\n  \"origin\": \"earlier release\"\n}\n");
    } else {
        sr_buffer_print(
            out,
            "An earlier release has applied a plan to %s. It did not record the options, and does not "
            "follow the project.\nTo change that, give all options once more:\n  scorep-rules apply %s\n",
            sr_tree_quoted_path(tree), sr_tree_quoted_path(tree));
    }
}

static sr_exit_status show_status(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    size_t format = TEXT;
    if (!sr_cli_choice(&invocation->line, &format_option, &format, session->diagnostics) ||
        !sr_applied_locate(session, invocation->line.operands.items[0])) {
        return SR_UNUSABLE;
    }
    invocation->out_is_data = format == JSON;
    sr_plan_origin origin = sr_apply_origin(session->tree);
    if (origin == SR_PLAN_ABSENT) {
        warn_of_external_plans(session->tree);
        write_no_plan(&invocation->out, session->tree, format);
        return SR_ANSWER_IS_NO;
    }
    if (origin == SR_PLAN_IN_FORMAT_1) {
        write_old_plan(&invocation->out, session->tree, format);
        return SR_DONE;
    }
    tree_status status;
    if (!read_status(session->tree, &status)) {
        if (!sr_apply_has_lapsed(session->tree)) {
            return SR_UNUSABLE;
        }
        write_no_plan(&invocation->out, session->tree, format);
        return SR_ANSWER_IS_NO;
    }
    if (format == JSON) {
        write_json(&invocation->out, &status);
    } else {
        write_text(&invocation->out, &status);
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_status = {
    .name = "status",
    .summary = "Show the applied plan, its options and its Score-P",
    .operands = "BUILD",
    .min_operands = 1,
    .max_operands = 1,
    .own_options = {&format_option},
    .run = show_status,
};
