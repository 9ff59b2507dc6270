/* An option that flows down: each program's value reaches the code under it that uses the declared fact.
   Selected executables decide first. Other links over that code follow, since they could not work otherwise.
   Then the libraries that nothing links decide for what is left. */
#include <string.h>

#include "runtime/eval/phases.h"

enum { MOST_ROUNDS = 8 };

typedef struct {
    sr_arena *arena;
    sr_evaluation *evaluation;
    const sr_option *option;
    uint32_t fact;
    const sr_vote **decided; /* By target. */
    bool *has_voted;         /* By target. */
} descent;

static void warn_of_override(descent *state, const sr_step_state *step, const sr_vote *old,
                             const sr_vote *vote) {
    sr_evaluation *evaluation = state->evaluation;
    sr_contest contest = {evaluation, step->target};
    sr_conflict_report(
        &contest, old, SR_WARNING,
        sr_text_format(evaluation->arena, "%s gives way to %s", old->argument->text, vote->argument->text),
        "'%s' gets %s to agree with '%s', in spite of %s; give the program that value too, or skip the "
        "target",
        sr_evaluation_target(evaluation, step->target)->name, vote->argument->text,
        sr_evaluation_target(evaluation, vote->via)->name, sr_conflict_describe(&contest, old));
}

static void impose(descent *state, uint32_t target, const sr_vote *vote) {
    state->decided[target] = vote;
    bool quiet = !state->evaluation->world->selected[target] || state->evaluation->conflicts > 0;
    sr_step_states steps = sr_evaluation_steps(state->evaluation, target);
    SR_EACH(step, steps) {
        const sr_vote *old = sr_votes_for(step->chosen, state->option);
        if (!step->active || (old && sr_text_equal(old->argument->text, vote->argument->text))) {
            continue;
        }
        if (old && !quiet && sr_vote_compare_ranks(old, vote) > 0 &&
            !sr_argument_satisfies(vote->argument, old->argument)) {
            warn_of_override(state, step, old, vote);
            quiet = true;
        }
        sr_votes_replace(state->evaluation->arena, &step->chosen, *vote);
    }
}

static const sr_vote *settle(descent *state, sr_votes offered, sr_conflict_handler *conflict,
                             uint32_t target) {
    sr_votes votes = sr_votes_copy(state->arena, offered);
    sr_votes_settle(&votes, conflict, &(sr_contest){state->evaluation, target});
    return votes.items;
}

static void let_programs_decide(descent *state, const bool *is_program) {
    sr_evaluation *evaluation = state->evaluation;
    sr_flow flow = sr_flow_begin(state->arena, evaluation, SR_KEEP_ALL_RANKS);
    SR_EACH(target, evaluation->world->built) {
        const sr_step_state *link = is_program[*target] ? sr_evaluation_link(evaluation, *target) : NULL;
        const sr_vote *vote = link ? sr_votes_for(link->chosen, state->option) : NULL;
        state->has_voted[*target] |= is_program[*target];
        if (vote && sr_argument_is_need(vote->argument)) {
            sr_flow_offer(
                &flow, *target,
                (sr_vote){vote->argument, vote->rule, vote->origin, *target, vote->strength, SR_ROUTE_DOWN});
        }
    }
    sr_flow_spread(&flow, false);
    SR_EACH(target, evaluation->world->built) {
        sr_votes wishes = sr_flow_at(&flow, *target);
        if (wishes.count > 0 && !state->decided[*target] && evaluation->instrumented[*target] &&
            sr_facts_hold(evaluation, state->fact, *target)) {
            impose(state, *target, settle(state, wishes, sr_conflict_of_programs, *target));
        }
    }
}

/* A program follows only to a variant of its own value. Returns whether one did. */
static bool let_others_follow(descent *state) {
    sr_evaluation *evaluation = state->evaluation;
    sr_flow flow = sr_flow_begin(state->arena, evaluation, SR_KEEP_ALL_RANKS);
    SR_EACH(target, evaluation->world->built) {
        if (state->decided[*target]) {
            sr_vote vote = *state->decided[*target];
            vote.route = SR_ROUTE_FOLLOWED;
            sr_flow_offer(&flow, *target, vote);
        }
    }
    sr_flow_spread(&flow, true);
    bool refined = false;
    SR_EACH(target, evaluation->world->built) {
        const sr_step_state *link = sr_evaluation_link(evaluation, *target);
        const sr_vote *below = link ? settle(state, sr_flow_at(&flow, *target), NULL, *target) : NULL;
        const sr_vote *own = below ? sr_votes_for(link->chosen, state->option) : NULL;
        bool refines = own && state->has_voted[*target] &&
                       sr_argument_satisfies(below->argument, own->argument) &&
                       !sr_argument_satisfies(own->argument, below->argument);
        if (refines || (below && !state->decided[*target] && !state->has_voted[*target])) {
            impose(state, *target, below);
        }
        refined |= refines;
    }
    return refined;
}

/* A refined program passes its variant on to its other libraries, and they to theirs. What is left after
   a few rounds is reported by the last check. */
static void decide(descent *state, const bool *is_program) {
    size_t size = state->evaluation->world->model->targets.count * sizeof *state->decided;
    const void *before = memcpy(sr_arena_allocate(state->arena, 1, size), state->decided, size);
    bool again = true;
    for (int round = 0; again && round < MOST_ROUNDS; round++) {
        memcpy(state->decided, before, size);
        let_programs_decide(state, is_program);
        again = let_others_follow(state) && state->evaluation->conflicts == 0;
    }
}

/* Marks the selected libraries that are linked, but into nothing that is selected. */
static const bool *find_top_libraries(descent *state) {
    const sr_world *world = state->evaluation->world;
    sr_indexes seeds = {0};
    SR_EACH(target, world->built) {
        sr_indexes linked = sr_digraph_neighbours(&world->graph.down, sr_vertex_built(*target));
        for (size_t i = 0;
             world->selected[*target] && sr_evaluation_link(state->evaluation, *target) && i < linked.count;
             i++) {
            SR_PUSH(state->arena, seeds, linked.items[i]);
        }
    }
    bool *marks = sr_graph_mark(state->arena, &world->graph.down, seeds, NULL);
    SR_EACH(target, world->built) {
        marks[*target] = !marks[*target] && world->selected[*target] && !state->has_voted[*target];
    }
    return marks;
}

void sr_flow_down(sr_evaluation *evaluation, const sr_option *option) {
    const sr_world *world = evaluation->world;
    uint32_t fact = sr_program_fact(world->program, option->flows_for);
    if (fact == world->program->facts.count) {
        return;
    }
    sr_arena scratch = {0};
    size_t count = world->model->targets.count;
    descent state = {&scratch,
                     evaluation,
                     option,
                     fact,
                     SR_NEW_ARRAY(&scratch, const sr_vote *, count),
                     SR_NEW_ARRAY(&scratch, bool, count)};
    bool *executables = SR_NEW_ARRAY(&scratch, bool, count);
    SR_EACH(target, world->built) {
        executables[*target] =
            world->selected[*target] && sr_evaluation_target(evaluation, *target)->type == SR_EXECUTABLE;
    }
    decide(&state, executables);
    decide(&state, find_top_libraries(&state));
    sr_arena_free(&scratch);
}
