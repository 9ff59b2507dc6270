/* `diff` shows what other rules would change in the plans for some inputs. */
#include <string.h>

#include "runtime/cli/command.h"
#include "runtime/golden/suite.h"
#include "runtime/report/changes.h"
#include "runtime/report/messages.h"

static const sr_cli_option against_option = {
    .name = "against",
    .value_name = "FILE_OR_DIR",
    .help = "the new rules, in place of those of --rules; repeatable",
};

/* One of the two sets of rules. */
typedef struct {
    const char *name; /* It is "old" or "new". */
    sr_request request;
    sr_strings paths; /* The files and folders that only this side has. */
} side;

/* Makes a side whose `paths` are its lowest layers. -e and the short forms lie above them on both sides. */
static side make_side(sr_arena *arena, const char *name, const sr_request *given, sr_strings paths) {
    side made = {.name = name, .request = *given, .paths = paths};
    memset(&made.request.rules, 0, sizeof made.request.rules);
    SR_EACH(path, paths) {
        SR_PUSH(arena, made.request.rules, (sr_extra_rules){.argument = *path});
    }
    SR_EACH(rules, given->rules) {
        if (rules->is_text) {
            SR_PUSH(arena, made.request.rules, *rules);
        }
    }
    return made;
}

/* Returns whether the path stands for a rules file that one of the `others` stands for too. */
static bool overlaps(sr_arena *arena, const char *path, sr_strings others) {
    sr_diagnostics unreported = {.arena = arena};
    sr_strings files = sr_layers_expand(path, &unreported);
    sr_strings real_files = {0};
    SR_EACH(file, files) {
        SR_PUSH(arena, real_files, sr_path_resolve(arena, *file));
    }
    SR_EACH(other, others) {
        sr_strings other_files = sr_layers_expand(*other, &unreported);
        SR_EACH(file, other_files) {
            const char *real_file = sr_path_resolve(arena, *file);
            if (real_file && sr_strings_have(real_files, real_file)) {
                return true;
            }
        }
    }
    return false;
}

/* A case's options often name the site's rules, which are then one side of the comparison. This takes them
   out of the case's request, since they would otherwise be in force on both sides. */
static void remove_compared_rules(sr_arena *arena, sr_request *request, const side *own, const side *other) {
    size_t kept = 0;
    SR_EACH(rules, request->rules) {
        /* Only the rules from a case's options have a directory. */
        if (!rules->is_text && rules->directory) {
            const char *path = sr_path_join(arena, rules->directory, rules->argument);
            if (overlaps(arena, path, own->paths) || overlaps(arena, path, other->paths)) {
                continue;
            }
        }
        request->rules.items[kept++] = *rules;
    }
    request->rules.count = kept;
}

/* Passes on what is no part of the answer, such as warnings about the rules. */
static void pass_on_warnings(const sr_session *session, sr_diagnostics *diagnostics) {
    SR_EACH(message, session->diagnostics->list) {
        if (message->summary || message->severity == SR_ERROR) {
            continue;
        }
        sr_diagnostic copy = {.severity = message->severity,
                              .message = sr_text_copy(diagnostics->arena, message->message),
                              .name = message->name};
        if (message->span.source) {
            copy.message = sr_text_format(diagnostics->arena, "%s: %s",
                                          sr_span_place(session->arena, message->span), message->message);
        }
        sr_diagnostics_add(diagnostics, copy);
    }
}

static sr_digest make_digest(sr_arena *arena, const sr_session *session, sr_evaluation *answer) {
    sr_digest digest = sr_digest_make(arena, answer, &session->layers);
    const char *chosen = "no Score-P";
    if (session->installation) {
        chosen = sr_installation_title(session->arena, session->installation);
    }
    sr_digest_add(arena, &digest, "installation", chosen);
    sr_digest_add(arena, &digest, "status", session->diagnostics->errors > 0 ? "status 1" : "status 0");
    return digest;
}

/* Plans for an input with the rules of the side `own`, and stores a digest that lives in `arena`. If there
   is no answer, reports that and returns false. */
