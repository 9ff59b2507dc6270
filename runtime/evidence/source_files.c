/* Each file is read once, but which header an #include means depends on the target's include folders. Trying
   each folder for each #include of each target would take far longer than all the rest of a run. So each
   folder is listed once, and a name knows the few folders that have its first part:

       "mesh/cell.h"  ->  entry "mesh"  ->  /project/include, /project/tests

   The current target's folders have a rank, and the lowest that has the file wins. */
#include "runtime/evidence/source_files.h"

#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "lang/support/source.h"
#include "runtime/evidence/store.h"

enum { LARGEST_SOURCE = 64 << 20 };

typedef struct {
    const char *path;
    uint32_t search; /* The number of the last search that has it among its folders. */
    size_t rank;     /* Its place among those. */
} include_folder;

typedef SR_VECTOR(include_folder *) folder_list;

typedef struct source_file source_file;

/* What a name means in the include folders, for one dialect. */
typedef struct {
    const folder_list *folders;     /* Those that have its first part. More may come. */
    SR_VECTOR(source_file *) files; /* By those folders, as far as they were tried. An entry may be NULL. */
} included_name;

/* One #include of a file. The last two fields are filled in when it is first followed. */
typedef struct {
    sr_include written;
    source_file *beside; /* The file that it means whatever the folders are, or NULL. */
    included_name *name;
} inclusion;

struct source_file {
    const char *path;
    sr_dialect dialect;
    sr_mentions mentions;
    SR_VECTOR(inclusion) inclusions;
    const char *problem; /* Why it could not be read, or NULL. */
    uint32_t search;     /* The number of the last search that has come to it. */
};

struct sr_source_files {
    sr_arena *arena;
    const sr_evidence_request *request;
    sr_store *store;
    sr_strings paths;      /* Those for sr_source_files_list. */
    sr_map folders;        /* It maps a path to its include_folder. */
    sr_map folder_entries; /* It maps a name to the folder_list of those that hold something called so. */
    /* The rest is by dialect. */
    const sr_phrases *phrases[SR_DIALECT_COUNT];
    sr_map names[SR_DIALECT_COUNT];    /* It maps the name in an #include to its included_name. */
    sr_map by_path[SR_DIALECT_COUNT];  /* It maps a path to its source_file, or to NULL if there is none. */
    sr_map by_stamp[SR_DIALECT_COUNT]; /* This finds a file again under another path, as "a/../b.h". */

    uint32_t search;                  /* The number of the current search. */
    uint32_t *pattern_searches;       /* By pattern: the last search that has found it. */
    SR_VECTOR(source_file *) reached; /* The files of the current search. */
};

sr_source_files *sr_source_files_create(sr_arena *arena, const sr_evidence_request *request) {
    sr_source_files *files = SR_NEW(arena, sr_source_files);
    files->arena = arena;
    files->request = request;
    files->store = sr_store_open(arena, request->tree->cache_directory, "words",
                                 sr_strings_join(arena, request->mentions, "\n"));
    files->pattern_searches = SR_NEW_ARRAY(arena, uint32_t, request->mentions.count);
    return files;
}

/* Reads a file into what the store keeps of it: `"NAME` or `<NAME` for each include, and "PATTERN LINE TEXT"
   for each mention. Returns false and sets errno if it cannot be read. */
static bool scan(sr_source_files *files, const source_file *file, sr_strings *values) {
    sr_arena scratch = {0};
    size_t length = 0;
    char *bytes = sr_file_read(&scratch, file->path, LARGEST_SOURCE, &length);
    if (!bytes) {
        int reason = errno;
        sr_arena_free(&scratch);
        errno = reason;
        return false;
    }
    if (!files->phrases[file->dialect]) {
        files->phrases[file->dialect] =
            sr_phrases_make(files->arena, files->request->mentions, file->dialect);
    }
    const sr_source as_it_is = {.text = bytes};
    const sr_source *source = sr_source_decode(&scratch, file->path, bytes, length);
    if (!source) {
        /* A compiler takes a NUL byte for a space. */
        for (char *nul = bytes; (nul = memchr(nul, '\0', length - (size_t)(nul - bytes)));) {
            *nul = ' ';
        }
        source = &as_it_is;
    }
    sr_source_tokens tokens = sr_tokens_split(&scratch, source->text, file->dialect);
    SR_EACH(include, tokens.includes) {
        SR_PUSH(files->arena, *values,
                sr_text_format(files->arena, "%c%s", include->is_quoted ? '"' : '<', include->name));
    }
    sr_mentions mentions = sr_phrases_find(&scratch, files->phrases[file->dialect], &tokens);
    SR_EACH(mention, mentions) {
        SR_PUSH(files->arena, *values,
                sr_text_format(files->arena, "%u %u %.200s", mention->pattern, mention->line, mention->text));
    }
    sr_arena_free(&scratch);
    return true;
}

