/* `disasm` shows the bytecode of the rules that the command line names, or else of all rules in force. */
#include "lang/bytecode/disassemble.h"
#include "runtime/cli/command.h"

static sr_exit_status disassemble(sr_invocation *invocation) {
    if (!sr_invocation_compile_operands(invocation)) {
        return SR_UNUSABLE;
    }
    bool shows_all = !sr_invocation_names_rules(invocation);
    SR_EACH(file, invocation->session.layers.files) {
        if (shows_all || file->examined) {
            sr_disassemble(&invocation->out, invocation->session.program, file->source);
        }
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_disasm = {
    .name = "disasm",
    .summary = "Show bytecode beside its source",
    .operands = "[FILE...]",
    .min_operands = 0,
    .max_operands = SIZE_MAX,
    .shared_options = SR_ACCEPTS_RULES,
    .run = disassemble,
};
