/* Writing CMake code that sets variables to any text. Private to runtime/report. */
#ifndef SR_REPORT_CMAKE_CODE_H
#define SR_REPORT_CMAKE_CODE_H

#include "lang/support/diagnostics.h"
#include "lang/support/text.h"

/* Writes one command that gives the variable exactly that value. */
void sr_cmake_code_set(sr_buffer *out, const char *variable, const char *value);

/* Writes one command that makes the variable a list of exactly those elements.
   Reports and returns false if CMake has no way to spell that list. */
bool sr_cmake_code_set_list(sr_buffer *out, const char *variable, sr_strings elements,
                            sr_diagnostics *diagnostics);

#endif
