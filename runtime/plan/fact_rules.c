/* Runs the rules that say `uses`, `skip` and `skip source`.

   Facts only travel from what is linked to what links it. So one pass over the cycles of the link graph, the
   lowest first, finds them all. A cycle first inherits the facts of what it links, and then the rules run for
   its steps, stratum by stratum. The compiler has ordered the strata so that each fact is complete before a
   rule tests its absence: `not uses mpi => uses serial` runs after `link MPI::* => uses mpi`. */
#include "runtime/plan/phases.h"

/* Says a fact of the step or of its target. Returns whether that was new. */
static bool add_fact(sr_runner *runner, uint32_t fact, sr_step_state *step) {
    if (fact != SR_FACT_SOURCE_SKIPPED) {
        sr_facts *facts = &runner->evaluation->facts;
        if (!sr_facts_may_hold(facts, fact)) {
            sr_vm_forget_answers(runner->vm);
        }
        return sr_facts_add(facts, fact, step->target);
    }
    if (step->is_link || step->is_skipped) {
        return false;
    }
    step->is_skipped = true;
    return true;
}

/* Says the facts of a firing at the step. Returns whether any of them was new. */
static bool add_facts(sr_runner *runner, const sr_firing *firing, sr_step_state *step) {
    bool any_new = false;
    SR_EACH(effect, firing->effects) {
        if (effect->kind == SR_EFFECT_FACT && add_fact(runner, effect->fact, step)) {
            any_new = true;
        }
    }
    return any_new;
}

/* Runs the stratum's rules for each step of the target. Returns whether they said a new fact. */
static bool run_for_target(sr_runner *runner, const sr_stratum *stratum, uint32_t target) {
    sr_evaluation *evaluation = runner->evaluation;
    bool any_new = false;
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    SR_EACH(step, steps) {
        sr_runner_begin_step(runner, step);
        sr_rule_pass pass = {.rules = stratum->rules};
        const sr_firing *firing = NULL;
        while ((firing = sr_runner_next_firing(runner, &pass))) {
            if (add_facts(runner, firing, step)) {
                any_new = true;
            }
        }
    }
    return any_new;
}

/* Runs the stratum for the targets of a cycle. Rules that read what they say run until nothing is new. */
static void run_stratum(sr_runner *runner, const sr_stratum *stratum, sr_indexes vertices) {
    bool any_new = false;
    do {
        any_new = false;
        SR_EACH(vertex, vertices) {
            if (sr_vertex_is_built(*vertex) && run_for_target(runner, stratum, sr_vertex_target(*vertex))) {
                any_new = true;
            }
        }
    } while (any_new && stratum->recursive);
}

/* Finds all facts of a cycle, whose members are `vertices`. Those of the cycles under it must be complete. */
static void complete_cycle(sr_runner *runner, sr_indexes vertices) {
    bool has_steps = false;
    SR_EACH(vertex, vertices) {
        sr_facts_inherit(&runner->evaluation->facts, *vertex);
        has_steps |= sr_vertex_is_built(*vertex);
    }
    if (!has_steps) {
        return;
    }
    SR_EACH(stratum, runner->evaluation->view->program->strata) {
        run_stratum(runner, stratum, vertices);
    }
}

/* Whether the target has steps, and neither it nor all of its sources are skipped. */
static bool is_measured(const sr_evaluation *evaluation, uint32_t target) {
    sr_step_states steps = sr_evaluation_steps(evaluation, target);
    if (steps.count == 0 || sr_facts_hold(&evaluation->facts, SR_FACT_SKIPPED, target)) {
        return false;
    }
    SR_EACH(step, steps) {
        if (!step->is_link && !step->is_skipped) {
            return true;
        }
    }
    /* A target that only links has no sources to skip. */
    return steps.items[0].is_link;
}

/* Score-P compiles the targets that it measures, less their skipped sources. It links every target that holds
   any of their code, even one that is skipped, because that code needs Score-P's libraries. */
static void mark_instrumented_steps(sr_evaluation *evaluation) {
    sr_arena scratch = {0};
    sr_indexes measured = {0};
    SR_EACH(target, evaluation->view->built) {
        if (is_measured(evaluation, *target)) {
            evaluation->measured[*target] = true;
            SR_PUSH(&scratch, measured, sr_vertex_built(*target));
        }
    }
    const bool *holds_measured_code =
        sr_link_graph_mark(&scratch, &evaluation->view->graph.up, measured, NULL);
    sr_search outside = {.reach = SR_REACH_LIBRARY,
                         .globs = evaluation->view->request->instrumented_libraries};
    const bool *links_measured_library = sr_reach_find(&scratch, &evaluation->view->reach_index, &outside);
    SR_EACH(step, evaluation->steps) {
        if (step->is_link) {
            step->is_instrumented = holds_measured_code[step->target] ||
                                    (links_measured_library && links_measured_library[step->target]);
        } else {
            step->is_instrumented = sr_evaluation_measures(evaluation, step->target) && !step->is_skipped;
        }
    }
    sr_arena_free(&scratch);
}

void sr_phase_run_fact_rules(sr_runner *runner) {
    sr_evaluation *evaluation = runner->evaluation;
    const sr_partition *cycles = &evaluation->view->graph.cycles;
    for (uint32_t cycle = 0; cycle < cycles->count; cycle++) {
        complete_cycle(runner, sr_digraph_neighbours(&cycles->members, cycle));
    }
    mark_instrumented_steps(evaluation);
}
