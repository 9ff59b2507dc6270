#include "lang/domain/vocabulary.h"

#include <ctype.h>
#include <string.h>

#include "lang/domain/value.h"
#include "lang/support/suggest.h"

sr_strings sr_vocabulary_compiler_ids(void) {
    /* Those of HPC systems come first, so that a suggestion prefers them. */
    static const char *ids[] = {
        "GNU",       "Clang",     "Intel",   "IntelLLVM", "NVHPC",      "NVIDIA",       "PGI",
        "Cray",      "CrayClang", "XL",      "XLClang",   "IBMClang",   "IBMFlang",     "Flang",
        "LLVMFlang", "NAG",       "Fujitsu", "ARMClang",  "AppleClang", "FujitsuClang", "ROCMClang",
        "Absoft",    "ADSP",      "ARMCC",   "Borland",   "Bruce",      "CCur",         "Comeau",
        "Compaq",    "Diab",      "G95",     "GHS",       "HP",         "Embarcadero",  "IAR",
        "LCC",       "LFortran",  "MSVC",    "OrangeC",   "OpenWatcom", "PathScale",    "PellesC",
        "QCC",       "Renesas",   "SCO",     "SDCC",      "SunPro",     "Tasking",      "TI",
        "TIClang",   "TinyCC",    "Watcom",  "VisualAge", "zOS"};
    return (sr_strings){.items = ids, .count = SR_COUNT(ids)};
}

const char *sr_vocabulary_compiler_id(const char *text) {
    /* People also call a compiler by its program, its product or its maker. */
    static const struct {
        const char *id, *other_names;
    } nicknames[] = {
        {"GNU", "gcc;g++;gfortran"},
        {"Clang", "clang++;llvm;aocc;amd;amdclang;amdclang++;rocm;hipcc"},
        {"Intel", "icc;icpc;ifort"},
        {"IntelLLVM", "icx;icpx;ifx;oneapi;dpcpp"},
        {"NVHPC", "nvc;nvc++;nvfortran"},
        {"NVIDIA", "nvcc;cuda"},
        {"PGI", "pgcc;pgc++;pgf90;pgfortran"},
        {"Cray", "cce;craycc;crayftn"},
        {"XL", "ibm;xlc;xlc++;xlf"},
        {"LLVMFlang", "flang-new"},
        {"NAG", "nagfor"},
    };
    for (size_t i = 0; i < SR_COUNT(nicknames); i++) {
        if (sr_value_in_list(text, nicknames[i].other_names)) {
            return nicknames[i].id;
        }
    }
    return sr_suggest_nearest(text, sr_vocabulary_compiler_ids());
}

sr_strings sr_vocabulary_build_types(void) {
    static const char *types[] = {"Debug", "Release", "RelWithDebInfo", "MinSizeRel"};
    return (sr_strings){.items = types, .count = SR_COUNT(types)};
}

const char *sr_vocabulary_build_type(const char *text) {
    const char *nearest = sr_suggest_nearest(text, sr_vocabulary_build_types());
    /* A project's own type often extends one of the four, as "DebugO2" does. */
    if (nearest && sr_text_starts(text, nearest) && strlen(text) > strlen(nearest) &&
        isalnum((unsigned char)text[strlen(text) - 1])) {
        return NULL;
    }
    return nearest;
}
