#include "lang/bytecode/disassemble.h"
#include "runtime/cli/commands.h"

sr_status sr_command_disasm(sr_call *call) {
    if (!sr_call_examine(call)) {
        return SR_UNUSABLE;
    }
    SR_EACH(file, call->session.layers.files) {
        if (file->examined || call->options->operands.count + call->options->request.rules.count == 0) {
            sr_disassemble(&call->out, call->session.program, file->source);
        }
    }
    return SR_DONE;
}
