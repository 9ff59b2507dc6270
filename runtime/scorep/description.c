#include "runtime/scorep/description.h"

#include <ctype.h>
#include <string.h>

#include "lang/support/source.h"
#include "runtime/scorep/ask.h"

/* Real summaries have less than 20 KiB. */
enum { MAX_SAVED_MEBIBYTES = 1 };

/* Returns what the program prints for the option. If it fails, returns NULL and says why in `*problem`. */
static const char *output_of(sr_arena *arena, const char *program, const char *option, const char **problem) {
    sr_outcome outcome = sr_ask_with_option(arena, program, option);
    if (!outcome.problem) {
        return outcome.output;
    }
    *problem = sr_text_format(arena, "'%s %s' %s", sr_path_name(program), option, outcome.problem);
    const char *reason = sr_ask_stated_reason(arena, &outcome);
    if (reason) {
        *problem = sr_text_format(arena, "%s: %s", *problem, reason);
    }
    return NULL;
}

static const char *ask_version(sr_arena *arena, const char *config_program, sr_description *description) {
    const char *problem = NULL;
    const char *output = output_of(arena, config_program, "--version", &problem);
    if (!output) {
        return problem;
    }
    sr_strings words = sr_text_split(arena, output, " \t\n");
    SR_EACH(word, words) {
        if (isdigit((unsigned char)**word)) {
            description->version = *word;
            return NULL;
        }
    }
    return "'scorep-config --version' printed no version";
}

/* The programs are where scorep-config says or, if the installation has been moved, beside scorep-config. */
static const char *ask_prefix(sr_arena *arena, const char *config_program, sr_description *description) {
    const char *problem = NULL;
    const char *output = output_of(arena, config_program, "--prefix", &problem);
    if (!output) {
        return problem;
    }
    description->prefix = sr_text_slice(arena, output, strcspn(output, "\n"));
    const char *folder = sr_path_join(arena, description->prefix, "bin");
    if (*description->prefix != '/' || !sr_file_exists(sr_path_join(arena, folder, "scorep"))) {
        folder = sr_path_parent(arena, config_program);
        description->prefix = sr_path_parent(arena, folder);
    }
    description->program_folder = folder;
    const char *scorep = sr_path_join(arena, folder, "scorep");
    if (!sr_process_find(arena, scorep)) {
        return sr_text_format(arena, "%s is missing or may not be run", scorep);
    }
    return NULL;
}

static const char *ask_summary(sr_arena *arena, sr_description *description) {
    const char *problem = NULL;
    const char *info_program = sr_path_join(arena, description->program_folder, "scorep-info");
    description->summary_text = output_of(arena, info_program, "config-summary", &problem);
    if (!description->summary_text) {
        return problem;
    }
    sr_summary summary = sr_summary_parse(arena, description->summary_text);
    if (!sr_summary_find(arena, &summary, "Score-P*/*")) {
        return "'scorep-info config-summary' printed no summary";
    }
    return NULL;
}

static bool has_scorep_libraries(sr_arena *arena, const char *folder) {
    sr_strings names = {0};
    sr_file_list(arena, folder, &names);
    SR_EACH(name, names) {
        if (sr_text_starts(*name, "libscorep_")) {
            return true;
        }
    }
    return false;
}

/* The flags for a link also name the folders of the libraries that Score-P depends on, and those may lie in
   another Score-P. */
static const char *ask_libdir(sr_arena *arena, const char *config_program, const char *prefix) {
    sr_strings flags =
        sr_text_split(arena, sr_ask_with_option(arena, config_program, "--ldflags").output, " \n");
    const char *found = NULL;
    SR_EACH(flag, flags) {
        if (!sr_text_starts(*flag, "-L/")) {
            continue;
        }
        const char *folder = *flag + strlen("-L");
        if ((!found || sr_path_is_under(folder, prefix)) && has_scorep_libraries(arena, folder)) {
            found = folder;
        }
    }
    return found;
}

const char *sr_description_ask(sr_arena *arena, const char *config_program, sr_description *description) {
    const char *problem = ask_version(arena, config_program, description);
    if (!problem) {
        problem = ask_prefix(arena, config_program, description);
    }
    if (!problem) {
        problem = ask_summary(arena, description);
    }
    if (!problem) {
        description->libdir = ask_libdir(arena, config_program, description->prefix);
    }
    return problem;
}

/* Returns the value of '--prefix=VALUE' in the configure command that a summary starts with, or NULL. */
static const char *configured_prefix(sr_arena *arena, const char *text) {
    static const char option[] = "'--prefix=";
    const char *start = strstr(text, option);
    if (!start || start[strlen(option)] != '/') {
        return NULL;
    }
    start += strlen(option);
    return sr_text_slice(arena, start, strcspn(start, "'\n"));
}

const char *sr_description_parse_saved(sr_arena *arena, const char *name, const char *text,
                                       sr_description *description) {
    static const char heading_start[] = "Score-P ";
    text = sr_summary_strip_colours(arena, text);
    sr_summary summary = sr_summary_parse(arena, text);
    const sr_summary_line *heading = sr_summary_find(arena, &summary, "Score-P [0-9]*");
    if (!heading || !sr_summary_find(arena, &summary, "Score-P [0-9]*/Score-P (*)/*")) {
        return "it is no configuration summary; save all that 'scorep-info config-summary' prints, with its "
               "indentation";
    }
    const char *version = sr_path_name(heading->path);
    version += strnlen(version, strlen(heading_start));
    *description = (sr_description){.prefix = configured_prefix(arena, text),
                                    .version = sr_text_slice(arena, version, strcspn(version, " ")),
                                    .summary_text = text};
    if (!description->prefix) {
        description->prefix = name;
    }
    return NULL;
}

const char *sr_description_read_saved(sr_arena *arena, const char *path, sr_description *description) {
    size_t length = 0;
    const char *bytes =
        sr_file_read_as(arena, path, SR_FILE_NAMED, (size_t)MAX_SAVED_MEBIBYTES << 20, &length);
    if (!bytes && errno == EFBIG) {
        return sr_text_format(arena, "it is larger than %d MiB, and so no configuration summary",
                              MAX_SAVED_MEBIBYTES);
    }
    if (!bytes) {
        return sr_text_format(arena, "cannot read it: %s", sr_file_strerror(errno));
    }
    const sr_source *source = sr_source_decode(arena, path, bytes, length);
    if (!source) {
        return "it is neither a program of Score-P nor a text";
    }
    return sr_description_parse_saved(arena, sr_path_name(path), source->text, description);
}
