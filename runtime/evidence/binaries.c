#include "runtime/evidence/binaries.h"

#include <string.h>
#include <sys/stat.h>

#include "runtime/system/process.h"

enum {
    /* One run of `nm` gets at most so many files, or as many as have so many bytes. */
    MOST_FILES = 200,
    MOST_BYTES = 64 << 20,
    LONGEST_LISTING = 1 << 30,
    MOST_SECONDS = 600
};

sr_store *sr_binaries_store(sr_binaries *binaries) {
    if (!binaries->store) {
        sr_arena *arena = binaries->arena;
        const sr_evidence_request *request = binaries->request;
        const char *settings =
            sr_text_format(arena, "%s\n\n%s\n\n%s", sr_strings_join(arena, request->calls, "\n"),
                           sr_strings_join(arena, request->defines, "\n"),
                           sr_strings_join(arena, request->tables.ignored_symbols, "\n"));
        binaries->store = sr_store_open(arena, request->tree->cache_directory, "symbols", settings);
    }
    return binaries->store;
}

sr_binary *sr_binaries_add(sr_binaries *binaries, const char *path, const char *stamp, sr_binary_kind kind) {
    sr_binary *binary = SR_MAP_OBTAIN(binaries->arena, &binaries->by_path, path, sr_binary);
    if (!binary->path) {
        *binary = (sr_binary){.path = path, .stamp = stamp, .kind = kind};
        SR_PUSH(binaries->arena, binaries->unread, binary);
    }
    return binary;
}

/* In the store, a file is a row of entries with these three texts. A unit comes before its symbols. */
enum { TAG, FIRST_TEXT, SECOND_TEXT, ENTRY_LENGTH };
#define UNIT_TAG "unit "
#define CALL_TAG "calls"
#define DEFINITION_TAG "defines"

static void add_entry(sr_arena *arena, sr_strings *values, const char *tag, const char *first,
                      const char *second) {
    SR_PUSH(arena, *values, tag);
    SR_PUSH(arena, *values, first);
    SR_PUSH(arena, *values, second);
}

static void save(sr_binaries *binaries, const sr_binary *binary) {
    sr_arena scratch = {0};
    sr_strings values = {0};
    SR_EACH(unit, binary->units) {
        add_entry(&scratch, &values, sr_text_format(&scratch, UNIT_TAG "%s", unit->member), unit->needs,
                  unit->provides);
        SR_EACH(symbol, unit->calls) {
            add_entry(&scratch, &values, CALL_TAG, symbol->name, symbol->readable);
        }
        SR_EACH(symbol, unit->defines) {
            add_entry(&scratch, &values, DEFINITION_TAG, symbol->name, symbol->readable);
        }
    }
    sr_store_put(binaries->store, binary->path, binary->stamp, values);
    sr_arena_free(&scratch);
}

static bool restore(sr_binaries *binaries, sr_binary *binary) {
    sr_strings values = {0};
    if (!sr_store_get(sr_binaries_store(binaries), binary->path, binary->stamp, &values)) {
        return false;
    }
    sr_code_unit *unit = NULL;
    for (size_t at = 0; at + ENTRY_LENGTH <= values.count; at += ENTRY_LENGTH) {
        const char *const *entry = &values.items[at];
        sr_symbol symbol = {entry[FIRST_TEXT], entry[SECOND_TEXT]};
        if (sr_text_starts(entry[TAG], UNIT_TAG)) {
            SR_PUSH(binaries->arena, binary->units,
                    (sr_code_unit){.member = entry[TAG] + strlen(UNIT_TAG),
                                   .needs = entry[FIRST_TEXT],
                                   .provides = entry[SECOND_TEXT]});
            unit = &binary->units.items[binary->units.count - 1];
        } else if (unit && strcmp(entry[TAG], CALL_TAG) == 0) {
            SR_PUSH(binaries->arena, unit->calls, symbol);
        } else if (unit) {
            SR_PUSH(binaries->arena, unit->defines, symbol);
        }
    }
    return true;
}

/* Returns those of the files that the store does not have. */
static sr_binary_list restore_all(sr_binaries *binaries, sr_binary_list files) {
    sr_binary_list left = {0};
    SR_EACH(binary, files) {
        if (!restore(binaries, *binary)) {
            SR_PUSH(binaries->arena, left, *binary);
        }
    }
    return left;
}

