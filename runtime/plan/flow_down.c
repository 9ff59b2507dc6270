/* Options that flow down, such as --thread for OpenMP code.

   A library is compiled once, and its OpenMP code works only with the thread system that it was compiled for.
   So each program imposes the value of its link on the targets under it that have the fact. Every other link
   over those targets must then follow. A program follows only to a variant of its own value, and then has a
   new value to impose. So the two steps make a round, and rounds are run until no program changes:

       a (omp:ompt)     b (omp)      c (omp)
               \       /      \      /
                  ab             bc

   In the first round `ab` gets omp:ompt from `a`, `bc` gets omp, and `b` follows `ab`. In the second `bc`
   gets omp:ompt from `b`, and `c` follows. The third changes nothing. The rounds always end, because a
   program only ever moves from a value to a longer one. Programs with values that do not agree are a
   conflict.

   All this is done in two passes, each with its own "roots" in the part of the programs. In the first, they
   are the selected executables. In the second, they are the libraries that nothing links, which decide for
   the code that the first pass did not reach. */
#include <string.h>

#include "runtime/plan/conflicts.h"
#include "runtime/plan/flow.h"
#include "runtime/plan/phases.h"

/* Nearly every project is settled within this many rounds. One that is not has a long chain of
   programs, and would take a pass over the whole graph for each of them, so refine_connected_programs
   then cuts that short. */
enum { ROUNDS_WITHOUT_SHORTCUT = 8 };

/* The flow of one option. */
typedef struct {
    sr_evaluation *evaluation;
    const sr_key *key;
    uint32_t fact;           /* The option flows to the targets of which this holds. */
    const bool *is_root;     /* By target: it imposes its value in the current pass. */
    bool *was_root;          /* By target: it is a root in this pass or was one in the first. */
    sr_vote *imposed;        /* By target: the vote imposed on it. Its `setting` is NULL if there is none. */
    sr_vote *imposed_before; /* The same, as the first pass left it. The second cannot change these. */
} down_flow;

/* Whether `variant` is a variant of `plain`, and not the same. */
static bool refines(const sr_vote *variant, const sr_vote *plain) {
    return sr_setting_satisfies(variant->setting, plain->setting) &&
           !sr_setting_satisfies(plain->setting, variant->setting);
}

/* Returns the vote for the option at the target's link, or NULL if it has none or Score-P does not link
   it. */
static const sr_vote *vote_of_link(const down_flow *state, uint32_t target) {
    const sr_step_state *link = sr_evaluation_link(state->evaluation, target);
    if (!link) {
        return NULL;
    }
    return sr_votes_for_key(link->chosen, state->key);
}

/* Whether the programs of the current pass decide the value of this target, if they are over it. */
static bool takes_value_from_above(const down_flow *state, uint32_t target) {
    return !state->imposed_before[target].setting && sr_evaluation_measures(state->evaluation, target) &&
           sr_facts_hold(&state->evaluation->facts, state->fact, target);
}

static void warn_of_override(const down_flow *state, uint32_t target, const sr_vote *own,
                             const sr_vote *imposed) {
    sr_evaluation *evaluation = state->evaluation;
    sr_conflict conflict = {.target = target,
                            .severity = SR_WARNING,
                            .blamed = own,
                            .summary = sr_text_format(evaluation->arena, "%s gives way to %s",
                                                      own->setting->text, imposed->setting->text)};
    sr_conflicts_report(
        evaluation, conflict,
        "'%s' gets %s to agree with '%s', in spite of %s; give the program that value too, or "
        "skip the target",
        sr_evaluation_target_name(evaluation, target), imposed->setting->text,
        sr_evaluation_target_name(evaluation, imposed->passed_on_by),
        sr_conflicts_describe_vote(evaluation, target, own));
}

/* Gives the vote to each step of the target that Score-P runs. A step that has this setting already keeps its
   own vote for it. Warns once if that undoes a vote of a higher rank, which a user would expect to win. */
static void impose(down_flow *state, uint32_t target, sr_vote vote) {
    sr_evaluation *evaluation = state->evaluation;
    state->imposed[target] = vote;
    bool may_warn = evaluation->view->selected[target] && !evaluation->has_conflicts;
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    SR_EACH(step, steps) {
        const sr_vote *own = sr_votes_for_key(step->chosen, state->key);
        if (!step->is_instrumented || (own && sr_vote_same_setting(own, &vote))) {
            continue;
        }
        if (may_warn && own && sr_vote_compare_ranks(own, &vote) > 0 &&
            !sr_setting_satisfies(vote.setting, own->setting)) {
            warn_of_override(state, target, own, &vote);
            may_warn = false;
        }
        sr_votes_replace(evaluation->arena, &step->chosen, vote);
    }
}

