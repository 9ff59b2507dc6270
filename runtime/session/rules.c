/* Where rules come from, lowest layer first. */
#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/session/session.h"
#include "runtime/system/embedded.h"

extern const sr_embedded_file sr_detection_rules[];
extern const sr_embedded_file sr_installation_rules[];

static void add_shipped(sr_layers *layers, const sr_embedded_file *files) {
    sr_layers_open(layers, "shipped");
    for (; files->name; files++) {
        sr_layers_add_text(layers, files->name, files->text, NULL);
    }
}

static void add_if_there(sr_layers *layers, const char *kind, const char *path, sr_file_origin origin) {
    if (path && sr_file_exists(path)) {
        sr_layers_open(layers, kind);
        sr_layers_add_path(layers, path, origin);
    }
}

/* Follows the program wherever it was installed or unpacked. As usual, the prefix /usr goes with /etc. */
static const char *system_folder(sr_arena *arena) {
    const char *program = sr_path_resolve(arena, "/proc/self/exe");
    const char *bin = program ? sr_path_parent(arena, program) : SR_BINDIR;
    const char *prefix = sr_text_ends(bin, "/" SR_BINDIR)
                             ? sr_text_slice(arena, bin, strlen(bin) - strlen(SR_BINDIR))
                             : sr_path_parent(arena, bin);
    return sr_path_join(arena,
                        sr_path_join(arena, strcmp(prefix, "/usr/") == 0 ? "/" : prefix, SR_SYSCONFDIR),
                        "scorep-rules");
}

static const char *user_folder(sr_arena *arena) {
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config && *config) {
        return sr_path_join(arena, config, "scorep-rules");
    }
    return home && *home ? sr_path_join(arena, home, ".config/scorep-rules") : NULL;
}

static void add_machine_rules(sr_session *session) {
    add_if_there(&session->layers, "site", system_folder(session->arena), SR_FILE_FOUND);
    sr_strings folders = sr_text_split(session->arena, getenv("SCOREP_RULES_PATH"), ":");
    for (size_t i = folders.count; i-- > 0;) {
        if (!sr_file_exists(folders.items[i])) {
            sr_diagnose(session->diagnostics, SR_WARNING,
                        "SCOREP_RULES_PATH names '%s', which does not exist", folders.items[i]);
        }
        add_if_there(&session->layers, "site", folders.items[i], SR_FILE_NAMED);
    }
    add_if_there(&session->layers, "user", user_folder(session->arena), SR_FILE_FOUND);
}

static void add_extra_rules(sr_session *session) {
    sr_arena *arena = session->arena;
    size_t texts = 0;
    SR_EACH(extra, session->request->rules) {
        sr_layers_open(&session->layers, SR_COMMAND_LINE_LAYER);
        if (extra->is_text) {
            const char *name = ++texts == 1 ? "-e" : sr_text_format(arena, "-e[%zu]", texts);
            sr_layers_add_text(&session->layers, name, extra->argument,
                               sr_path_resolve(arena, extra->directory ? extra->directory : "."));
        } else if (!sr_layers_add_path(&session->layers,
                                       extra->directory
                                           ? sr_path_join(arena, extra->directory, extra->argument)
                                           : extra->argument,
                                       SR_FILE_NAMED)) {
            sr_diagnose(session->diagnostics, SR_WARNING, "the folder '%s' holds no *.rules file",
                        extra->argument);
        }
    }
}

void sr_session_gather(sr_session *session) {
    sr_layers *layers = &session->layers;
    *layers = (sr_layers){.diagnostics = session->diagnostics,
                          .next = {.shipped = true, .rules_left_out = session->request->no_std}};
    add_shipped(layers, sr_detection_rules);
    add_shipped(layers, sr_installation_rules);
    layers->next.shipped = layers->next.rules_left_out = false;
    if (!session->request->isolated) {
        add_machine_rules(session);
    }
    if (session->tree) {
        add_if_there(layers, "project",
                     sr_path_join(session->arena, session->tree->source_directory, "scorep.rules"),
                     SR_FILE_FOUND);
    }
    add_extra_rules(session);
}

bool sr_session_compile(sr_session *session) {
    session->compilation = sr_compile(&session->layers);
    session->program = session->compilation ? sr_compile_program(session->compilation) : NULL;
    return session->program != NULL;
}