static sr_outcome run_lister(sr_arena *arena, const char *lister, sr_strings paths, bool is_shared,
                             bool demangles) {
    sr_command command = {.timeout = MOST_SECONDS, .output_limit = LONGEST_LISTING};
    SR_PUSH(arena, command.environment, "LC_ALL=C");
    SR_PUSH(arena, command.arguments, lister);
    sr_strings_append(arena, &command.arguments, sr_text_split(arena, "-A -P -g -p", " "));
    if (is_shared) {
        sr_strings_append(arena, &command.arguments, sr_text_split(arena, "-D -u", " "));
    }
    if (demangles) {
        SR_PUSH(arena, command.arguments, "-C");
    }
    sr_strings_append(arena, &command.arguments, paths);
    sr_outcome outcome = sr_process_run(arena, &command);
    if (!outcome.problem && strlen(outcome.output) >= LONGEST_LISTING) {
        outcome.problem =
            sr_text_format(arena, "printed more than the limit of %d MiB", LONGEST_LISTING >> 20);
    }
    /* GNU nm only grumbles about a member of an archive that it cannot read. */
    if (!outcome.problem && strstr(outcome.errors, "not recognized")) {
        outcome.problem = "could not read all of it";
    }
    return outcome;
}

/* Reads files of one kind with one program, and saves them. Returns NULL, or else why none was read. */
static const char *read_batch(sr_binaries *binaries, sr_arena *scratch, const char *lister,
                              sr_binary_list batch) {
    sr_listing listing = {0};
    SR_EACH(binary, batch) {
        SR_PUSH(scratch, listing.paths, (*binary)->path);
    }
    if (batch.items[0]->kind == SR_BINARY_OWN_OBJECT) {
        listing.ignored = binaries->request->tables.ignored_symbols;
    }
    bool is_shared = batch.items[0]->kind == SR_BINARY_OUTSIDE_SHARED;
    sr_outcome outcome = run_lister(scratch, lister, listing.paths, is_shared, false);
    listing.mangled = outcome.output;
    if (!outcome.problem && strstr(listing.mangled, ": _Z")) {
        outcome = run_lister(scratch, lister, listing.paths, is_shared, true);
        listing.demangled = outcome.output;
    }
    if (outcome.problem) {
        return sr_text_format(binaries->arena, "%s %s%s%.*s", lister, outcome.problem,
                              *outcome.errors ? ": " : "", (int)strcspn(outcome.errors, "\n"),
                              outcome.errors);
    }
    sr_code_units *units = SR_NEW_ARRAY(scratch, sr_code_units, batch.count);
    const char *problem = sr_listing_read(binaries->arena, listing, binaries->request, units);
    if (problem) {
        return sr_text_format(binaries->arena, "%s %s", lister, problem);
    }
    for (size_t i = 0; i < batch.count; i++) {
        batch.items[i]->units = units[i];
        save(binaries, batch.items[i]);
    }
    return NULL;
}

/* Tries each lister on the files. If none can read them all, some file is at fault, and each half is tried
   by itself. */
static void read_or_divide(sr_binaries *binaries, sr_binary_list batch) {
    const char *first_problem = NULL;
    bool has_lister = false;
    SR_EACH(lister, binaries->request->tree->symbol_listers) {
        sr_arena scratch = {0};
        has_lister |= sr_process_find(&scratch, *lister) != NULL;
        const char *problem = read_batch(binaries, &scratch, *lister, batch);
        sr_arena_free(&scratch);
        if (!problem) {
            return;
        }
        if (!first_problem) {
            first_problem = problem;
        }
    }
    if (batch.count == 1 || !has_lister) {
        SR_EACH(binary, batch) {
            (*binary)->problem = first_problem;
        }
        return;
    }
    size_t half = batch.count / 2;
    read_or_divide(binaries, (sr_binary_list){.items = batch.items, .count = half});
    read_or_divide(binaries, (sr_binary_list){.items = batch.items + half, .count = batch.count - half});
}

static void read_kind(sr_binaries *binaries, sr_binary_list files, sr_binary_kind kind) {
    sr_binary_list batch = {0};
    off_t bytes = 0;
    SR_EACH(binary, files) {
        if ((*binary)->kind != kind) {
            continue;
        }
        struct stat status;
        if (stat((*binary)->path, &status) == 0) {
            bytes += status.st_size;
        }
        SR_PUSH(binaries->arena, batch, *binary);
        if (batch.count == MOST_FILES || bytes >= MOST_BYTES) {
            read_or_divide(binaries, batch);
            batch.count = 0;
            bytes = 0;
        }
    }
    if (batch.count > 0) {
        read_or_divide(binaries, batch);
    }
}

void sr_binaries_read(sr_binaries *binaries) {
    sr_binary_list left = restore_all(binaries, binaries->unread);
    binaries->unread = (sr_binary_list){0};
    if (left.count == 0) {
        return;
    }
    /* The links over one library start at the same moment, and only the first of them is to read it. */
    sr_store_begin_turn(binaries->store);
    left = restore_all(binaries, left);
    for (sr_binary_kind kind = 0; kind < SR_BINARY_KIND_COUNT; kind++) {
        read_kind(binaries, left, kind);
    }
    sr_store_end_turn(binaries->store);
}
