#include "runtime/plan/modules.h"

#include <string.h>

/* Returns the fact for which the target loads modules, or NULL. */
static const char *find_loader_fact(const sr_evaluation *evaluation, uint32_t target) {
    const sr_program *program = evaluation->view->program;
    if (sr_evaluation_target(evaluation, target)->type != SR_EXECUTABLE) {
        return NULL;
    }
    SR_EACH(name, program->evidence_tables.loader_facts) {
        uint32_t fact = sr_program_fact(program, *name);
        if (fact < program->facts.count && sr_facts_hold(&evaluation->facts, fact, target)) {
            return *name;
        }
    }
    return NULL;
}

static void add_links(sr_arena *arena, sr_target *program, sr_indexes modules) {
    sr_links links = program->own;
    memset(&program->own.targets, 0, sizeof program->own.targets);
    SR_EACH(linked, links.targets) {
        SR_PUSH(arena, program->own.targets, *linked);
    }
    SR_EACH(module, modules) {
        SR_PUSH(arena, program->own.targets, *module);
    }
}

/* `loader_facts` is by target, and is kept. */
static sr_model_view *make_view(const sr_model_view *view, const char **loader_facts, sr_indexes modules) {
    sr_model *model = SR_NEW(view->arena, sr_model);
    *model = *view->model;
    memset(&model->targets, 0, sizeof model->targets);
    for (size_t i = 0; i < view->model->targets.count; i++) {
        SR_PUSH(view->arena, model->targets, view->model->targets.items[i]);
        if (loader_facts[i]) {
            add_links(view->arena, &model->targets.items[i], modules);
        }
    }
    sr_model_view *wider = sr_model_view_derive(view, model);
    wider->loader_facts = loader_facts;
    return wider;
}

sr_model_view *sr_modules_link_to_loaders(const sr_evaluation *evaluation) {
    const sr_model_view *view = evaluation->view;
    sr_indexes modules = {0};
    SR_EACH(target, view->built) {
        if (sr_evaluation_target(evaluation, *target)->type == SR_MODULE_LIBRARY) {
            SR_PUSH(evaluation->arena, modules, *target);
        }
    }
    if (modules.count == 0) {
        return NULL;
    }
    const char **loader_facts = SR_NEW_ARRAY(view->arena, const char *, view->model->targets.count);
    bool has_loader = false;
    SR_EACH(target, view->built) {
        loader_facts[*target] = find_loader_fact(evaluation, *target);
        has_loader |= loader_facts[*target] != NULL;
    }
    if (!has_loader) {
        return NULL;
    }
    return make_view(view, loader_facts, modules);
}
