#include "runtime/evidence/words.h"

#include <string.h>

#include "lang/support/path.h"
#include "runtime/evidence/source_files.h"

struct sr_words {
    sr_arena *arena;
    const sr_model *model;
    const sr_evidence_request *request;
    sr_source_files *files;                      /* It is NULL for a model file. */
    const sr_phrases *phrases[SR_DIALECT_COUNT]; /* These are for a model file. */
    sr_source_findings **by_target; /* Each has an entry for each compile group, or is NULL until asked. */
    sr_map by_part;                 /* The findings for steps that have only some sources of their group. */
};

struct sr_word_question {
    sr_words *words;
    sr_strings globs;
    bool *is_asked; /* By pattern of the request. */
};

sr_words *sr_words_create(sr_arena *arena, const sr_model *model, const sr_evidence_request *request) {
    sr_words *words = SR_NEW(arena, sr_words);
    *words = (sr_words){.arena = arena,
                        .model = model,
                        .request = request,
                        .by_target = SR_NEW_ARRAY(arena, sr_source_findings *, model->targets.count)};
    if (request->tree) {
        words->files = sr_source_files_create(arena, request);
    }
    return words;
}

sr_strings sr_words_list_files(const sr_words *words) {
    if (!words->files) {
        return (sr_strings){0};
    }
    return sr_source_files_list(words->files);
}

sr_word_question *sr_words_pose(sr_words *words, sr_strings globs) {
    sr_strings patterns = words->request->mentions;
    sr_strings sorted = {0};
    sr_strings_append(words->arena, &sorted, globs);
    sr_strings_sort_unique(&sorted);
    sr_word_question *question = SR_NEW(words->arena, sr_word_question);
    *question = (sr_word_question){words, globs, SR_NEW_ARRAY(words->arena, bool, patterns.count)};
    for (size_t i = 0; i < patterns.count; i++) {
        question->is_asked[i] = sr_strings_find(sorted, patterns.items[i]);
    }
    return question;
}

static sr_source_findings search_listed(sr_words *words, const sr_target *target, sr_language language) {
    if (!target->mentions.is_given) {
        return (sr_source_findings){.gap = "the model lists no \"mentions\""};
    }
    sr_dialect dialect = language == SR_FORTRAN ? SR_DIALECT_FREE_FORTRAN : SR_DIALECT_C;
    if (!words->phrases[dialect]) {
        words->phrases[dialect] = sr_phrases_make(words->arena, words->request->mentions, dialect);
    }
    sr_source_findings findings = {0};
    sr_mentions mentions =
        sr_phrases_find_listed(words->arena, words->phrases[dialect], target->mentions.names);
    SR_EACH(mention, mentions) {
        SR_PUSH(words->arena, findings.mentions, (sr_placed_mention){.mention = *mention});
    }
    return findings;
}

static sr_source_findings search_step(sr_words *words, const sr_target *target, const sr_step *step) {
    if (words->files) {
        return sr_source_files_search(words->files, target, step);
    }
    return search_listed(words, target, step->language);
}

/* Returns the findings for each of the target's compile groups. */
static const sr_source_findings *search_target(sr_words *words, uint32_t index) {
    const sr_target *target = &words->model->targets.items[index];
    if (!words->by_target[index]) {
        words->by_target[index] = SR_NEW_ARRAY(words->arena, sr_source_findings, target->compiles.count);
        for (size_t group = 0; group < target->compiles.count; group++) {
            words->by_target[index][group] = search_step(words, target, &target->compiles.items[group]);
        }
    }
    return words->by_target[index];
}

/* Such a step lasts only for one evaluation, so it is known by its sources and not by its address. */
static const sr_source_findings *search_part(sr_words *words, uint32_t target, const sr_step *step) {
    sr_arena scratch = {0};
    const char *key = sr_text_format(&scratch, "%u %d %s", target, step->language,
                                     sr_strings_join(&scratch, step->sources, "\n"));
    sr_source_findings *findings = sr_map_get(&words->by_part, key);
    if (!findings) {
        findings = SR_MAP_OBTAIN(words->arena, &words->by_part, key, sr_source_findings);
        *findings = search_step(words, &words->model->targets.items[target], step);
    }
    sr_arena_free(&scratch);
    return findings;
}

/* What one question comes to. If `found` is NULL, `gap` says why that is not certain, or is NULL too. */
typedef struct {
    const sr_placed_mention *found;
    const char *gap;
} verdict;

static verdict judge(const sr_word_question *question, const sr_source_findings *findings, size_t count) {
    verdict result = {0};
    for (size_t i = 0; i < count; i++) {
        SR_EACH(placed, findings[i].mentions) {
            if (question->is_asked[placed->mention.pattern]) {
                return (verdict){.found = placed};
            }
        }
        if (!result.gap) {
            result.gap = findings[i].gap;
        }
    }
    return result;
}

static verdict decide(const sr_word_question *question, uint32_t target, const sr_step *step) {
    sr_steps groups = question->words->model->targets.items[target].compiles;
    const sr_source_findings *findings = search_target(question->words, target);
    if (!step) {
        return judge(question, findings, groups.count);
    }
    for (size_t group = 0; group < groups.count; group++) {
        if (step == &groups.items[group]) {
            return judge(question, &findings[group], 1);
        }
    }
    /* What the whole target surely lacks, no part of it has. */
    verdict of_all = judge(question, findings, groups.count);
    if (!of_all.found && !of_all.gap) {
        return of_all;
    }
    return judge(question, search_part(question->words, target, step), 1);
}

sr_finding sr_words_answer(sr_word_question *question, uint32_t target, const sr_step *step) {
    verdict result = decide(question, target, step);
    if (result.found) {
        return SR_FOUND;
    }
    if (result.gap) {
        return SR_NOT_KNOWN;
    }
    return SR_NOT_FOUND;
}

sr_witness sr_words_find_witness(sr_arena *arena, sr_word_question *question, uint32_t target,
                                 const sr_step *step) {
    verdict result = decide(question, target, step);
    if (!result.found) {
        return (sr_witness){.text = result.gap};
    }
    const sr_evidence_request *request = question->words->request;
    sr_mention mention = result.found->mention;
    size_t glob = 0;
    while (strcmp(question->globs.items[glob], request->mentions.items[mention.pattern]) != 0) {
        glob++;
    }
    const char *path = result.found->path;
    if (!path) {
        return (sr_witness){sr_text_format(arena, "%s in the model", mention.text), glob};
    }
    const char *top = sr_path_join(arena, request->tree->source_directory, "");
    if (sr_text_starts(path, top)) {
        path += strlen(top);
    }
    return (sr_witness){sr_text_format(arena, "%s at %s:%u", mention.text, path, mention.line), glob};
}
