/* What rules know of a CMake build: targets, what they link, their flags, and variables. Plain data. */
#ifndef SR_MODEL_MODEL_H
#define SR_MODEL_MODEL_H

#include "lang/base/language.h"
#include "lang/base/map.h"

typedef enum {
    SR_EXECUTABLE,
    SR_STATIC_LIBRARY,
    SR_SHARED_LIBRARY,
    SR_MODULE_LIBRARY,
    SR_OBJECT_LIBRARY,
    SR_INTERFACE_LIBRARY,
    SR_UNKNOWN_LIBRARY,
    SR_TARGET_TYPE_COUNT
} sr_target_type;

/* One kind of command that builds a target: its compiles in one language, or its link.
   The two lists together are the real command line's flags, one word each. */
typedef struct {
    sr_language language;
    sr_strings flags;           /* Those that the target itself, its directory or the toolchain gives. */
    sr_strings inherited_flags; /* Those that are there only as some linked target's `interface.flags`. */
} sr_step;

/* Generator expressions are evaluated, and aliases resolved. */
typedef struct {
    SR_VECTOR(uint32_t) targets; /* Indexes into the model's targets. */
    sr_strings libraries;        /* Outside libraries as spelled: "m", "-lmpi", "/usr/lib/libmpi.so.40". */
    sr_strings flags;            /* For compiling in any language, or for linking. One word each. */
} sr_links;

typedef struct {
    const char *name; /* Unique among the project's own targets. Imported ones may share a name. */
    sr_strings aliases;
    sr_target_type type;
    bool imported;
    const char *directory; /* Where it was created, relative to the top source directory, which is ".". */
    const sr_map
        *variables;     /* That directory's values where they are not the model's; may be NULL or shared. */
    sr_links own;       /* What it links itself, privately or publicly, and whose objects it holds. */
    sr_links interface; /* What it hands to its consumers. An imported library's file is among these. */
    SR_VECTOR(sr_step) compiles; /* One for each language that it has sources in. */
    sr_step link;                /* Only if sr_target_is_linked. */
} sr_target;

/* Any field may be NULL. */
typedef struct {
    const char *id, *version, *path;
} sr_compiler;

/* One configuration of a build. */
typedef struct {
    const char *config; /* "Release", or "" for none. */
    sr_compiler compilers[SR_LANGUAGE_COUNT];
    sr_map variables; /* From name to text: the values that all directories share. */
    SR_VECTOR(sr_target) targets;
    sr_strings warnings; /* What the import could not work out. Whoever uses the model repeats them. */
} sr_model;

/* A build tree or a model file. */
typedef struct {
    SR_VECTOR(sr_model) models; /* One for each configuration, and at least one. */
    bool imported;              /* If so, nothing is known of variables outside `watched`. */
    sr_strings watched;         /* Sorted. */
    sr_strings watched_flags;   /* The globs of the -D and -I flags that were imported. Sorted. */
    sr_strings other_variables; /* Further names that a build tree has, to suggest. Never in a model file. */
} sr_project;

/* CMake's TYPE property. */
const char *sr_target_type_name(sr_target_type type);

/* Ignores case. Returns false for any other name, such as "UTILITY". */
bool sr_target_type_parse(const char *name, sr_target_type *type);

/* Whether the project builds it: it is neither imported nor an interface library. */
bool sr_target_is_built(const sr_target *target);

/* Whether the project runs a linker for it. */
bool sr_target_is_linked(const sr_target *target);

/* Whether a link item that names no target is a flag such as "-pthread", rather than a library. */
bool sr_link_item_is_flag(const char *item);

/* The name that rules know a library by: "mpi" for "-lmpi", "-l:libmpi.a" and "/usr/lib/libmpi.so.40". */
const char *sr_library_name(sr_arena *arena, const char *item);

#endif
