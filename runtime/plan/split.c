/* Splits compile groups into steps whose sources the rules cannot tell apart.

   Running every rule for every source would cost too much, and only the tests that read `source.path` can
   differ within a group. So just those run for each source, and the sources for which they all agree form one
   step. With the two rules

       source.path like "*.f" => --noopenmp
       source.path under "old" => skip source

   the group {a.f, b.f, c.f90, old/d.f} becomes {a.f, b.f}, {c.f90} and {old/d.f}. All later phases run once
   for each step, and its first source stands for the rest.

   That is not enough where an output holds the path, as `note "${source.path} is skipped"` does. Whether such
   a rule fires is not known yet. If it does, the runner marks the step, and the evaluation starts again with
   a step for each of its sources. */
#include "runtime/plan/phases.h"

typedef struct {
    sr_evaluation *evaluation;
    sr_runner *runner;
    sr_step_states steps; /* The steps that will replace the evaluation's. */
} splitter;

/* Returns a step that is like `whole`, but has only these sources. */
static sr_step_state make_part(splitter *state, const sr_step_state *whole, sr_strings sources) {
    sr_evaluation *evaluation = state->evaluation;
    sr_step *part = SR_NEW(evaluation->arena, sr_step);
    *part = *whole->in_model;
    part->sources = sources;
    sr_step_state step = sr_evaluation_new_step(evaluation, whole->target, part);
    step.is_split = true;
    return step;
}

/* Adds the step. If the source that is to be explained is among several of it, that gets its own. */
static void add_step(splitter *state, sr_step_state step) {
    sr_arena *arena = state->evaluation->arena;
    const char *explained = state->evaluation->view->request->explained_source;
    sr_strings sources = step.in_model->sources;
    if (!explained || sources.count == 1 || !sr_strings_find(sources, explained)) {
        SR_PUSH(arena, state->steps, step);
        return;
    }
    sr_strings parts[2] = {{0}, {0}};
    SR_EACH(source, sources) {
        SR_PUSH(arena, parts[sr_text_equal(*source, explained)], *source);
    }
    for (size_t i = 0; i < SR_COUNT(parts); i++) {
        sr_step_state part = make_part(state, &step, parts[i]);
        part.searched = step.searched;
        SR_PUSH(arena, state->steps, part);
    }
}

static void add_part(splitter *state, const sr_step_state *whole, sr_strings sources) {
    add_step(state, make_part(state, whole, sources));
}

/* Adds the step with all its sources, but without what rules have said of it. */
static void add_whole(splitter *state, const sr_step_state *whole) {
    sr_step_state step = sr_evaluation_new_step(state->evaluation, whole->target, whole->in_model);
    step.is_split = whole->is_split;
    step.searched = whole->searched;
    add_step(state, step);
}

static void add_answer(sr_buffer *answers, bool answer) {
    sr_buffer_add_char(answers, answer ? 'y' : 'n');
}

/* Writes a text that two sources of the group have in common only if they can share a step. */
static void write_answers(splitter *state, const sr_step_state *group, const char *source,
                          sr_buffer *answers) {
    const sr_model_view *view = state->evaluation->view;
    sr_step single = *group->in_model;
    single.sources = (sr_strings){.items = &source, .count = 1};
    sr_step_state step = sr_evaluation_new_step(state->evaluation, group->target, &single);
    sr_runner_begin_step(state->runner, &step);
    SR_EACH(test, view->program->source_tests) {
        for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
            if (language == single.language || test->names_language) {
                add_answer(answers, sr_vm_run_test(state->runner->vm, test->routine, language));
            }
        }
    }
    /* A unity file draws a warning, so no other source may stand for it. */
    add_answer(answers, sr_path_is_unity_source(source));
    state->runner->step = NULL;
}

static void split_by_answers(splitter *state, const sr_step_state *group) {
    sr_arena scratch = {0};
    sr_buffer answers = {.arena = &scratch};
    sr_map sources_by_answers = {0};
    SR_EACH(source, group->in_model->sources) {
        answers.length = 0;
        write_answers(state, group, *source, &answers);
        sr_strings *alike =
            SR_MAP_OBTAIN(&scratch, &sources_by_answers, sr_buffer_text(&answers), sr_strings);
        SR_PUSH(state->evaluation->arena, *alike, *source);
    }
    if (sources_by_answers.entries.count == 1) {
        add_whole(state, group);
    } else {
        SR_EACH(entry, sources_by_answers.entries) {
            add_part(state, group, *(const sr_strings *)entry->value);
        }
    }
    sr_arena_free(&scratch);
}

void sr_phase_split_groups(sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    if (view->program->source_tests.count == 0 && !view->request->explained_source) {
        return;
    }
    sr_arena scratch = {0};
    splitter state = {.evaluation = evaluation,
                      .runner = sr_runner_create(&scratch, evaluation, SR_RUN_TO_EXPLAIN)};
    SR_EACH(step, evaluation->steps) {
        if (step->in_model->sources.count > 1) {
            split_by_answers(&state, step);
        } else {
            add_whole(&state, step);
        }
    }
    sr_runner_destroy(state.runner);
    sr_arena_free(&scratch);
    sr_evaluation_set_steps(evaluation, state.steps);
}

void sr_phase_split_marked_steps(sr_evaluation *evaluation, const sr_evaluation *earlier) {
    splitter state = {.evaluation = evaluation};
    SR_EACH(step, earlier->steps) {
        if (!step->needs_split) {
            add_whole(&state, step);
            continue;
        }
        SR_EACH(source, step->in_model->sources) {
            add_part(&state, step, (sr_strings){.items = source, .count = 1});
        }
    }
    sr_evaluation_set_steps(evaluation, state.steps);
}
