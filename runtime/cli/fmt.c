/* `fmt` formats rules files in place, or from standard input to standard output. A file that cannot be
   formatted safely stays as it is. */
#include <unistd.h>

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

/* Appends the text with the source's encoding and line ends. If it cannot, reports that and returns false. */
static bool encode(const sr_source *source, const char *text, sr_buffer *bytes, sr_diagnostics *diagnostics) {
    if (!sr_source_encode(source, text, bytes)) {
        return sr_fail(diagnostics, "cannot write '%s' in its encoding, so it stays as it is: %s",
                       source->name, sr_file_strerror(errno));
    }
    return true;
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
    return encode(source, text, &bytes, diagnostics) && sr_invocation_write_file(invocation, path, &bytes);
}

/* Makes the text the command's output, in the source's encoding and with its line ends. If it cannot, reports
   that and returns false. */
static bool print(sr_invocation *invocation, const sr_source *source, const char *text) {
    sr_buffer bytes = {.arena = invocation->session.arena};
    if (!encode(source, text, &bytes, invocation->session.diagnostics)) {
        return false;
    }
    invocation->out = bytes;
    invocation->out_is_data = true;
    return true;
}

typedef enum { IN_PLACE, TO_OUTPUT } destination;

/* Formats or checks one source. NULL stands for one that could not be read, which has been reported. */
static sr_exit_status format_source(sr_invocation *invocation, const sr_source *source, destination to) {
    const char *text = NULL;
    if (source) {
        text = formatted_text(source, invocation->session.diagnostics);
    }
    if (!text) {
        return SR_UNUSABLE;
    }
    bool changes = !sr_text_equal(text, source->text);
    bool succeeded = true;
    if (sr_cli_has(&invocation->line, &check_option)) {
        if (changes) {
            sr_buffer_print(&invocation->out, "%s is not formatted\n", source->name);
            return SR_ANSWER_IS_NO;
        }
    } else if (to == TO_OUTPUT) {
        succeeded = print(invocation, source, text);
    } else if (changes) {
        succeeded = rewrite(invocation, source, text);
    }
    return succeeded ? SR_DONE : SR_UNUSABLE;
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
            const sr_source *source =
                sr_source_read(diagnostics->arena, *path, origin, SR_MAX_RULES_BYTES, diagnostics);
            sr_exit_status status = format_source(invocation, source, IN_PLACE);
            if (status > worst) {
                worst = status;
            }
        }
    }
    return worst;
}

/* Returns standard input as a source, or NULL after an error. Without the operand "-", a terminal or an empty
   input more likely means that the files were forgotten. */
static const sr_source *read_input(const sr_invocation *invocation) {
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    bool was_named = invocation->line.operands.count > 0;
    if (was_named || !isatty(STDIN_FILENO)) {
        const sr_source *source = sr_source_read_input(diagnostics->arena, SR_MAX_RULES_BYTES, diagnostics);
        if (!source || was_named || source->length > 0) {
            return source;
        }
    }
    sr_fail(diagnostics, "something is missing; give a FILE, or rules on standard input");
    return NULL;
}

static sr_exit_status format(sr_invocation *invocation) {
    sr_strings operands = invocation->line.operands;
    if (operands.count > 0 && !sr_strings_have(operands, "-")) {
        return format_operands(invocation);
    }
    if (operands.count > 1) {
        sr_fail(invocation->session.diagnostics, "'-' for standard input cannot stand beside another FILE");
        return SR_UNUSABLE;
    }
    return format_source(invocation, read_input(invocation), TO_OUTPUT);
}

const sr_cli_command sr_cli_fmt = {
    .name = "fmt",
    .summary = "Format rules files in place, or standard input",
    .operands = "[FILE...]",
    .min_operands = 0,
    .max_operands = SIZE_MAX,
    .own_options = {&check_option},
    .run = format,
};
