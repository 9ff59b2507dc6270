/* `layers` lists the rules files in force. It does so even if they have errors, which is when one most wants
   to know where they come from. */
#include "runtime/cli/command.h"

/* Returns how many rules the file has in force, or 0 if there is no program. */
static size_t count_rules(const sr_program *program, const sr_rules_file *file) {
    if (!program) {
        return 0;
    }
    size_t count = 0;
    SR_EACH(rule, program->rules) {
        if (rule->span.source == file->source) {
            count++;
        }
    }
    return count;
}

/* Writes a line for each file. Layers without files are left out of the numbering. */
static void write_files(sr_buffer *out, const sr_session *session) {
    size_t layer_number = 0;
    const sr_rules_file *previous = NULL;
    SR_EACH(file, session->layers.files) {
        if (!previous || file->layer != previous->layer) {
            layer_number++;
        }
        sr_buffer_print(out, "%2zu  %-13s %s", layer_number, file->kind, file->source->name);
        size_t count = count_rules(session->program, file);
        if (count > 0) {
            sr_buffer_print(out, " (%zu rule%s)", count, sr_text_plural(count));
        }
        sr_buffer_add_char(out, '\n');
        previous = file;
    }
}

static sr_exit_status list_layers(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    sr_strings operands = invocation->line.operands;
    if (operands.count > 0 && !sr_session_locate(session, operands.items[0])) {
        return SR_UNUSABLE;
    }
    sr_session_list_layers(session);
    bool compiled = sr_session_compile(session);
    write_files(&invocation->out, session);
    if (!compiled) {
        return SR_UNUSABLE;
    }
    SR_EACH(rule, session->program->disabled) {
        sr_buffer_print(&invocation->out, "%s is disabled at %s\n", rule->id,
                        sr_span_place(session->arena, rule->by));
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_layers = {
    .name = "layers",
    .summary = "List the rules files in force, lowest layer first",
    .operands = "[BUILD]",
    .min_operands = 0,
    .max_operands = 1,
    .shared_options = SR_ACCEPTS_RULES,
    .run = list_layers,
};
