#include "runtime/launch/source.h"

#include <ctype.h>
#include <string.h>

#include "lang/base/file.h"
#include "runtime/launch/alias.h"
#include "runtime/launch/nvcc.h"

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
static const char *known_suffix(const sr_launch *launch, const char *source) {
    if (has_suffix(launch->arena, source, known_suffixes)) {
        return "";
    }
    if (launch->language != SR_FORTRAN) {
        return launch->language == SR_C ? ".c" : launch->language == SR_CUDA ? ".cu" : ".cpp";
    }
    bool fixed = has_suffix(launch->arena, source, ".ftn .f77 .F77");
    bool capital = *suffix_of(source) && isupper((unsigned char)suffix_of(source)[1]);
    return sr_text_format(launch->arena, ".%c%s", capital ? 'F' : 'f', fixed ? "" : "90");
}

const char **sr_source_find(sr_launch *launch) {
    for (size_t i = launch->words.count; i > 1; i--) {
        const char **word = &launch->words.items[i - 1];
        bool follows =
            sr_text_equal(word[-1], "-c") || sr_text_equal(word[-1], "-dc") || sr_text_equal(word[-1], "-E");
        if (follows && sr_file_exists(*word)) {
            return word;
        }
    }
    return NULL;
}

bool sr_source_is_header(const sr_launch *launch) {
    const char *language = sr_launch_value(launch, "-x");
    const char *output = sr_launch_value(launch, "-o");
    return (language && sr_text_ends(language, "-header")) ||
           (output && has_suffix(launch->arena, output, ".gch .pch .pchi"));
}

bool sr_source_is_preprocessed_first(const sr_launch *launch) {
    return !sr_nvcc_drives(launch) && !sr_text_starts(sr_path_name(launch->compiler), "hip") &&
           !sr_strings_have(launch->step.arguments, "--nopreprocess");
}

static const char *full_path(sr_arena *arena, const char *file) {
    return sr_path_join(arena, sr_path_resolve(arena, "."), file);
}

/* Before it preprocesses, Score-P has a shell echo the source's full path between double quotes. It spares
   only Fortran with a suffix in capitals. */
static bool is_misread_by_shell(const sr_launch *launch, const char *source) {
    bool is_spared = launch->language == SR_FORTRAN && !sr_text_like(suffix_of(source), "*[[:lower:]]*");
    return !is_spared && sr_source_is_preprocessed_first(launch) &&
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

/* Moves each forced header from the command to `includes`, and drops the flags for its precompiled form. */
static void take_forced_headers(sr_launch *launch, sr_buffer *includes) {
    sr_strings *words = &launch->words;
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        size_t stride = sr_text_equal(words->items[i], "-Xclang") ? 2 : 1;
        size_t last = i + 2 * stride - 1;
        const char *option = last < words->count ? words->items[i + stride - 1] : "";
        bool forces = sr_text_equal(option, "-include") || sr_text_equal(option, "--pre-include");
        if (forces) {
            add_include(includes, words->items[last]);
        }
        if (forces || sr_text_equal(option, "-include-pch") || sr_text_equal(option, "-pch-use")) {
            i = last;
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
    const char *path = sr_text_format(arena, "%s/%s%s", folder, name, known_suffix(launch, source));
    if (is_misread_by_shell(launch, path) || sr_nvcc_drives(launch)) {
        return sr_alias_for_scorep(launch, path);
    }
    return path;
}

bool sr_source_adapt(sr_launch *launch) {
    sr_arena *arena = launch->arena;
    const char **place = sr_source_find(launch);
    if (!place) {
        return true;
    }
    const char *source = *place;
    bool includable = launch->language != SR_FORTRAN && !has_suffix(arena, source, module_suffixes);
    sr_buffer includes = {.arena = arena};
    if (includable) {
        take_forced_headers(launch, &includes);
        place = sr_source_find(launch);
    }
    bool needs_stand_in =
        *known_suffix(launch, source) || includes.length > 0 || is_misread_by_shell(launch, source);
    if (!place || !needs_stand_in) {
        return true;
    }
    const char *stand_in = name_stand_in(launch, source);
    if (!stand_in) {
        return false;
    }
    *place = stand_in;
    if (includable) {
        return write_stand_in(launch, stand_in, &includes, source);
    }
    SR_PUSH(arena, launch->words, sr_text_format(arena, "-I%s", sr_path_parent(arena, source)));
    return sr_launch_link_to(launch, source, stand_in);
}
