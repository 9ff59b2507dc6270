/* Needs flow up: a link must provide for all the code that it holds.

   If `core` is compiled with --cuda and `app` links it, that vote competes at the link of `app` with its own
   rank. Votes that ask for nothing, such as --nocuda or `drop`, stay where they are, and so do flags. */
#include "runtime/plan/needs.h"
#include "runtime/plan/phases.h"

/* Code that is compiled with a `changes_code` switch does not link without it. So at a link over such code,
   votes against the switch are removed, whatever their rank. */
static void remove_votes_against(sr_evaluation *evaluation, const sr_option *option) {
    sr_arena scratch = {0};
    const bool *needs_switch =
        sr_evaluation_mark_compiled_with(&scratch, evaluation, option, SR_CHOSEN_VOTES);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link && needs_switch[step->target]) {
            sr_votes_keep_only_on(&step->chosen, &option->key);
        }
    }
    sr_arena_free(&scratch);
}

static bool is_argument(const sr_key *key) {
    return key->kind == SR_KEY_OPTION || key->kind == SR_KEY_ADDITION;
}

void sr_phase_flow_up(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    sr_option_list options = sr_evaluation_voted_options(&scratch, evaluation, SR_CHOSEN_VOTES);
    SR_EACH(option, options) {
        if ((*option)->changes_code) {
            remove_votes_against(evaluation, *option);
        }
    }
    sr_arena_free(&scratch);
    sr_needs_carry_up(evaluation, is_argument);
}
