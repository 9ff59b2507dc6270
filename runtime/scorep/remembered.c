#include "runtime/scorep/remembered.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "lang/support/map.h"

enum { MAX_FILE_BYTES = 1 << 20 };

static const char first_line[] = "scorep-rules description 1\n";

static const char *hash_of(sr_arena *arena, const char *text) {
    return sr_text_format(arena, "%016" PRIx64, sr_map_hash(text));
}

/* Returns the path of the installation's file, or NULL if the environment names no home. */
static const char *file_for(sr_arena *arena, const char *config_program) {
    const char *cache = getenv("XDG_CACHE_HOME");
    if (!cache || *cache != '/') {
        const char *home = getenv("HOME");
        if (!home || *home != '/') {
            return NULL;
        }
        cache = sr_path_join(arena, home, ".cache");
    }
    return sr_text_format(arena, "%s/scorep-rules/installations/%s", cache, hash_of(arena, config_program));
}

/* Adds what changes whenever the file does. Packages may keep a file's time of modification, but cannot keep
   the time of its last change of status. The device is left out, as its number differs between the nodes that
   share a file system. */
static void add_state(sr_buffer *out, const char *path) {
    struct stat status = {0};
    if (stat(path, &status) != 0) {
        sr_buffer_print(out, "%s absent\n", path);
        return;
    }
    sr_buffer_print(out, "%s %jd %jd.%ld\n", path, (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                    status.st_ctim.tv_nsec);
}

/* Returns the part of the file that follows the seal. */
static const char *write_body(sr_arena *arena, const sr_description *description) {
    const char *libdir = description->libdir ? description->libdir : "";
    return sr_text_format(arena, "%s\n%s\n%s\n%s\n%s", description->version, description->prefix,
                          description->program_folder, libdir, description->summary_text);
}

/* Returns the seal that the description has while the installation is as it is now. It covers the programs
   that were asked, the file that scorep-info prints, and whatever lies directly in the prefix. The last
   notices an installation that keeps its summary elsewhere. */
static const char *make_seal(sr_arena *arena, const char *config_program, const sr_description *description) {
    sr_buffer sealed = {.arena = arena};
    sr_buffer_add(&sealed, write_body(arena, description));
    add_state(&sealed, config_program);
    add_state(&sealed, sr_path_join(arena, description->program_folder, "scorep-info"));
    add_state(&sealed, sr_path_join(arena, description->prefix, "share/scorep/scorep.summary"));
    sr_strings names = {0};
    sr_file_list(arena, description->prefix, &names);
    SR_EACH(name, names) {
        add_state(&sealed, sr_path_join(arena, description->prefix, *name));
    }
    return hash_of(arena, sr_buffer_text(&sealed));
}

const char *sr_remembered_parse(sr_arena *arena, const char *text, sr_description *description) {
    if (!sr_text_starts(text, first_line)) {
        return NULL;
    }
    text += strlen(first_line);
    const char *seal = NULL;
    const char **lines[] = {&seal, &description->version, &description->prefix, &description->program_folder,
                            &description->libdir};
    for (size_t i = 0; i < SR_COUNT(lines); i++) {
        const char *end = strchr(text, '\n');
        if (!end) {
            return NULL;
        }
        *lines[i] = sr_text_slice(arena, text, (size_t)(end - text));
        text = end + 1;
    }
    if (!*description->libdir) {
        description->libdir = NULL;
    }
    description->summary_text = text;
    return seal;
}

static bool recall(sr_arena *arena, const char *file, const char *config_program,
                   sr_description *description) {
    const char *text = sr_file_read(arena, file, MAX_FILE_BYTES, NULL);
    if (!text) {
        return false;
    }
    const char *seal = sr_remembered_parse(arena, text, description);
    return seal && sr_text_equal(seal, make_seal(arena, config_program, description));
}

static void remember(sr_arena *arena, const char *file, const char *config_program,
                     const sr_description *description) {
    const char *text =
        sr_text_format(arena, "%s%s\n%s", first_line, make_seal(arena, config_program, description),
                       write_body(arena, description));
    if (sr_file_make_directories(sr_path_parent(arena, file))) {
        sr_file_write(file, text, strlen(text));
    }
}

const char *sr_remembered_ask(sr_arena *arena, const char *config_program, sr_description *description) {
    const char *file = file_for(arena, config_program);
    if (file && recall(arena, file, config_program, description)) {
        return NULL;
    }
    const char *problem = sr_description_ask(arena, config_program, description);
    if (file && !problem) {
        remember(arena, file, config_program, description);
    }
    return problem;
}
