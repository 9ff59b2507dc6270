#include "runtime/cli/commands.h"

static size_t count_rules(const sr_program *program, const sr_rules_file *file) {
    size_t count = 0;
    SR_EACH(rule, program->rules) {
        count += rule->span.source == file->source;
    }
    return count;
}

/* It lists the files even if they have errors, which is when one most wants to know where they came from. */
sr_status sr_command_layers(sr_call *call) {
    sr_session *session = &call->session;
    if (call->options->operands.count > 0 && !sr_session_locate(session, call->options->operands.items[0])) {
        return SR_UNUSABLE;
    }
    sr_session_gather(session);
    bool compiled = sr_session_compile(session);
    size_t number = 0;
    SR_EACH(file, session->layers.files) {
        number += file == session->layers.files.items || file->layer != file[-1].layer;
        size_t count = compiled ? count_rules(session->program, file) : 0;
        const char *rules =
            count ? sr_text_format(session->arena, " (%zu rule%s)", count, sr_text_plural(count)) : "";
        sr_buffer_print(&call->out, "%2zu  %-13s %s%s\n", number, file->kind, file->source->name, rules);
    }
    for (size_t i = 0; compiled && i < session->program->disabled.count; i++) {
        const sr_disabled_rule *rule = &session->program->disabled.items[i];
        sr_buffer_print(&call->out, "%s is disabled at %s\n", rule->id,
                        sr_span_place(session->arena, rule->by));
    }
    return compiled ? SR_DONE : SR_UNUSABLE;
}
