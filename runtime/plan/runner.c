#include "runtime/plan/runner.h"

#include "lang/support/path.h"

/* The functions up to `host` are the callbacks of sr_vm_host, which has their contracts. */

static sr_vm_value read_variable(void *context, uint32_t name, sr_language language, bool is_bare,
                                 const sr_span *place) {
    const sr_runner *runner = context;
    sr_model_view *view = runner->evaluation->view;
    const sr_variable *variable = sr_model_view_variable(view, name, language, place);
    if (is_bare && !variable->common && !variable->holder) {
        sr_model_view_warn_once(view, SR_WARN_MISSING_QUOTES, place,
                                "there is no CMake variable '%s'; write \"%s\" for the text, or ${%s} for a "
                                "variable that may be unset",
                                variable->name, variable->name, variable->name);
    }
    return (sr_vm_value){.text = sr_variable_value(variable, view->model, runner->step->target),
                         .varies = variable->holder != NULL};
}

static const char *read_environment(void *context, const char *name) {
    const sr_runner *runner = context;
    return sr_plan_request_environment(runner->evaluation->view->request, name);
}

/* The name follows the path, also where -D gives that. */
static const char *read_compiler_name(const sr_evaluation *evaluation, const sr_compiler *compiler) {
    const char *path = evaluation->fixed_builtins[SR_BUILTIN_COMPILER_PATH];
    if (!path) {
        path = compiler->path;
    }
    if (!path) {
        return NULL;
    }
    return sr_path_name(path);
}

static const char *read_source_path(const sr_runner *runner) {
    const sr_step_state *step = runner->step;
    if (step->is_link) {
        return NULL;
    }
    /* Only a user's own rule draws a warning, since nobody could act on one about a shipped rule. */
    const sr_span *place = NULL;
    if (runner->purpose == SR_RUN_TO_EVALUATE && runner->rule && !runner->rule->shipped) {
        place = &runner->rule->span;
    }
    return sr_model_view_source(runner->evaluation->view, step->target, step->in_model, place);
}

static const char *read_target_built(const sr_runner *runner) {
    if (sr_evidence_is_complete(runner->evaluation->view->evidence, runner->step->target)) {
        return "TRUE";
    }
    return "FALSE";
}

static const char *read_builtin(void *context, sr_builtin builtin) {
    const sr_runner *runner = context;
    const sr_evaluation *evaluation = runner->evaluation;
    if (evaluation->fixed_builtins[builtin]) {
        return evaluation->fixed_builtins[builtin];
    }
    const sr_step_state *step = runner->step;
    const sr_target *target = sr_evaluation_target(evaluation, step->target);
    const sr_compiler *compiler = &evaluation->view->model->compilers[step->in_model->language];
    switch (builtin) {
    case SR_BUILTIN_LANG: return sr_language_name(step->in_model->language);
    case SR_BUILTIN_STEP: return step->is_link ? "link" : "compile";
    case SR_BUILTIN_TARGET_NAME: return target->name;
    case SR_BUILTIN_TARGET_TYPE: return sr_target_type_name(target->type);
    case SR_BUILTIN_TARGET_DIR: return target->directory;
    case SR_BUILTIN_TARGET_EXTERNAL: return target->external ? "TRUE" : "FALSE";
    case SR_BUILTIN_TARGET_TOOL: return target->is_tool ? "TRUE" : "FALSE";
    case SR_BUILTIN_TARGET_BUILT: return read_target_built(runner);
    case SR_BUILTIN_COMPILER_NAME: return read_compiler_name(evaluation, compiler);
    case SR_BUILTIN_SOURCE_PATH: return read_source_path(runner);
    case SR_BUILTIN_COMPILER_ID: return compiler->id;
    case SR_BUILTIN_COMPILER_VERSION: return compiler->version;
    case SR_BUILTIN_COMPILER_PATH: return compiler->path;
    default: return NULL;
    }
}

static sr_vm_answer test_reaches(void *context, uint32_t query, sr_language language, const sr_span *place) {
    const sr_runner *runner = context;
    sr_model_view *view = runner->evaluation->view;
    if (sr_reach_is_evidence(view->program->queries.items[query].reach)) {
        sr_evidence_question *question = sr_model_view_question(view, query, language);
        sr_finding finding = sr_evidence_answer(question, runner->step->target, runner->step->searched);
        return (sr_vm_answer){.holds = finding == SR_FOUND,
                              .is_unknown = finding == SR_NOT_KNOWN,
                              .varies = sr_evidence_varies(question)};
    }
    const sr_step *step = runner->step->in_model;
    const bool *answers = sr_model_view_answers(view, query, language, place);
    if (!answers) {
        return (sr_vm_answer){.holds = false, .varies = false};
    }
    if (!answers[runner->step->target]) {
        return (sr_vm_answer){.holds = false, .varies = true};
    }
    /* For `direct flag`, the target's answer only says that some step of it may have the flag. */
    const sr_search *search = sr_model_view_search(view, query, language);
    if (search->direct && search->reach == SR_REACH_FLAG) {
        return (sr_vm_answer){.holds = sr_reach_step_flag(step, search->globs) != NULL, .varies = true};
    }
    return (sr_vm_answer){.holds = true, .varies = true};
}

