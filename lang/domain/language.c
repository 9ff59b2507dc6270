#include "lang/domain/language.h"

#include <strings.h>

const char *sr_language_name(sr_language language) {
    static const char *const names[SR_LANGUAGE_COUNT] = {
        [SR_C] = "C", [SR_CUDA] = "CUDA", [SR_CXX] = "CXX", [SR_FORTRAN] = "Fortran", [SR_HIP] = "HIP"};
    return names[language];
}

const char *sr_language_lower_name(sr_language language) {
    static const char *const names[SR_LANGUAGE_COUNT] = {
        [SR_C] = "c", [SR_CUDA] = "cuda", [SR_CXX] = "cxx", [SR_FORTRAN] = "fortran", [SR_HIP] = "hip"};
    return names[language];
}

bool sr_language_parse(const char *name, sr_language *language) {
    for (sr_language candidate = 0; candidate < SR_LANGUAGE_COUNT; candidate++) {
        if (strcasecmp(name, sr_language_name(candidate)) == 0) {
            *language = candidate;
            return true;
        }
    }
    return false;
}