/* Returns a copy of the vote, marked as passed on by that program along that route. */
static sr_vote passed_on(const sr_vote *vote, uint32_t program, sr_route route) {
    sr_vote copy = *vote;
    copy.passed_on_by = program;
    copy.route = route;
    return copy;
}

/* The first step of a round: the programs impose their values on the code under them. */
static void impose_on_code_below(down_flow *state) {
    sr_evaluation *evaluation = state->evaluation;
    sr_arena scratch = {0};
    sr_flow *flow = sr_flow_create(&scratch, evaluation, SR_FLOW_DOWN, SR_KEEP_ALL_RANKS);
    SR_EACH(target, evaluation->view->built) {
        const sr_vote *vote = vote_of_link(state, *target);
        if (state->is_root[*target] && vote && sr_setting_is_need(vote->setting)) {
            sr_flow_offer(flow, *target, passed_on(vote, *target, SR_ROUTE_DOWN));
        }
    }
    sr_flow_spread(flow);
    SR_EACH(target, evaluation->view->built) {
        sr_votes from_above = sr_flow_arrivals(flow, *target);
        if (from_above.count > 0 && takes_value_from_above(state, *target)) {
            from_above = sr_votes_copy(&scratch, from_above);
            sr_conflicts_settle_programs(evaluation, *target, &from_above);
            impose(state, *target, from_above.items[0]);
        }
    }
    sr_arena_free(&scratch);
}

/* Lets the target's link follow the vote that was imposed on code under it, if it may.
   Returns whether that changed the value of a program. */
static bool follow(down_flow *state, uint32_t target, const sr_vote *below) {
    if (!state->was_root[target]) {
        if (!state->imposed[target].setting) {
            impose(state, target, *below);
        }
        return false;
    }
    const sr_vote *own = vote_of_link(state, target);
    if (!own || !refines(below, own)) {
        return false;
    }
    impose(state, target, *below);
    return true;
}

/* The second step of a round: the links follow the code under them. Returns whether a program changed.
   Where that code has values that do not agree, the first is taken, and link_checks.c reports the others. */
static bool let_links_follow(down_flow *state) {
    sr_evaluation *evaluation = state->evaluation;
    sr_arena scratch = {0};
    sr_flow *flow = sr_flow_create(&scratch, evaluation, SR_FLOW_UP, SR_KEEP_ALL_RANKS);
    SR_EACH(target, evaluation->view->built) {
        const sr_vote *vote = &state->imposed[*target];
        if (vote->setting) {
            sr_flow_offer(flow, *target, passed_on(vote, vote->passed_on_by, SR_ROUTE_FOLLOWED));
        }
    }
    sr_flow_spread(flow);
    bool changed = false;
    SR_EACH(target, evaluation->view->built) {
        if (!sr_evaluation_link(evaluation, *target)) {
            continue;
        }
        sr_votes from_below = sr_votes_copy(&scratch, sr_flow_arrivals(flow, *target));
        sr_votes_settle(&from_below, NULL, NULL);
        if (from_below.count > 0 && follow(state, *target, &from_below.items[0])) {
            changed = true;
        }
    }
    sr_arena_free(&scratch);
    return changed;
}

/* Returns the targets that can be reached from one along `edges`, itself included, without entering a vertex
   that is marked in `visited`. It marks those that it enters, so all calls with the same marks take linear
   time. */
static sr_indexes visit_new_targets(sr_arena *arena, const sr_digraph *edges, uint32_t start, bool *visited) {
    sr_indexes targets = {0};
    sr_indexes to_visit = {0};
    SR_PUSH(arena, to_visit, sr_vertex_built(start));
    while (to_visit.count > 0) {
        uint32_t vertex = to_visit.items[--to_visit.count];
        if (visited[vertex]) {
            continue;
        }
        visited[vertex] = true;
        if (sr_vertex_is_built(vertex)) {
            SR_PUSH(arena, targets, sr_vertex_target(vertex));
        }
        sr_indexes neighbours = sr_digraph_neighbours(edges, vertex);
        for (size_t i = 0; i < neighbours.count; i++) {
            SR_PUSH(arena, to_visit, neighbours.items[i]);
        }
    }
    return targets;
}

/* The state of refine_connected_programs. */
typedef struct {
    sr_arena arena;
    sr_indexes refined; /* The programs that have a variant to pass on. It grows during the search. */
    bool *visited_down, *visited_up; /* By vertex: the search has been there, in that direction. */
} variant_search;

