/* `eval` lists the targets for which a condition holds.

   The condition becomes a rule of the highest layer. So the import records what it reads, and the sources
   that it tells apart get steps of their own. The rule's note changes nothing in the plan, and is never
   shown. */
#include <string.h>

#include "lang/syntax/parse.h"
#include "runtime/cli/command.h"
#include "runtime/report/matches.h"

#define CONDITION_NAME "condition"

/* The output stands on a line of its own, so that a message about the condition shows nothing else. */
#define OUTPUT "\n    => note \"holds\""

/* Parses the text, and stores how many statements it has. Returns its syntax errors. */
static sr_diagnostics parse(sr_arena *arena, const char *text, size_t *statement_count) {
    sr_diagnostics errors = {.arena = arena};
    const sr_source *source = sr_source_decode(arena, CONDITION_NAME, text, strlen(text));
    *statement_count = 0;
    if (source) {
        *statement_count = sr_syntax_parse(source, &errors)->statements.count;
    }
    return errors;
}

/* Returns whether the condition with our output is one rule. If not, it reports why in terms of the condition
   alone. That is never a whole statement, so a text that parses by itself is something else. */
static bool check_condition(const char *condition, const char *rule, sr_diagnostics *diagnostics) {
    size_t count = 0;
    sr_diagnostics alone = parse(diagnostics->arena, condition, &count);
    sr_diagnostics whole = parse(diagnostics->arena, rule, &count);
    if (alone.errors > 0 && whole.errors > 0) {
        sr_diagnostics_add_all(diagnostics, &alone);
        return false;
    }
    if (alone.errors == 0 || count != 1) {
        return sr_fail(diagnostics, "eval takes one condition, which is what stands before a rule's '=>'");
    }
    return true;
}

/* Removes what the rules say about the plan and the installation, which is not what was asked. Bad values in
   the condition itself stay. */
static void drop_messages_of_plan(sr_diagnostics *diagnostics, const sr_rule *rule) {
    sr_diagnostics kept = {.arena = diagnostics->arena};
    SR_EACH(message, diagnostics->list) {
        bool is_about_condition = message->severity == SR_ERROR && message->span.source == rule->span.source;
        bool is_about_input = message->severity == SR_WARNING && !message->summary;
        if (is_about_condition || is_about_input) {
            sr_diagnostics_add(&kept, *message);
        }
    }
    *diagnostics = kept;
}

static sr_exit_status eval(sr_invocation *invocation) {
    sr_session *session = &invocation->session;
    const char *condition = invocation->line.operands.items[1];
    const char *text = sr_text_format(session->arena, "%s" OUTPUT, condition);
    if (!check_condition(condition, text, session->diagnostics)) {
        return SR_UNUSABLE;
    }
    const char *input = sr_invocation_prepare_input(invocation, invocation->line.operands.items[0]);
    SR_PUSH(session->arena, invocation->request.rules,
            (sr_extra_rules){.is_text = true, .argument = text, .name = CONDITION_NAME});
    if (!input || !sr_session_open(session, input) || !sr_session_plan(session)) {
        return SR_UNUSABLE;
    }
    const sr_rule *rule = &session->program->rules.items[session->program->rules.count - 1];
    bool lacks_installation = !session->installation && session->diagnostics->errors > 0 &&
                              session->evaluations.items[0]->diagnostics.errors == 0;
    drop_messages_of_plan(session->diagnostics, rule);
    if (lacks_installation) {
        sr_diagnose(session->diagnostics, SR_NOTE, "no Score-P fits, so the values scorep.* are unset");
    }
    sr_evaluation *answer = sr_session_answer(session);
    if (!answer || session->diagnostics->errors > 0) {
        return SR_UNUSABLE;
    }
    if (sr_matches_write(&invocation->out, answer, rule, session->diagnostics) == 0) {
        sr_diagnose(session->diagnostics, SR_NOTE, "the condition holds for no target");
        return SR_ANSWER_IS_NO;
    }
    return SR_DONE;
}

const sr_cli_command sr_cli_eval = {
    .name = "eval",
    .summary = "List the targets for which a condition holds",
    .operands = "INPUT CONDITION",
    .min_operands = 2,
    .max_operands = 2,
    .shared_options = SR_ACCEPTS_PLANNING,
    .run = eval,
};
