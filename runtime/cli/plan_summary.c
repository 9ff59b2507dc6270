#include "runtime/cli/plan_summary.h"

#include "runtime/cmake/apply/build_rules.h"
#include "runtime/report/names.h"
#include "runtime/stored/plan.h"

enum { MOST_NAMES = 6 };

void sr_plan_summary_write_line(sr_buffer *out, const char *label, const char *text) {
    if (*text) {
        sr_buffer_print(out, "  %-14s%s\n", label, text);
    }
}

static void list_names(sr_buffer *out, const char *label, sr_strings names) {
    sr_plan_summary_write_line(out, label, sr_names_abridge(out->arena, names, MOST_NAMES));
}

bool sr_plan_summary_write(sr_buffer *out, const sr_tree *tree, sr_table plan) {
    sr_arena *arena = out->arena;
    sr_strings compiled = sr_table_words(arena, plan, SR_PLAN_KEY_COMPILED);
    sr_strings linked = sr_table_words(arena, plan, SR_PLAN_KEY_LINKED);
    sr_build_rules rules;
    sr_build_rules_read(tree, &rules);
    sr_strings projects = {0};
    SR_EACH(project, rules.external_projects) {
        SR_PUSH(arena, projects, project->name);
    }
    list_names(out, "instrumented:", compiled);
    list_names(out, "only linked:", linked);
    list_names(out, "left plain:", sr_table_words(arena, plan, SR_PLAN_KEY_PLAIN));
    list_names(out, "external:", projects);
    return compiled.count + linked.count + projects.count > 0;
}