static void add_value(sr_source_files *files, source_file *file, const char *value) {
    if (*value == '"' || *value == '<') {
        SR_PUSH(files->arena, file->inclusions, (inclusion){.written = {value + 1, *value == '"'}});
        return;
    }
    char *rest = NULL;
    sr_mention mention = {.pattern = (uint32_t)strtoul(value, &rest, 10)};
    mention.line = (uint32_t)strtoul(rest, &rest, 10);
    mention.text = rest + strspn(rest, " ");
    if (mention.pattern < files->request->mentions.count) {
        SR_PUSH(files->arena, file->mentions, mention);
    }
}

static void read_file(sr_source_files *files, source_file *file, const char *stamp) {
    const char *key = sr_text_format(files->arena, "%d %s", file->dialect, file->path);
    sr_strings values = {0};
    if (!sr_store_get(files->store, key, stamp, &values)) {
        if (!scan(files, file, &values)) {
            const char *reason = sr_file_strerror(errno);
            if (errno == EFBIG) {
                reason = sr_text_format(files->arena, "it is larger than %d MiB", LARGEST_SOURCE >> 20);
            }
            file->problem = sr_text_format(files->arena, "cannot read %s: %s", file->path, reason);
            return;
        }
        sr_store_put(files->store, key, stamp, values);
    }
    SR_EACH(value, values) {
        add_value(files, file, *value);
    }
}

/* Returns the file of that name in the folder, or NULL if there is none. */
static source_file *find_file(sr_source_files *files, const char *folder, const char *name,
                              sr_dialect dialect) {
    sr_arena *arena = files->arena;
    const char *path = sr_path_join(arena, folder, name);
    const sr_map_entry *known = sr_map_find(&files->by_path[dialect], path);
    if (known) {
        return known->value;
    }
    source_file *file = NULL;
    const char *stamp = sr_store_stamp(arena, path);
    if (stamp) {
        file = SR_MAP_OBTAIN(arena, &files->by_stamp[dialect], stamp, source_file);
    }
    if (file && !file->path) {
        *file = (source_file){.path = path, .dialect = dialect};
        read_file(files, file, stamp);
        SR_PUSH(arena, files->paths, path);
    }
    sr_map_set(arena, &files->by_path[dialect], path, file);
    return file;
}

/* Makes the target's include folders those of the current search. */
static void rank_folders(sr_source_files *files, const sr_target *target) {
    sr_arena *arena = files->arena;
    for (size_t rank = 0; rank < target->files.include_folders.count; rank++) {
        const char *path = target->files.include_folders.items[rank];
        include_folder *folder = SR_MAP_OBTAIN(arena, &files->folders, path, include_folder);
        sr_strings entries = {0};
        if (!folder->path && sr_file_list(arena, path, &entries)) {
            SR_PUSH(arena, entries, ".");
            SR_PUSH(arena, entries, "..");
        }
        SR_EACH(entry, entries) {
            folder_list *holders = SR_MAP_OBTAIN(arena, &files->folder_entries, *entry, folder_list);
            SR_PUSH(arena, *holders, folder);
        }
        *folder = (include_folder){path, files->search, rank};
    }
}

static void prepare_inclusion(sr_source_files *files, const source_file *from, inclusion *include) {
    sr_arena *arena = files->arena;
    const char *name = include->written.name;
    if (include->written.is_quoted) {
        include->beside = find_file(files, sr_path_parent(arena, from->path), name, from->dialect);
    }
    include->name = SR_MAP_OBTAIN(arena, &files->names[from->dialect], name, included_name);
    if (!include->name->folders) {
        const char *first_part = sr_text_slice(arena, name, strcspn(name, "/"));
        include->name->folders = SR_MAP_OBTAIN(arena, &files->folder_entries, first_part, folder_list);
    }
}

