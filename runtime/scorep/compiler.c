#include "runtime/scorep/compiler.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "runtime/scorep/ask.h"
#include "runtime/scorep/summary.h"
#include "runtime/system/compiler_cache.h"

/* Returns the meaning of the last glob that matches the text, or NULL. `flags` are those of fnmatch. */
static const char *look_up(sr_glob_table table, const char *text, int flags) {
    for (size_t i = table.count; i-- > 0;) {
        if (fnmatch(table.items[i].glob, text, flags) == 0) {
            return table.items[i].meaning;
        }
    }
    return NULL;
}

/* Returns the language that the compiler's file name stands for, or NULL if it is no compiler's name. */
static const char *language_of(const sr_compiler_tables *tables, const sr_known_compiler *compiler) {
    return look_up(tables->languages_by_driver, sr_path_name(compiler->path), 0);
}

/* Returns the name of the family that an id belongs to. An id that no table lists is its own family. */
static const char *family_of(const sr_compiler_tables *tables, const char *id) {
    const char *family = look_up(tables->families_by_id, id, FNM_CASEFOLD);
    return family ? family : id;
}

static bool same_family(const sr_compiler_tables *tables, const char *left_id, const char *right_id) {
    return strcasecmp(family_of(tables, left_id), family_of(tables, right_id)) == 0;
}

/* Reads the "(ID VERSION)" that follows a program in a summary. */
static void read_id_and_version(sr_arena *arena, const char *remark, sr_known_compiler *compiler) {
    sr_strings words = sr_text_split(arena, remark, "( )");
    if (words.count == 0 || strcmp(words.items[0], "unknown") == 0) {
        return;
    }
    compiler->id = words.items[0];
    if (words.count > 1) {
        compiler->version = words.items[1];
    }
}

sr_known_compiler sr_compiler_parse(sr_arena *arena, const char *value) {
    static const char lead[] = "yes, using ";
    sr_known_compiler compiler = {0};
    if (!*value || sr_summary_says(value, "no") || sr_summary_says(value, "not")) {
        return compiler;
    }
    if (sr_text_starts(value, lead)) {
        value += strlen(lead);
    }
    char *program = sr_text_copy(arena, value);
    char *remark = strrchr(program, '(');
    if (remark && remark > program && remark[-1] == ' ') {
        read_id_and_version(arena, remark, &compiler);
        remark[-1] = '\0';
    }
    char *options = strstr(program, " -");
    if (options) {
        *options = '\0';
    }
    compiler.path = program;
    return compiler;
}

static bool is_compiler_cache(sr_arena *arena, const char *path) {
    const char *file = sr_path_resolve(arena, path);
    return file && sr_compiler_cache_is_named(file);
}

/* Returns the program that does the compiling when `name` is run, or NULL if there is none here. A link to a
   compiler cache stands for the next program of the link's name in PATH. */
static const char *find_real_compiler(sr_arena *arena, const char *name) {
    const char *path = sr_process_find(arena, name);
    if (!path || !is_compiler_cache(arena, path)) {
        return path;
    }
    sr_strings directories = sr_text_split(arena, getenv("PATH"), ":");
    SR_EACH(directory, directories) {
        path = sr_process_find(arena, sr_path_join(arena, *directory, sr_path_name(name)));
        if (path && !is_compiler_cache(arena, path)) {
            return path;
        }
    }
    return NULL;
}

static bool starts_with_dotted_number(const char *text) {
    return isdigit((unsigned char)*text) && text[strspn(text, "0123456789")] == '.';
}

/* Returns the first dotted number that is outside parentheses, or NULL. Packagers put versions of their own
   inside them, as in "gcc (Debian 12.2.0-14) 12.2.0". */
static const char *version_in_banner(sr_arena *arena, const char *banner) {
    int depth = 0;
    for (const char *at = banner; *at; at++) {
        if (*at == '(') {
            depth++;
        } else if (*at == ')') {
            depth--;
        } else if (depth == 0 && *at == ' ' && starts_with_dotted_number(at + 1)) {
            return sr_text_slice(arena, at + 1, strspn(at + 1, "0123456789."));
        }
    }
    return NULL;
}

void sr_compiler_identify(sr_arena *arena, const sr_compiler_tables *tables, sr_known_compiler *compiler) {
    if ((compiler->id && compiler->version) || !language_of(tables, compiler)) {
        return;
    }
    const char *program = find_real_compiler(arena, compiler->path);
    if (!program) {
        return;
    }
    sr_outcome outcome = sr_ask_with_option(arena, program, "--version");
    const char *id = look_up(tables->ids_by_banner, outcome.output, 0);
    if (outcome.problem || !id) {
        return;
    }
    if (!compiler->id) {
        compiler->id = id;
    }
    /* A path that leads to another family today says nothing about the version that it had. */
    if (!compiler->version && same_family(tables, compiler->id, id)) {
        compiler->version = version_in_banner(arena, outcome.output);
    }
}

bool sr_compiler_same_file(sr_arena *arena, const sr_known_compiler *left, const sr_known_compiler *right) {
    const char *left_program = find_real_compiler(arena, left->path);
    const char *right_program = find_real_compiler(arena, right->path);
    if (!left_program || !right_program) {
        return sr_text_equal(left->path, right->path);
    }
    struct stat left_file;
    struct stat right_file;
    return stat(left_program, &left_file) == 0 && stat(right_program, &right_file) == 0 &&
           left_file.st_dev == right_file.st_dev && left_file.st_ino == right_file.st_ino;
}

static bool is_one_language(const char *language) {
    return language && strcmp(language, SR_ANY_LANGUAGE) != 0;
}

/* Returns the major version of a compiler whose version is known, once the tables have corrected it. */
static unsigned long major_version_of(const sr_compiler_tables *tables, const sr_known_compiler *compiler) {
    enum { RELEASE_SIZE = 128 };
    const char *version = NULL;
    if (compiler->id) {
        char release[RELEASE_SIZE];
        snprintf(release, sizeof release, "%s %s", compiler->id, compiler->version);
        version = look_up(tables->versions_by_release, release, FNM_CASEFOLD);
    }
    if (!version) {
        version = compiler->version;
    }
    return strtoul(version, NULL, 10);
}

bool sr_compiler_differs(const sr_compiler_tables *tables, const sr_known_compiler *left,
                         const sr_known_compiler *right) {
    const char *left_language = language_of(tables, left);
    const char *right_language = language_of(tables, right);
    if (is_one_language(left_language) && is_one_language(right_language) &&
        strcmp(left_language, right_language) != 0) {
        return true;
    }
    if (left->id && right->id && !same_family(tables, left->id, right->id)) {
        return true;
    }
    return left->version && right->version &&
           major_version_of(tables, left) != major_version_of(tables, right);
}

bool sr_compiler_same_release(const sr_compiler_tables *tables, const sr_known_compiler *left,
                              const sr_known_compiler *right) {
    return left->id && right->id && !sr_compiler_differs(tables, left, right);
}

const char *sr_compiler_describe(sr_arena *arena, const sr_known_compiler *compiler) {
    if (!compiler->id) {
        return compiler->path;
    }
    if (!compiler->version) {
        return sr_text_format(arena, "%s (%s)", compiler->path, compiler->id);
    }
    return sr_text_format(arena, "%s (%s %s)", compiler->path, compiler->id, compiler->version);
}
