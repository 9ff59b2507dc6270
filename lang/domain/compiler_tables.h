/* What `declare compiler` and `declare language` say. The compiler of rules fills these tables, and
   runtime/scorep uses them to compare a project's compilers with those of an installation. */
#ifndef SR_DOMAIN_COMPILER_TABLES_H
#define SR_DOMAIN_COMPILER_TABLES_H

#include "lang/support/text.h"

/* This is the language of a driver that compiles several, whatever it is called. */
#define SR_ANY_LANGUAGE "any"

typedef struct {
    const char *glob;
    const char *meaning; /* It is the name that was declared with the glob. */
} sr_glob_row;

/* The rows are in the order of declaration. The last one that matches wins, so a higher layer overrides. */
typedef SR_VECTOR(sr_glob_row) sr_glob_table;

typedef struct {
    sr_glob_table ids_by_banner;       /* Its globs match what a compiler prints for --version. */
    sr_glob_table families_by_id;      /* Its globs match CMake's ids and Score-P's vendors. */
    sr_glob_table languages_by_driver; /* Its globs match the file name of a compiler. */
    /* Its globs match an id and a version with a space between them, and mean the version to compare. */
    sr_glob_table versions_by_release;
} sr_compiler_tables;

#endif
