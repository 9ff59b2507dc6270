#include "runtime/cmake/import/codemodel.h"

#include <string.h>

#include "lang/support/file.h"
#include "runtime/cmake/tree/file_api.h"
#include "runtime/launch/step_file.h"
#include "runtime/system/quote.h"

typedef struct {
    sr_arena *arena;
    const sr_tree *tree;
    sr_map *words; /* Interned. */
    sr_strings flag_globs;
    sr_configuration *configuration;
    sr_arena scratch; /* For one target, like the fields below. */
    const cJSON *target;
    SR_VECTOR(bool) setters; /* For each backtrace, whether its command sets options. Filled on demand. */
} reader;

static void index_backtraces(reader *in) {
    const cJSON *graph = sr_file_api_member(in->target, "backtraceGraph");
    SR_VECTOR(bool) commands = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(graph, "commands")) {
        const char *name = cJSON_IsString(item) ? item->valuestring : "";
        SR_PUSH(&in->scratch, commands, sr_text_ends(name, "_options") || sr_text_starts(name, "set_"));
    }
    cJSON_ArrayForEach(item, sr_file_api_member(graph, "nodes")) {
        const cJSON *command = sr_file_api_member(item, "command");
        size_t index = cJSON_IsNumber(command) ? (size_t)command->valueint : SIZE_MAX;
        bool setter = commands.items && index < commands.count && commands.items[index];
        SR_PUSH(&in->scratch, in->setters, setter);
    }
}

/* An inherited option has the backtrace of the link that brought it. Flags from variables have none. */
static sr_word_origin origin_of(reader *in, const cJSON *fragment) {
    const cJSON *backtrace = sr_file_api_member(fragment, "backtrace");
    if (!cJSON_IsNumber(backtrace)) {
        return SR_WORD_GIVEN;
    }
    if (in->setters.count == 0) {
        index_backtraces(in);
    }
    size_t index = (size_t)backtrace->valueint;
    return index < in->setters.count && in->setters.items[index] ? SR_WORD_GIVEN : SR_WORD_BY_LINK;
}

/* SCOREP_RULES_STEP marks the commands of an applied tree, which must give the model that it gave before. */
static bool is_noise(const char *word, sr_word_origin origin) {
    return !*word || strstr(word, SR_STEP_MARKER) ||
           (origin == SR_WORD_LINK_ITEM &&
            (sr_text_starts(word, "-Wl,-rpath") || sr_text_starts(word, "-L")));
}

static void add_words(reader *in, const char *text, sr_word_origin origin, sr_command_line *line) {
    sr_strings words = {0};
    sr_quote_split(&in->scratch, text, &words);
    SR_EACH(word, words) {
        if (!is_noise(*word, origin)) {
            SR_PUSH(in->arena, line->words,
                    (sr_command_word){sr_map_intern(in->arena, in->words, *word), origin});
        }
    }
}

static void read_fragments(reader *in, const cJSON *fragments, sr_command_line *line) {
    const cJSON *fragment = NULL;
    cJSON_ArrayForEach(fragment, fragments) {
        const char *text = sr_file_api_text(fragment, "fragment");
        const char *role = sr_file_api_text(fragment, "role");
        char first = text[strspn(text, " \"")];
        if (!*role || strcmp(role, "flags") == 0) {
            add_words(in, text, origin_of(in, fragment), line);
        } else if (strcmp(role, "libraries") == 0 && (first == '-' || first == '/') &&
                   !sr_text_starts(text, "-Wl,-rpath")) {
            /* The rest are relative paths in the build tree, which the link graph accounts for. */
            add_words(in, text, SR_WORD_LINK_ITEM, line);
        }
    }
}

sr_strings sr_codemodel_preprocessor_globs(sr_arena *arena, sr_strings globs) {
    static const char *const starts[] = {"-D", "-I", "-isystem", "/"};
    sr_strings kept = {0};
    SR_EACH(glob, globs) {
        size_t plain = strcspn(*glob, "*?[\\");
        bool possible = false;
        for (size_t i = 0; i < SR_COUNT(starts); i++) {
            possible = possible || sr_text_starts(*glob, starts[i]) ||
                       ((*glob)[plain] && strncmp(*glob, starts[i], plain) == 0);
        }
        if (possible) {
            SR_PUSH(arena, kept, *glob);
        }
    }
    return kept;
}

static void add_if_wanted(reader *in, const char *prefix, const char *text, sr_command_line *line) {
    const char *word = sr_text_format(&in->scratch, "%s%s", prefix, text);
    SR_EACH(glob, in->flag_globs) {
        if (sr_text_like(word, *glob) && !is_noise(word, SR_WORD_GIVEN)) {
            SR_PUSH(in->arena, line->words,
                    (sr_command_word){sr_map_intern(in->arena, in->words, word), SR_WORD_GIVEN});
            return;
        }
    }
}

static void read_preprocessor_flags(reader *in, const cJSON *group, sr_command_line *line) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(group, "defines")) {
        add_if_wanted(in, "-D", sr_file_api_text(item, "define"), line);
    }
    cJSON_ArrayForEach(item, sr_file_api_member(group, "includes")) {
        bool system = cJSON_IsTrue(sr_file_api_member(item, "isSystem"));
        if (system) {
            add_if_wanted(in, "-isystem", "", line);
        }
        add_if_wanted(in, system ? "" : "-I", sr_file_api_text(item, "path"), line);
    }
}

