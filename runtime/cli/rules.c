/* `rules` lists the rules and the shared names that are in force, each with its place and the comment above
   it. These are the names that a higher layer can disable, read or add to. */
#include <string.h>

#include "lang/syntax/parse.h"
#include "runtime/cli/command.h"

/* Returns a line's text without its indentation. */
static const char *text_of_line(sr_arena *arena, const sr_source *source, size_t line) {
    const char *text = sr_span_text(arena, sr_source_line(source, line));
    return text + strspn(text, " \t");
}

static void write_entry(sr_buffer *out, const char *name, sr_span place) {
    sr_buffer_print(out, "%-36s %s\n", name, sr_span_place(out->arena, place));
    size_t line = sr_span_line(place);
    size_t first = line;
    while (first > 1 && *text_of_line(out->arena, place.source, first - 1) == '#') {
        first--;
    }
    for (; first < line; first++) {
        sr_buffer_print(out, "    %s\n", text_of_line(out->arena, place.source, first));
    }
}

/* Writes a `list` or a shared `let`, and passes over any other statement. */
static void write_shared_name(sr_buffer *out, const sr_statement *statement) {
    const char *name = statement->name.text;
    if (statement->kind == SR_STATEMENT_LIST) {
        const char *sign = statement->extends ? " +=" : "";
        write_entry(out, sr_text_format(out->arena, "list %s%s", name, sign), statement->span);
    } else if (statement->kind == SR_STATEMENT_LET && sr_text_starts(name, "@")) {
        write_entry(out, sr_text_format(out->arena, "let %s", name), statement->span);
    }
}

/* Writes a file's entries in their order. The program's rules are in that order too, and `*next` is the index
   of the first one that has not been written. */
static void write_file(sr_buffer *out, const sr_program *program, const sr_source *source, size_t *next) {
    /* The compiler has reported whatever there is to say of the file. */
    sr_diagnostics unreported = {.arena = out->arena};
    const sr_syntax_tree *tree = sr_syntax_parse(source, &unreported);
    SR_EACH(statement, tree->statements) {
        write_shared_name(out, statement);
        for (; *next < program->rules.count; ++*next) {
            const sr_rule *rule = &program->rules.items[*next];
            if (rule->span.source != source || rule->span.offset != statement->span.offset) {
                break;
            }
            write_entry(out, rule->id ? rule->id : "(no id)", rule->span);
        }
    }
}

static sr_exit_status list_rules(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    if (invocation->line.operands.count > 0) {
        const char *input = sr_invocation_prepare_input(invocation, invocation->line.operands.items[0]);
        if (!input || !sr_session_locate(session, input)) {
            return SR_UNUSABLE;
        }
    }
    sr_session_list_layers(session);
    if (!sr_session_compile(session)) {
        return SR_UNUSABLE;
    }
    size_t next = 0;
    SR_EACH(file, session->layers.files) {
        write_file(&invocation->out, session->program, file->source, &next);
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_rules = {
    .name = "rules",
    .summary = "List the rules and shared names in force, with their comments",
    .operands = "[BUILD]",
    .min_operands = 0,
    .max_operands = 1,
    .shared_options = SR_ACCEPTS_RULES,
    .run = list_rules,
};