static bool plan_side(sr_invocation *outer, const char *operand, const side *own, const side *other,
                      sr_arena *arena, sr_digest *digest) {
    sr_arena session_arena = {0};
    sr_diagnostics messages = {.arena = &session_arena};
    sr_invocation inner = {.request = own->request};
    inner.session = (sr_session){.arena = &session_arena,
                                 .diagnostics = &messages,
                                 .request = &inner.request,
                                 .progress = outer->session.progress};
    const char *input = sr_invocation_prepare_input(&inner, operand);
    sr_evaluation *answer = NULL;
    if (input) {
        remove_compared_rules(&session_arena, &inner.request, own, other);
    }
    if (input && sr_session_open(&inner.session, input) && sr_session_plan(&inner.session)) {
        answer = sr_session_answer(&inner.session);
    }
    if (answer) {
        *digest = make_digest(arena, &inner.session, answer);
        pass_on_warnings(&inner.session, outer->session.diagnostics);
    } else {
        sr_buffer text = {.arena = &session_arena};
        sr_messages_write(&text, &messages, false);
        sr_fail(outer->session.diagnostics, "there is no plan for '%s' with the %s rules\n%.*s", operand,
                own->name, (int)text.length - 1, sr_buffer_text(&text));
    }
    sr_session_close(&inner.session);
    sr_arena_free(&session_arena);
    return answer != NULL;
}

static bool compare_input(sr_invocation *invocation, const char *operand, const side *old, const side *new,
                          sr_changes *changes) {
    if (sr_file_is_special(operand)) {
        return sr_fail(invocation->session.diagnostics, "'%s' would be read twice, so it cannot be a pipe",
                       operand);
    }
    sr_arena digests = {0};
    sr_digest before;
    sr_digest after;
    bool has_both = plan_side(invocation, operand, old, new, &digests, &before) &&
                    plan_side(invocation, operand, new, old, &digests, &after);
    if (has_both) {
        sr_changes_add(changes, operand, &before, &after);
    }
    sr_arena_free(&digests);
    return has_both;
}

/* Returns the golden cases below a folder that is no input itself, and otherwise just the operand. */
static sr_strings inputs_of(sr_arena *arena, const char *operand) {
    /* What is wrong with an operand is reported when it is opened. */
    sr_diagnostics unreported = {.arena = arena};
    sr_suite suite = {.arena = arena, .diagnostics = &unreported};
    sr_strings inputs = {0};
    if (sr_suite_discover(&suite, operand)) {
        SR_EACH(found, suite.cases) {
            SR_PUSH(arena, inputs, found->folder);
        }
    }
    if (inputs.count == 0) {
        SR_PUSH(arena, inputs, operand);
    }
    return inputs;
}

static sr_exit_status diff(sr_invocation *invocation) {
    sr_arena *arena = invocation->session.arena;
    sr_diagnostics *diagnostics = invocation->session.diagnostics;
    sr_strings new_paths = sr_cli_values(arena, &invocation->line, &against_option);
    if (new_paths.count == 0) {
        sr_fail(diagnostics, "the new rules are missing, as in 'scorep-rules diff --rules OLD --against NEW "
                             "INPUT'");
        return SR_UNUSABLE;
    }
    sr_strings old_paths = {0};
    SR_EACH(rules, invocation->request.rules) {
        if (!rules->is_text) {
            SR_PUSH(arena, old_paths, rules->argument);
        }
    }
    /* The machine's rules are likely a copy of the old ones, and would hide all that the new ones remove. */
    invocation->request.ignores_machine_rules = old_paths.count > 0;
    side old = make_side(arena, "old", &invocation->request, old_paths);
    side new = make_side(arena, "new", &invocation->request, new_paths);
    if (!sr_request_options_read_pipes(&old.request, diagnostics) ||
        !sr_request_options_read_pipes(&new.request, diagnostics)) {
        return SR_UNUSABLE;
    }
    sr_changes changes = {.arena = arena};
    sr_strings inputs = {0};
    SR_EACH(operand, invocation->line.operands) {
        sr_strings_append(arena, &inputs, inputs_of(arena, *operand));
    }
    SR_EACH(input, inputs) {
        if (!compare_input(invocation, *input, &old, &new, &changes)) {
            return SR_UNUSABLE;
        }
    }
    sr_changes_write(&invocation->out, &changes);
    invocation->out_comes_last = true;
    if (changes.changed_input_count > 0) {
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_diff = {
    .name = "diff",
    .summary = "Show what other rules would change in the plans",
    .operands = "INPUT...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .own_options = {&against_option},
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = diff,
};