static void read_compiles(reader *in, sr_built_target *built) {
    for (sr_language language = 0; language < SR_LANGUAGE_COUNT; language++) {
        sr_command_line line = {.language = language};
        bool used = false;
        const cJSON *group = NULL;
        cJSON_ArrayForEach(group, sr_file_api_member(in->target, "compileGroups")) {
            if (strcmp(sr_file_api_text(group, "language"), sr_language_name(language)) == 0) {
                read_fragments(in, sr_file_api_member(group, "compileCommandFragments"), &line);
                if (in->flag_globs.count) {
                    read_preprocessor_flags(in, group, &line);
                }
                used = true;
            }
        }
        if (used) {
            SR_PUSH(in->arena, built->compiles, line);
        }
    }
}

/* What tells an object file from all others, whether its path starts in the source or in the build tree.
   That is the part from "TARGET.dir" on: the File API garbles what comes before if it is not UTF-8. */
static const char *object_key(reader *in, const char *top, const char *path) {
    const char *full = sr_path_join(&in->scratch, top, path);
    full = sr_text_replace(&in->scratch, sr_text_replace(&in->scratch, full, "/./", "/"), "/./", "/");
    const char *start = strstr(full, ".dir/");
    while (start && start > full && start[-1] != '/') {
        start--;
    }
    return start ? start : full;
}

static void read_files(reader *in, const char *name, sr_built_target *built) {
    sr_configuration *configuration = in->configuration;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, sr_file_api_member(in->target, "artifacts")) {
        const char *path = sr_file_api_text(item, "path");
        if (built->type == SR_OBJECT_LIBRARY) {
            sr_map_set(in->arena, &configuration->objects, object_key(in, in->tree->build_directory, path),
                       name);
        } else if (built->type != SR_EXECUTABLE) {
            sr_map_set(in->arena, &configuration->libraries, sr_library_name(in->arena, path), name);
        }
    }
    cJSON_ArrayForEach(item, sr_file_api_member(in->target, "sources")) {
        const char *path = sr_file_api_text(item, "path");
        if (!sr_file_api_member(item, "compileGroupIndex") &&
            cJSON_IsTrue(sr_file_api_member(item, "isGenerated"))) {
            SR_PUSH(in->arena, built->objects,
                    sr_text_copy(in->arena, object_key(in, in->tree->source_directory, path)));
        }
    }
}

/* The list is long in a deep graph, and matters only where -l names a library. */
static void read_prerequisites(reader *in, sr_built_target *built) {
    bool wanted = false;
    SR_EACH(word, built->link.words) {
        wanted = wanted || strstr(word->text, "-l");
    }
    const cJSON *items = wanted ? sr_file_api_member(in->target, "dependencies") : NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, items) {
        const char *id = sr_file_api_text(item, "id");
        sr_map_mark(in->arena, &built->prerequisites, sr_text_slice(in->arena, id, strcspn(id, ":")));
    }
}

static void read_target(reader *in) {
    sr_built_target *built = SR_NEW(in->arena, sr_built_target);
    if (!sr_target_type_parse(sr_file_api_text(in->target, "type"), &built->type) ||
        built->type == SR_INTERFACE_LIBRARY) {
        return;
    }
    const char *name = sr_text_copy(in->arena, sr_file_api_text(in->target, "name"));
    sr_map_set(in->arena, &in->configuration->targets, name, built);
    read_files(in, name, built);
    read_compiles(in, built);
    const cJSON *link = sr_file_api_member(in->target, "link");
    built->link_language = sr_map_intern(in->arena, in->words, sr_file_api_text(link, "language"));
    if (!sr_language_parse(built->link_language, &built->link.language)) {
        built->link.language = SR_C; /* Assembler and Objective-C are linked by the C compiler. */
    }
    read_fragments(in, sr_file_api_member(link, "commandFragments"), &built->link);
    read_prerequisites(in, built);
}

static bool read_configuration(reader *in, const cJSON *listing) {
    in->configuration->name = sr_text_copy(in->arena, sr_file_api_text(listing, "name"));
    in->configuration->directory_count =
        (size_t)cJSON_GetArraySize(sr_file_api_member(listing, "directories"));
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, sr_file_api_member(listing, "targets")) {
        cJSON *target = sr_file_api_read_file(in->tree, sr_file_api_text(entry, "jsonFile"));
        if (!target) {
            return false;
        }
        in->target = target;
        read_target(in);
        cJSON_Delete(target);
        sr_arena_free(&in->scratch);
        in->setters = (__typeof__(in->setters)){0};
    }
    return true;
}

bool sr_codemodel_read(sr_arena *arena, const sr_tree *tree, sr_strings flag_globs, sr_codemodel *codemodel) {
    cJSON *reply = sr_file_api_read_reply(tree, "codemodel-v2");
    bool read = reply != NULL;
    sr_map words = {0};
    const cJSON *listing = NULL;
    cJSON_ArrayForEach(listing, sr_file_api_member(reply, "configurations")) {
        sr_configuration configuration = {.folder = sr_path_join(arena, tree->build_directory, "")};
        reader in = {.arena = arena,
                     .tree = tree,
                     .words = &words,
                     .flag_globs = flag_globs,
                     .configuration = &configuration};
        read = read && read_configuration(&in, listing);
        SR_PUSH(arena, *codemodel, configuration);
    }
    cJSON_Delete(reply);
    return read && (codemodel->count > 0 ||
                    sr_fail(tree->diagnostics, "CMake names no configuration for '%s'", tree->shown_path));
}
