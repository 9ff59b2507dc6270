/* An applied plan as the launcher reads it. It is one table, so that it is replaced whole or not at all.

   A step has a key such as "step/Debug/app/CXX" or "step//app/link", in which the configuration is empty
   unless the tree has several. That key stands for most of the target's sources in the language. Any source
   that differs has a key of its own, with its absolute path added: "step//app/CXX//home/me/hot.cpp". A
   configuration that stays plain as a whole has the one key "step/Release". */
#ifndef SR_STORED_PLAN_H
#define SR_STORED_PLAN_H

#include "runtime/stored/table.h"

/* The keys for all that is not a step. */
#define SR_PLAN_KEY_BUILD "about/build"                   /* The build directory, as CMake spells it. */
#define SR_PLAN_KEY_CONFIGURATIONS "about/configurations" /* Those of a multi-config tree. */
#define SR_PLAN_KEY_COMPILERS "about/compilers"           /* The programs that compile and link. */
#define SR_PLAN_KEY_SCOREP_PROGRAM "about/scorep-program"
#define SR_PLAN_KEY_SCOREP_PREFIX "about/scorep-prefix"
#define SR_PLAN_KEY_SCOREP_MODULE "about/scorep-module" /* It is there only if the catalogue names one. */
#define SR_PLAN_KEY_SCOREP_VERSION "about/scorep-version"
#define SR_PLAN_KEY_INPUTS "about/inputs"           /* The files that the plan was worked out from. */
#define SR_PLAN_KEY_FINGERPRINT "about/fingerprint" /* What sr_stored_fingerprint gave for those. */
#define SR_PLAN_KEY_BASIS "about/basis"             /* What sr_stored_basis gave for them. */
#define SR_PLAN_KEY_NAMED_FILES "about/named-files" /* The files that arguments name, such as filters. */
#define SR_PLAN_KEY_WARNINGS "about/warnings"       /* The hashes of the messages that were shown. */
#define SR_PLAN_KEY_ANSWERS                                                                                  \
    "about/scorep-answers"                         /* What Score-P has said, so that no link asks it again.  \
                                                    */
#define SR_PLAN_KEY_EVIDENCE "evidence/matters"    /* The plan has this key if a rule asks about evidence. */
#define SR_PLAN_KEY_SOURCES "evidence/sources"     /* The files in which `mentions` has searched. */
#define SR_PLAN_KEY_SOURCES_STAMP "evidence/stamp" /* What sr_stored_stamp_files gave for those. */
#define SR_PLAN_KEY_COMPILED "targets/compiled"    /* The targets with an instrumented compile. */
#define SR_PLAN_KEY_LINKED "targets/linked"        /* Those that Score-P only links. */
#define SR_PLAN_KEY_PLAIN "targets/plain"          /* All others. */
#define SR_PLAN_KEY_STEPS "step/"                  /* The start of every step's key. */

/* The kind of a step is this, or the name of the language that it compiles. */
#define SR_STEP_KIND_LINK "link"

/* Which step a command of the build belongs to. */
typedef struct {
    const char *configuration; /* It is "" unless the tree has several. */
    const char *target;
    const char *kind;
    const char *source; /* The absolute path of a compile's source, or NULL. */
} sr_step_key;

/* What the arguments that a step had before some evidence came are still good for. */
typedef enum {
    SR_EARLIER_NONE,
    SR_EARLIER_EQUIVALENT, /* They compile to the same code, so objects that were made with them stay. */
    SR_EARLIER_FALLBACK    /* A link that fails tries them next. */
} sr_earlier_use;

/* How Score-P runs a step. A zeroed one is plain. */
typedef struct {
    bool instrumented;
    const char *scorep_program; /* These two are stored once for the whole plan. */
    const char *scorep_version;
    sr_strings arguments;
    sr_strings path_arguments; /* Those of options that are declared `path`, with absolute values. */
    sr_strings flags;          /* Words for the end of the compiler's command. */
    sr_earlier_use earlier;
    sr_strings earlier_arguments;
} sr_stored_step;

/* A program, shared library or module of the project. Nothing here decides what is rebuilt. Its link is the
   step of the same configuration and target. */
typedef struct {
    const char *configuration, *target;
    const char *type;       /* It is CMake's, such as "EXECUTABLE". */
    sr_strings files;       /* The absolute paths of what its link makes. */
    sr_strings environment; /* "NAME=VALUE" for each variable of its run, sorted. */
} sr_stored_program;

typedef SR_VECTOR(sr_stored_program) sr_stored_programs;

/* Adds a program to a plan, and returns all that a plan has, by configuration and name. */
void sr_stored_program_add(sr_table_draft *plan, const sr_stored_program *program);
sr_stored_programs sr_stored_programs_read(sr_arena *arena, sr_table plan);

/* Whether the plan was worked out for the tree `build`, and not for one that it was copied or moved from. */
bool sr_stored_plan_is_for(sr_arena *arena, sr_table plan, const char *build);

/* Whether the plan of the tree `build` was worked out from its inputs as they are now. */
bool sr_stored_plan_is_current(sr_arena *arena, sr_table plan, const char *build);

/* Adds a step to a plan. */
void sr_stored_step_add(sr_table_draft *plan, sr_step_key key, const sr_stored_step *step);

/* Finds the step of the key's source, or else that of its target. Returns false if the plan has neither. */
bool sr_stored_step_find(sr_arena *arena, sr_table plan, sr_step_key key, sr_stored_step *step);

/* Takes apart a key of the table. A part that it lacks is "", or NULL for the source. */
sr_step_key sr_step_key_parse(sr_arena *arena, const char *text);

/* Returns the absolute paths among the values of the step's arguments. */
sr_strings sr_stored_step_files(sr_arena *arena, const sr_stored_step *step);

/* Returns a hash of all that shapes what the step makes: the Score-P, its arguments, and the contents of the
   files that those name. `file_hashes` keeps the hashes of those files from one call to the next. */
const char *sr_stored_step_identity(sr_arena *arena, const sr_stored_step *step, sr_map *file_hashes);

#endif