/* Lets the programs that share code with this one follow its variant, and lists those that did. */
static void refine_neighbours(down_flow *state, variant_search *search, uint32_t program) {
    const sr_link_graph *graph = &state->evaluation->view->graph;
    sr_vote variant = passed_on(vote_of_link(state, program), program, SR_ROUTE_FOLLOWED);
    sr_indexes below = visit_new_targets(&search->arena, &graph->down, program, search->visited_down);
    SR_EACH(library, below) {
        if (!takes_value_from_above(state, *library)) {
            continue;
        }
        sr_indexes above = visit_new_targets(&search->arena, &graph->up, *library, search->visited_up);
        SR_EACH(other, above) {
            if (state->is_root[*other] && follow(state, *other, &variant)) {
                SR_PUSH(&search->arena, search->refined, *other);
            }
        }
    }
}

/* Does for the programs what many rounds would do, in one search: each program that has just followed passes
   its variant on to those that share code with it, and so on. The next round then brings the libraries into
   line, and finds any conflict. */
static void refine_connected_programs(down_flow *state) {
    const sr_model_view *view = state->evaluation->view;
    variant_search search = {0};
    search.visited_down = SR_NEW_ARRAY(&search.arena, bool, view->graph.down.vertex_count);
    search.visited_up = SR_NEW_ARRAY(&search.arena, bool, view->graph.up.vertex_count);
    SR_EACH(target, view->built) {
        const sr_vote *vote = &state->imposed[*target];
        if (state->is_root[*target] && vote->setting && vote->route == SR_ROUTE_FOLLOWED &&
            vote_of_link(state, *target)) {
            SR_PUSH(&search.arena, search.refined, *target);
        }
    }
    for (size_t i = 0; i < search.refined.count; i++) {
        refine_neighbours(state, &search, search.refined.items[i]);
    }
    sr_arena_free(&search.arena);
}

/* Runs rounds with the marked targets as the programs, until none of them changes or there is a conflict. */
static void run_pass(down_flow *state, const bool *is_root) {
    const sr_model_view *view = state->evaluation->view;
    size_t size = view->model->targets.count * sizeof *state->imposed;
    state->is_root = is_root;
    SR_EACH(target, view->built) {
        state->was_root[*target] |= is_root[*target];
    }
    memcpy(state->imposed_before, state->imposed, size);
    for (size_t round = 1;; round++) {
        memcpy(state->imposed, state->imposed_before, size);
        impose_on_code_below(state);
        if (!let_links_follow(state) || state->evaluation->has_conflicts) {
            return;
        }
        if (round >= ROUNDS_WITHOUT_SHORTCUT) {
            refine_connected_programs(state);
        }
    }
}

static const bool *mark_selected_executables(sr_arena *arena, const sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    bool *marks = SR_NEW_ARRAY(arena, bool, view->model->targets.count);
    SR_EACH(target, view->built) {
        marks[*target] =
            view->selected[*target] && sr_evaluation_target(evaluation, *target)->type == SR_EXECUTABLE;
    }
    return marks;
}

/* Marks the selected libraries that no selected link of Score-P's holds. */
static const bool *mark_top_libraries(sr_arena *arena, const sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    sr_indexes directly_linked = {0};
    SR_EACH(target, view->built) {
        if (!view->selected[*target] || !sr_evaluation_link(evaluation, *target)) {
            continue;
        }
        sr_indexes vertices = sr_digraph_neighbours(&view->graph.down, sr_vertex_built(*target));
        SR_EACH(vertex, vertices) {
            SR_PUSH(arena, directly_linked, *vertex);
        }
    }
    const bool *is_held = sr_link_graph_mark(arena, &view->graph.down, directly_linked, NULL);
    bool *marks = SR_NEW_ARRAY(arena, bool, view->model->targets.count);
    SR_EACH(target, view->built) {
        marks[*target] = view->selected[*target] && !is_held[*target] &&
                         sr_evaluation_target(evaluation, *target)->type != SR_EXECUTABLE;
    }
    return marks;
}

static void flow_option_down(sr_evaluation *evaluation, const sr_option *option) {
    const sr_model_view *view = evaluation->view;
    uint32_t fact = option->flow_fact;
    if (fact == view->program->facts.count) {
        return;
    }
    sr_arena scratch = {0};
    size_t count = view->model->targets.count;
    down_flow state = {.evaluation = evaluation,
                       .key = &option->key,
                       .fact = fact,
                       .was_root = SR_NEW_ARRAY(&scratch, bool, count),
                       .imposed = SR_NEW_ARRAY(&scratch, sr_vote, count),
                       .imposed_before = SR_NEW_ARRAY(&scratch, sr_vote, count)};
    run_pass(&state, mark_selected_executables(&scratch, evaluation));
    run_pass(&state, mark_top_libraries(&scratch, evaluation));
    sr_arena_free(&scratch);
}

void sr_phase_flow_down(sr_evaluation *evaluation) {
    sr_option_list options = sr_evaluation_voted_options(evaluation->arena, evaluation, SR_CHOSEN_VOTES);
    SR_EACH(option, options) {
        if ((*option)->flow_facts.count > 0) {
            flow_option_down(evaluation, *option);
        }
    }
}