static sr_vm_answer test_uses(void *context, uint32_t fact, bool in_program) {
    const sr_runner *runner = context;
    if (fact == SR_FACT_SOURCE_SKIPPED) {
        return (sr_vm_answer){.holds = runner->step->is_skipped, .varies = true};
    }
    sr_facts *facts = &runner->evaluation->facts;
    sr_vm_answer answer = {.varies = sr_facts_may_hold(facts, fact)};
    if (in_program) {
        answer.holds = sr_facts_hold_in_program(facts, fact, runner->step->target);
    } else {
        answer.holds = sr_facts_hold(facts, fact, runner->step->target);
    }
    return answer;
}

static bool may_be_set(const sr_runner *runner, const sr_key *key) {
    const bool *is_set = runner->set_keys;
    return !is_set || is_set[key->index] || (key->additions && is_set[key->additions->index]);
}

static sr_vm_setting find_setting(void *context, const sr_setting *wanted) {
    const sr_runner *runner = context;
    const sr_vote *vote = sr_votes_satisfying(runner->step->chosen, wanted);
    if (!vote) {
        return (sr_vm_setting){.varies = may_be_set(runner, wanted->key)};
    }
    return (sr_vm_setting){.found = vote->setting, .varies = true};
}

static void report_bad_value(void *context, const sr_rule *rule, const sr_span *place, const char *problem) {
    const sr_runner *runner = context;
    sr_evaluation *evaluation = runner->evaluation;
    if (runner->purpose == SR_RUN_TO_EXPLAIN) {
        return;
    }
    sr_diagnostics_add(&evaluation->diagnostics,
                       (sr_diagnostic){.severity = SR_ERROR,
                                       .message = sr_text_copy(evaluation->arena, problem),
                                       .summary = "bad value",
                                       .span = *place,
                                       .target = sr_evaluation_target_name(evaluation, runner->step->target),
                                       .rule = rule->name});
}

static const sr_vm_host host = {.variable = read_variable,
                                .environment = read_environment,
                                .builtin = read_builtin,
                                .reaches = test_reaches,
                                .uses = test_uses,
                                .find_setting = find_setting,
                                .bad_value = report_bad_value};

sr_runner *sr_runner_create(sr_arena *arena, sr_evaluation *evaluation, sr_run_purpose purpose) {
    sr_runner *runner = SR_NEW(arena, sr_runner);
    *runner = (sr_runner){.evaluation = evaluation,
                          .purpose = purpose,
                          .vm = sr_vm_create(arena, evaluation->view->program, &host, runner)};
    return runner;
}

void sr_runner_destroy(sr_runner *runner) {
    sr_vm_destroy(runner->vm);
}

void sr_runner_take_votes_as_final(sr_runner *runner) {
    const sr_evaluation *evaluation = runner->evaluation;
    bool *is_set = SR_NEW_ARRAY(evaluation->arena, bool, evaluation->view->program->key_count);
    SR_EACH(step, evaluation->steps) {
        SR_EACH(vote, step->chosen) {
            is_set[vote->setting->key->index] = true;
        }
    }
    runner->set_keys = is_set;
}

void sr_runner_begin_step(sr_runner *runner, const sr_step_state *step) {
    runner->step = step;
    _Static_assert(2 * SR_TARGET_TYPE_COUNT <= SR_VM_KIND_COUNT, "each type has compiles and links");
    size_t kind = sr_evaluation_target(runner->evaluation, step->target)->type;
    if (step->is_link) {
        kind += SR_TARGET_TYPE_COUNT;
    }
    sr_vm_begin_step(runner->vm, step->in_model->language, kind);
}

const sr_firing *sr_runner_run(sr_runner *runner, const sr_rule *rule) {
    runner->rule = rule;
    const sr_firing *firing = sr_vm_run(runner->vm, rule);
    runner->rule = NULL;
    if (!firing || runner->purpose != SR_RUN_TO_EVALUATE) {
        return firing;
    }
    sr_evaluation *evaluation = runner->evaluation;
    evaluation->fired_rules[rule - evaluation->view->program->rules.items] = true;
    if (rule->outputs_read_source && runner->step->in_model->sources.count > 1) {
        evaluation->steps.items[runner->step - evaluation->steps.items].needs_split = true;
    }
    return firing;
}

const sr_firing *sr_runner_next_firing(sr_runner *runner, sr_rule_pass *pass) {
    const sr_rule *rules = runner->evaluation->view->program->rules.items;
    const sr_firing *firing = NULL;
    while (!firing) {
        pass->position = sr_vm_skip_idle_rules(runner->vm, pass->rules, pass->position);
        if (pass->position == pass->rules.count) {
            return NULL;
        }
        firing = sr_runner_run(runner, &rules[pass->rules.items[pass->position++]]);
    }
    return firing;
}

void sr_runner_add_votes(const sr_runner *runner, const sr_firing *firing, sr_arena *arena, sr_votes *votes) {
    SR_EACH(effect, firing->effects) {
        if (effect->kind == SR_EFFECT_SETTING) {
            SR_PUSH(arena, *votes,
                    (sr_vote){.setting = effect->setting,
                              .rule = firing->rule,
                              .origin = (uint32_t)(runner->step - runner->evaluation->steps.items),
                              .strength = effect->strength,
                              .route = SR_ROUTE_OWN});
        }
    }
}
