#include "lang/syntax/format.h"
#include "lang/syntax/parse.h"
#include "runtime/cli/commands.h"

static sr_status format_file(sr_call *call, const char *path, sr_file_origin origin) {
    sr_arena *arena = call->session.arena;
    sr_diagnostics *diagnostics = call->session.diagnostics;
    const sr_source *source = sr_source_read(arena, path, origin, SR_MAX_RULES_BYTES, diagnostics);
    if (!source) {
        return SR_UNUSABLE;
    }
    size_t errors = diagnostics->errors;
    const sr_syntax_tree *tree = sr_syntax_parse(source, diagnostics);
    if (diagnostics->errors > errors) {
        return SR_UNUSABLE;
    }
    const char *text = sr_format_tree(arena, tree);
    if (!text) {
        sr_fail(diagnostics, "formatting would change the meaning of '%s', so it stays as it is", path);
        return SR_UNUSABLE;
    }
    if (sr_text_equal(text, source->text)) {
        return SR_DONE;
    }
    if (call->options->check) {
        sr_buffer_print(&call->out, "%s is not formatted\n", path);
        return SR_ANSWER_IS_NO;
    }
    if (sr_file_is_special(path)) {
        sr_fail(diagnostics, "'%s' is a pipe or a device, so it cannot be rewritten; give a file, or --check",
                path);
        return SR_UNUSABLE;
    }
    sr_buffer bytes = {.arena = arena};
    if (!sr_source_encode(source, text, &bytes)) {
        sr_fail(diagnostics, "cannot write '%s' in its encoding, so it stays as it is: %s", path,
                sr_file_strerror(errno));
        return SR_UNUSABLE;
    }
    return sr_call_save(call, path, &bytes) ? SR_DONE : SR_UNUSABLE;
}

sr_status sr_command_fmt(sr_call *call) {
    sr_status worst = SR_DONE;
    SR_EACH(operand, call->options->operands) {
        sr_strings paths = sr_layers_expand(*operand, call->session.diagnostics);
        if (paths.count == 0) {
            sr_fail(call->session.diagnostics, "the folder '%s' holds no *.rules file", *operand);
            worst = SR_UNUSABLE;
        }
        sr_file_origin origin = sr_file_is_directory(*operand) ? SR_FILE_FOUND : SR_FILE_NAMED;
        SR_EACH(path, paths) {
            sr_status status = format_file(call, *path, origin);
            worst = status > worst ? status : worst;
        }
    }
    return worst;
}
