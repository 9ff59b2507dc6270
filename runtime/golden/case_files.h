/* The files in a case's folder, and the plain format that its text files share. */
#ifndef SR_GOLDEN_CASE_FILES_H
#define SR_GOLDEN_CASE_FILES_H

#include "lang/support/diagnostics.h"

#define SR_CASE_MODEL_FILE "model.json"
#define SR_CASE_PROJECT_FILE "CMakeLists.txt"
#define SR_CASE_OPTIONS_FILE "options"
#define SR_CASE_GOLDEN_FILE "expected.txt"
#define SR_CASE_CHECKS_FILE "checks.txt"

/* Returns the text of a file, which is empty if there is no such file. If it is there but cannot be read,
   reports that and returns NULL. */
const char *sr_case_file_read(const char *path, sr_diagnostics *diagnostics);

/* Returns the lines of a text that count. It leaves out comments, blank lines, and spaces at the end of a
   line, which editors add and remove. */
sr_strings sr_case_file_lines(sr_arena *arena, const char *text);

/* Adds the words of an `options` file, which are quoted and continued as in a shell. If the file cannot be
   read or leaves a quote open, reports that and returns false. */
bool sr_case_file_read_words(const char *path, sr_strings *words, sr_diagnostics *diagnostics);

/* Replaces a file with these lines. The comments of its `old_text` are the author's, so they are kept, at the
   top. If the file cannot be written, reports that and returns false. */
bool sr_case_file_rewrite(const char *path, const char *old_text, sr_strings lines,
                          sr_diagnostics *diagnostics);

#endif
