/* `fmt` formats rules files in place. A file that cannot be formatted safely stays as it is. */
#include "lang/syntax/format.h"
#include "lang/syntax/parse.h"
#include "runtime/cli/command.h"

static const sr_cli_option check_option = {.name = "check", .help = "only name the files that would change"};

/* Returns the source's text after formatting. If it has errors or cannot be formatted, reports that and
   returns NULL. */
static const char *formatted_text(const sr_source *source, sr_diagnostics *diagnostics) {
    size_t errors_before = diagnostics->errors;
    const sr_syntax_tree *tree = sr_syntax_parse(source, diagnostics);
    if (diagnostics->errors > errors_before) {
        return NULL;
    }
    const char *text = sr_format_tree(diagnostics->arena, tree);
    if (!text) {
        sr_fail(diagnostics, "formatting would change the meaning of '%s', so it stays as it is",
                source->name);
    }
    return text;
}

/* Saves the text in place of the source's file, with the same encoding and line ends. If it cannot, reports
   that and returns false. */
static bool rewrite(sr_invocation *invocation, const sr_source *source, const char *text) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    const char *path = source->name;
    if (sr_file_is_special(path)) {
        return sr_fail(diagnostics,
                       "'%s' is a pipe or a device, so it cannot be rewritten; give a file, or --check",
                       path);
    }
    sr_buffer bytes = {.arena = diagnostics->arena};
    if (!sr_source_encode(source, text, &bytes)) {
        return sr_fail(diagnostics, "cannot write '%s' in its encoding, so it stays as it is: %s", path,
                       sr_file_strerror(errno));
    }
    return sr_invocation_write_file(invocation, path, &bytes);
}

static sr_exit_status format_file(sr_invocation *invocation, const char *path, sr_file_origin origin) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    const sr_source *source =
        sr_source_read(diagnostics->arena, path, origin, SR_MAX_RULES_BYTES, diagnostics);
    if (!source) {
        return SR_UNUSABLE;
    }
    const char *text = formatted_text(source, diagnostics);
    if (!text) {
        return SR_UNUSABLE;
    }
    if (sr_text_equal(text, source->text)) {
        return SR_DONE;
    }
    if (sr_cli_has(&invocation->line, &check_option)) {
        sr_buffer_print(&invocation->out, "%s is not formatted\n", path);
        return SR_ANSWER_IS_NO;
    }
    if (!rewrite(invocation, source, text)) {
        return SR_UNUSABLE;
    }
    return SR_DONE;
}

/* Goes through all files whatever happens to one, and returns the worst of their results. */
static sr_exit_status format_operands(sr_invocation *invocation) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_exit_status worst = SR_DONE;
    SR_EACH(operand, invocation->line.operands) {
        sr_strings paths = sr_layers_expand(*operand, diagnostics);
        if (paths.count == 0) {
            sr_fail(diagnostics, "the folder '%s' holds no *.rules file", *operand);
            worst = SR_UNUSABLE;
        }
        sr_file_origin origin = sr_file_is_directory(*operand) ? SR_FILE_FOUND : SR_FILE_NAMED;
        SR_EACH(path, paths) {
            sr_exit_status status = format_file(invocation, *path, origin);
            if (status > worst) {
                worst = status;
            }
        }
    }
    return worst;
}

const sr_cli_command sr_cli_fmt = {
    .name = "fmt",
    .summary = "Format rules files in place",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .own_options = {&check_option},
    .run = format_operands,
};
