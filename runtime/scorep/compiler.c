#include "runtime/scorep/compiler.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "lang/support/file.h"
#include "runtime/scorep/state.h"
#include "runtime/system/compiler_cache.h"

/* In each table the first row with a matching glob wins. */
typedef struct {
    const char *meaning;
    const char *globs[10];
} table_row;

static const char any_language[] = "any";

/* Drivers such as Open MPI's, Clang's and Cray's are one file that takes its language from its name. */
static const table_row languages_by_name[] = {
    {any_language, {"*hipcc*", "nvcc*"}},
    {"C++", {"*++*", "*cxx*", "*CC", "*CC[-._]*", "*icp[cx]*", "*xlC*"}},
    {"Fortran", {"*fort*", "*ftn*", "*flang*", "*f77*", "*f9[05]*", "*ifx*", "*fc", "*xlf*", "*frt*"}},
    {"C", {"*cc*", "*clang*", "*icx*", "*xlc*", "*nvc", "c89", "c99"}},
};

/* CMake's ids and Score-P's vendors. Both may call Cray's C compiler Clang, whose major version it has. */
static const table_row families_by_id[] = {
    {"oneapi", {"IntelLLVM", "intel/oneapi"}}, {"ibm", {"XL*", "IBM*"}},
    {"portland", {"PGI", "portland*"}},        {"flang", {"*flang*"}},
    {"clang", {"*clang*", "cray*"}},
};

static const table_row ids_by_banner[] = {
    {"IntelLLVM", {"*Intel(R) oneAPI*", "*(IFX)*"}},
    {"Intel", {"*(ICC)*", "*(IFORT)*"}},
    {"NVHPC", {"*NVIDIA Compilers*"}},
    {"XL", {"*IBM*XL*"}},
    {"Cray", {"Cray *"}},
    {"Flang", {"*flang*version*"}},
    {"Clang", {"*clang version*"}},
    {"GNU", {"*Free Software Foundation*"}},
};

static const char *look_up(const table_row *rows, size_t count, const char *text, int flags) {
    for (size_t i = 0; i < count; i++) {
        for (const char *const *glob = rows[i].globs; *glob; glob++) {
            if (fnmatch(*glob, text, flags) == 0) {
                return rows[i].meaning;
            }
        }
    }
    return NULL;
}

#define LOOK_UP(table, text, flags) look_up(table, SR_COUNT(table), text, flags)

sr_known_compiler sr_compiler_parse(sr_arena *arena, const char *value) {
    static const char lead[] = "yes, using ";
    sr_known_compiler compiler = {0};
    if (!*value || sr_summary_says(value, "no") || sr_summary_says(value, "not")) {
        return compiler;
    }
    char *program = sr_text_copy(arena, value + (sr_text_starts(value, lead) ? strlen(lead) : 0));
    char *remark = strrchr(program, '(');
    if (remark && remark > program && remark[-1] == ' ') {
        sr_strings words = sr_text_split(arena, remark, "( )");
        compiler.id = words.count > 0 && strcmp(words.items[0], "unknown") != 0 ? words.items[0] : NULL;
        compiler.version = compiler.id && words.count > 1 ? words.items[1] : NULL;
        remark[-1] = '\0';
    }
    char *options = strstr(program, " -");
    if (options) {
        *options = '\0';
    }
    compiler.path = program;
    return compiler;
}

/* Whether the path leads to a compiler cache. A link to one stands for the next program of the link's name
   in PATH. */
static bool is_cache(sr_arena *arena, const char *path) {
    const char *file = sr_path_resolve(arena, path);
    return file && sr_compiler_cache_is_named(file);
}

/* The program that compiles when `name` is run, or NULL. */
static const char *program_of(sr_arena *arena, const char *name) {
    const char *path = sr_process_find(arena, name);
    if (!path || !is_cache(arena, path)) {
        return path;
    }
    sr_strings directories = sr_text_split(arena, getenv("PATH"), ":");
    SR_EACH(directory, directories) {
        path = sr_process_find(arena, sr_path_join(arena, *directory, sr_path_name(name)));
        if (path && !is_cache(arena, path)) {
            return path;
        }
    }
    return NULL;
}

/* The first dotted number outside parentheses, where packagers put versions of their own. */
static const char *version_in(sr_arena *arena, const char *banner) {
    int depth = 0;
    for (const char *at = banner; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0 && *at == ' ' && isdigit((unsigned char)at[1]) &&
            at[1 + strspn(at + 1, "0123456789")] == '.') {
            return sr_text_slice(arena, at + 1, strspn(at + 1, "0123456789."));
        }
    }
    return NULL;
}

static const char *language_of(const sr_known_compiler *compiler) {
    return LOOK_UP(languages_by_name, sr_path_name(compiler->path), 0);
}

static const char *family_of(const char *id) {
    const char *family = LOOK_UP(families_by_id, id, FNM_CASEFOLD);
    return family ? family : id;
}

static bool same_family(const char *left_id, const char *right_id) {
    return strcasecmp(family_of(left_id), family_of(right_id)) == 0;
}

void sr_compiler_identify(sr_arena *arena, sr_known_compiler *compiler) {
    bool worth_asking = !(compiler->id && compiler->version) && language_of(compiler);
    const char *program = worth_asking ? program_of(arena, compiler->path) : NULL;
    if (!program) {
        return;
    }
    sr_outcome outcome = sr_scorep_ask_one(arena, program, "--version");
    const char *id = outcome.problem ? NULL : LOOK_UP(ids_by_banner, outcome.output, 0);
    if (id && (!compiler->id || same_family(compiler->id, id))) {
        compiler->id = compiler->id ? compiler->id : id;
        compiler->version = compiler->version ? compiler->version : version_in(arena, outcome.output);
    }
}

static bool languages_differ(const sr_known_compiler *left, const sr_known_compiler *right) {
    const char *languages[] = {language_of(left), language_of(right)};
    return languages[0] && languages[1] && languages[0] != languages[1] && languages[0] != any_language &&
           languages[1] != any_language;
}

bool sr_compiler_same_file(sr_arena *arena, const sr_known_compiler *left, const sr_known_compiler *right) {
    const char *left_program = program_of(arena, left->path);
    const char *right_program = program_of(arena, right->path);
    if (!left_program || !right_program) {
        return sr_text_equal(left->path, right->path); /* Of another machine, so the path is all there is. */
    }
    struct stat left_file;
    struct stat right_file;
    return stat(left_program, &left_file) == 0 && stat(right_program, &right_file) == 0 &&
           left_file.st_dev == right_file.st_dev && left_file.st_ino == right_file.st_ino &&
           !languages_differ(left, right);
}

bool sr_compiler_differs(const sr_known_compiler *left, const sr_known_compiler *right) {
    return languages_differ(left, right) || (left->id && right->id && !same_family(left->id, right->id)) ||
           (left->version && right->version &&
            strtoul(left->version, NULL, 10) != strtoul(right->version, NULL, 10));
}

bool sr_compiler_same_release(const sr_known_compiler *left, const sr_known_compiler *right) {
    return left->id && right->id && !sr_compiler_differs(left, right);
}

const char *sr_compiler_describe(sr_arena *arena, const sr_known_compiler *compiler) {
    if (!compiler->id) {
        return compiler->path;
    }
    return sr_text_format(arena, "%s (%s%s%s)", compiler->path, compiler->id, compiler->version ? " " : "",
                          compiler->version ? compiler->version : "");
}
