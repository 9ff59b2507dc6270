#include "runtime/launch/stand_in.h"

#include <ctype.h>
#include <string.h>

#include "lang/domain/value.h"
#include "lang/support/file.h"
#include "runtime/launch/alias.h"

static const char known_suffixes[] = ".c .C .cc .CC .cpp .CPP .cxx .CXX .cu .CU .f .F .f90 .F90 .f95 .F95 "
                                     ".f03 .F03 .f08 .F08 .for .For .FOR .fpp .FPP .Ftn .FTN";

/* A module declaration may not come from an included file. */
static const char module_suffixes[] = ".ixx .cppm .ccm .cxxm .c++m .mpp";

/* GCC holds types in an unnamed namespace against any file but the main one. */
static const char stand_in_start[] = "#if defined __cplusplus && defined __GNUC__ && !defined __clang__\n"
                                     "#pragma GCC diagnostic ignored \"-Wsubobject-linkage\"\n"
                                     "#endif\n";

static const char *suffix_of(const char *path) {
    const char *dot = strrchr(sr_path_name(path), '.');
    return dot ? dot : "";
}

static bool has_suffix(sr_arena *arena, const char *path, const char *suffixes) {
    return sr_strings_have(sr_text_split(arena, suffixes, " "), suffix_of(path));
}

/* In Fortran the suffix tells the source form, and a capital asks for the preprocessor. */
static const char *known_fortran_suffix(sr_arena *arena, const char *source) {
    const char *suffix = suffix_of(source);
    bool is_preprocessed = suffix[0] && isupper((unsigned char)suffix[1]);
    if (has_suffix(arena, source, ".ftn .f77 .F77")) {
        return is_preprocessed ? ".F" : ".f";
    }
    return is_preprocessed ? ".F90" : ".f90";
}

static bool is_cuda_fortran(sr_arena *arena, const char *source) {
    return has_suffix(arena, source, ".cuf .CUF");
}

static bool knows_suffix(const sr_launch *launch, const char *source) {
    if (is_cuda_fortran(launch->arena, source)) {
        const char *version = sr_table_word(launch->arena, launch->plan, SR_PLAN_KEY_SCOREP_VERSION);
        return version && sr_value_compare_versions(version, "9") >= 0;
    }
    return has_suffix(launch->arena, source, known_suffixes);
}

/* Returns what must be added to the source's name for Score-P to recognise it, which is "" if it does
 * already. */
static const char *suffix_to_add(const sr_launch *launch, const char *source) {
    if (knows_suffix(launch, source)) {
        return "";
    }
    switch (launch->language) {
    case SR_C: return ".c";
    case SR_CUDA: return ".cu";
    case SR_FORTRAN: return known_fortran_suffix(launch->arena, source);
    default: return ".cpp";
    }
}

static const char *full_path(sr_arena *arena, const char *file) {
    return sr_path_join(arena, sr_path_resolve(arena, "."), file);
}

/* Before it preprocesses, Score-P has a shell echo the source's full path between double quotes. It spares
   only Fortran with a suffix in capitals. */
static bool is_misread_by_shell(const sr_launch *launch, const char *source) {
    bool is_spared = launch->language == SR_FORTRAN && !sr_text_like(suffix_of(source), "*[[:lower:]]*");
    return !is_spared && sr_launch_is_preprocessed_first(launch) &&
           strpbrk(full_path(launch->arena, source), "\"$\\`");
}

/* The name in an #include has no escapes, so one with a double quote needs the other brackets. */
static void add_include(sr_buffer *text, const char *file) {
    if (sr_file_exists(file)) {
        file = full_path(text->arena, file);
    }
    if (strchr(file, '"')) {
        sr_buffer_print(text, "#include <%s>\n", file);
    } else {
        sr_buffer_print(text, "#include \"%s\"\n", file);
    }
}

/* Moves each forced header from the command to `includes`, and drops the flags for its precompiled form. Such
   a flag has two words, as in "-include FILE", or four for Clang: "-Xclang -include -Xclang FILE". */
static void take_forced_headers(sr_launch *launch, sr_buffer *includes) {
    sr_strings *words = &launch->words;
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        size_t option_at = i;
        size_t file_at = i + 1;
        if (sr_text_equal(words->items[i], "-Xclang")) {
            option_at = i + 1;
            file_at = i + 3;
        }
        const char *option = NULL;
        if (file_at < words->count) {
            option = words->items[option_at];
        }
        if (sr_text_equal(option, "-include") || sr_text_equal(option, "--pre-include")) {
            add_include(includes, words->items[file_at]);
            i = file_at;
        } else if (sr_text_equal(option, "-include-pch") || sr_text_equal(option, "-pch-use")) {
            i = file_at;
        } else if (!sr_text_equal(words->items[i], "-Winvalid-pch")) {
            words->items[kept++] = words->items[i];
        }
    }
    words->count = kept;
}

/* A stand-in that includes the source keeps its name in messages and in the profile. */
static bool write_stand_in(const sr_launch *launch, const char *path, sr_buffer *includes,
                           const char *source) {
    add_include(includes, source);
    return sr_launch_write(launch, path,
                           sr_text_format(launch->arena, "%s%s", stand_in_start, sr_buffer_text(includes)));
}

/* Returns a path for the stand-in that is safe with Score-P, or NULL after reporting a failure. */
static const char *name_stand_in(sr_launch *launch, const char *source) {
    sr_arena *arena = launch->arena;
    const char *folder = sr_launch_folder(launch);
    if (!folder) {
        return NULL;
    }
    const char *name = sr_alias_plain_name(arena, sr_path_name(source));
    const char *path = sr_text_format(arena, "%s/%s%s", folder, name, suffix_to_add(launch, source));
    if (is_misread_by_shell(launch, path) || sr_launch_runs_nvcc(launch)) {
        return sr_alias_for_scorep(launch, path);
    }
    return path;
}

bool sr_stand_in_prepare(sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char **place = sr_launch_find_source(launch);
    if (!place) {
        return true;
    }
    const char *source = *place;
    bool includable = launch->language != SR_FORTRAN && !has_suffix(arena, source, module_suffixes);
    sr_buffer includes = {.arena = arena};
    if (includable) {
        take_forced_headers(launch, &includes);
        place = sr_launch_find_source(launch);
    }
    bool needs_stand_in =
        *suffix_to_add(launch, source) || includes.length > 0 || is_misread_by_shell(launch, source);
    if (!place || !needs_stand_in) {
        return true;
    }
    const char *stand_in = name_stand_in(launch, source);
    if (!stand_in) {
        return false;
    }
    *place = stand_in;
    launch->source = stand_in;
    if (includable) {
        return write_stand_in(launch, stand_in, &includes, source);
    }
    if (is_cuda_fortran(arena, source) && !is_cuda_fortran(arena, stand_in)) {
        SR_PUSH(arena, launch->words, "-cuda"); /* It says to NVHPC what the suffix said. */
    }
    SR_PUSH(arena, launch->words, sr_text_format(arena, "-I%s", sr_path_parent(arena, source)));
    return sr_launch_link_to(launch, source, stand_in);
}