/* Returns the header that an #include means in the current search, or NULL if it is not the project's. */
static source_file *follow(sr_source_files *files, const source_file *from, inclusion *include) {
    if (!include->name) {
        prepare_inclusion(files, from, include);
    }
    if (include->beside) {
        return include->beside;
    }
    included_name *name = include->name;
    source_file *first = NULL;
    size_t first_rank = SIZE_MAX;
    for (size_t i = 0; i < name->folders->count; i++) {
        const include_folder *folder = name->folders->items[i];
        if (i == name->files.count) {
            source_file *file = find_file(files, folder->path, include->written.name, from->dialect);
            SR_PUSH(files->arena, name->files, file);
        }
        source_file *file = name->files.items[i];
        if (file && file != from && folder->search == files->search && folder->rank < first_rank) {
            first = file;
            first_rank = folder->rank;
        }
    }
    return first;
}

static void reach(sr_source_files *files, source_file *file) {
    if (file && file->search != files->search) {
        file->search = files->search;
        SR_PUSH(files->arena, files->reached, file);
    }
}

static bool has_any_flag(const sr_step *step, const char *const *flags) {
    for (; *flags; flags++) {
        if (sr_strings_have(step->flags, *flags) || sr_strings_have(step->inherited_flags, *flags)) {
            return true;
        }
    }
    return false;
}

/* The form of a source in Fortran follows from its suffix, unless a flag of some compiler says otherwise. */
static sr_dialect dialect_of(const sr_step *step, const char *source) {
    static const char *const free_flags[] = {"-ffree-form", "-free", "-Mfreeform", "-Mfree", "-ffree",
                                             "-qfree",      "-Free", "free",       NULL};
    static const char *const fixed_flags[] = {"-ffixed-form", "-fixed", "-Mnofreeform", "-Mfixed", "-ffixed",
                                              "-qfixed",      "-Fixed", "fixed",        NULL};
    static const char *const fixed_names[] = {"*.[fF]", "*.[fF]77", "*.[fF][oO][rR]", "*.[fF][tT][nN]",
                                              "*.[fF][pP][pP]"};
    if (step->language != SR_FORTRAN) {
        return SR_DIALECT_C;
    }
    if (has_any_flag(step, free_flags)) {
        return SR_DIALECT_FREE_FORTRAN;
    }
    bool is_fixed = has_any_flag(step, fixed_flags);
    for (size_t i = 0; i < SR_COUNT(fixed_names); i++) {
        is_fixed |= sr_text_like(source, fixed_names[i]);
    }
    return is_fixed ? SR_DIALECT_FIXED_FORTRAN : SR_DIALECT_FREE_FORTRAN;
}

static void search_file(sr_source_files *files, source_file *file, sr_source_findings *findings) {
    if (file->problem) {
        findings->gap = file->problem;
    }
    SR_EACH(mention, file->mentions) {
        if (files->pattern_searches[mention->pattern] != files->search) {
            files->pattern_searches[mention->pattern] = files->search;
            SR_PUSH(files->arena, findings->mentions, (sr_placed_mention){file->path, *mention});
        }
    }
    SR_EACH(include, file->inclusions) {
        reach(files, follow(files, file, include));
    }
}

sr_source_findings sr_source_files_search(sr_source_files *files, const sr_target *target,
                                          const sr_step *step) {
    const char *top = files->request->tree->source_directory;
    sr_source_findings findings = {0};
    files->search++;
    files->reached.count = 0;
    rank_folders(files, target);
    SR_EACH(source, step->sources) {
        source_file *file = find_file(files, top, *source, dialect_of(step, *source));
        if (!file) {
            findings.gap = sr_text_format(files->arena, "the source %s is not there yet", *source);
            SR_PUSH(files->arena, files->paths, sr_path_join(files->arena, top, *source));
        }
        reach(files, file);
    }
    SR_EACH(header, target->files.forced_headers) {
        if (step->language != SR_FORTRAN) {
            reach(files, find_file(files, top, *header, SR_DIALECT_C));
        }
    }
    for (size_t i = 0; i < files->reached.count; i++) {
        search_file(files, files->reached.items[i], &findings);
    }
    sr_store_flush(files->store);
    return findings;
}

sr_strings sr_source_files_list(const sr_source_files *files) {
    return files->paths;
}
