/* Dependency files in Make's syntax, which Score-P leaves naming its deleted temporaries. */
#ifndef SR_LAUNCH_DEPFILE_H
#define SR_LAUNCH_DEPFILE_H

#include "lang/support/text.h"

typedef struct {
    const char *targets; /* The text before the colon, or NULL if there is no rule. */
    sr_strings files;    /* The files that the targets depend on, without escapes. */
} sr_depfile;

/* The first rule of the text. Any further ones only keep Make from minding deleted files. */
sr_depfile sr_depfile_parse(sr_arena *arena, const char *text);

/* The first rule of a file. A file that is missing, or ends in the middle of a line, has no rule. */
sr_depfile sr_depfile_read(sr_arena *arena, const char *path);

/* The text of the rule, without the files that do not exist. */
const char *sr_depfile_format(sr_arena *arena, const sr_depfile *rule);

#endif
