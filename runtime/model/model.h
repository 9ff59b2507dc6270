/* What rules know of a CMake build: targets, what they link, their sources and flags, and variables.
   This is plain data. json/ reads and writes it as a model file, and runtime/query searches it. */
#ifndef SR_MODEL_MODEL_H
#define SR_MODEL_MODEL_H

#include "lang/domain/language.h"
#include "lang/support/map.h"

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

/* Commands that build a target and have the same flags: one compile group, or the target's link.
   The two lists of flags together are those of the real command line, one word each. */
typedef struct {
    sr_language language;
    sr_strings flags;           /* Those that the source, the target, its directory or the toolchain gives. */
    sr_strings inherited_flags; /* Those that are there only as some linked target's `interface.flags`. */
    /* The files that a compile group compiles, sorted. A path is relative to the top source directory, or
       absolute if the file is outside it. A link has none, and a model file need not list any. */
    sr_strings sources;
} sr_step;

typedef SR_VECTOR(sr_step) sr_steps;

/* What a target links, or hands on. Generator expressions are evaluated, and aliases are resolved. */
typedef struct {
    SR_VECTOR(uint32_t) targets; /* Indexes into the model's targets. */
    sr_strings libraries;        /* Outside libraries as spelled: "m", "-lmpi", "/usr/lib/libmpi.so.40". */
    sr_strings flags;            /* Flags for compiling in any language or for linking, one word each. */
} sr_links;

/* Names that a model file gives as evidence of a target's code. */
typedef struct {
    bool is_given; /* Otherwise nothing is known, which is not the same as an empty list. */
    sr_strings names;
} sr_listed_names;

/* Where a build tree has the evidence of a target's code. All paths are absolute. No model file has this. */
typedef struct {
    sr_strings objects;         /* The object files that it is made of, whether or not they exist yet. */
    sr_strings include_folders; /* Those of its compiles that belong to the project, in their order. */
    sr_strings forced_headers;  /* The files that a flag such as -include puts before its sources. */
    sr_strings library_folders; /* Those that its link names with -L. */
    sr_strings whole_archives;  /* The plain names of the archives of which its link takes every member. */
} sr_target_files;

typedef struct {
    const char *name; /* It is unique among the project's own targets. Imported ones may share a name. */
    sr_strings aliases;
    sr_target_type type;
    bool imported;
    bool external; /* Its directory comes from FetchContent, or lies outside the top source directory. */
    bool is_tool;  /* It is a program that the build runs, to make files that it then compiles. */
    const char *directory; /* Where it was created, relative to the top source directory, which is ".". */
    /* That directory's values where they are not the model's. The map may be NULL, or shared by targets. */
    const sr_map *variables;
    sr_links own;       /* What it links itself, privately or publicly, and whose objects it holds. */
    sr_links interface; /* What it hands to its consumers. An imported library's file is among these. */
    /* Its compile groups, in the order of their languages. A language has more than one only where its
       sources differ in the flags that the model records. */
    sr_steps compiles;
    sr_step link; /* It has a meaning only if sr_target_is_linked. */
    /* The files that building it makes: its program or library, or the objects of an object library. A path
       is relative to the top build directory, or absolute if the file is outside it. */
    sr_strings artifacts;
    sr_listed_names calls, defines, mentions;
    sr_target_files files;
} sr_target;

/* The compiler of one language. Any field may be NULL. */
typedef struct {
    const char *id, *version, *path;
} sr_compiler;

/* One configuration of a build. */
typedef struct {
    const char *config; /* The build type, such as "Release", or "" if there is none. */
    sr_compiler compilers[SR_LANGUAGE_COUNT];
    sr_map variables; /* It maps names to the texts that all directories share. */
    SR_VECTOR(sr_target) targets;
    sr_strings warnings; /* What the import could not work out. Whoever uses the model repeats them. */
} sr_model;

/* What it takes to read the files of a build tree. All paths are absolute. */
typedef struct {
    const char *source_directory, *build_directory;
    const char *cache_directory; /* What has been read is kept here for later runs. */
    sr_strings symbol_listers;   /* The programs like `nm` that suit its compilers, to be tried in turn. */
    sr_strings library_folders;  /* Those that its compilers search without being told. */
} sr_tree_files;

/* All that a build tree or a model file holds. */
typedef struct {
    SR_VECTOR(sr_model) models; /* There is one for each configuration, and at least one. */
    bool imported;            /* It came from a build, and nothing is known of variables outside `watched`. */
    sr_strings watched;       /* The variables that the import looked for, sorted. */
    sr_strings watched_flags; /* The globs of the -D and -I flags that were imported, sorted. */
    /* The targets' `external` is known and of interest, and so goes into a model file. For an import that is
       so only if its rules read `target.external`. */
    bool records_external;
    sr_strings other_variables; /* Further names that a build tree has, to suggest. No model file has them. */
    /* Its model file is to list all sources and artifacts. Otherwise the file has only the sources that tell
       the groups of one language apart, and so gives away no more paths than it must. */
    bool lists_files;
    const sr_tree_files *files; /* It is NULL for a model file. */
} sr_project;

/* Returns the type as CMake's TYPE property spells it. */
const char *sr_target_type_name(sr_target_type type);

/* Finds the type of that name, in any case. Returns false for any other name, such as "UTILITY". */
bool sr_target_type_parse(const char *name, sr_target_type *type);

/* Whether the project builds it: it is neither imported nor an interface library. */
bool sr_target_is_built(const sr_target *target);

/* Whether its directory lies outside the top source directory. */
bool sr_target_is_outside(const sr_target *target);

/* Whether the project runs a linker for it. */
bool sr_target_is_linked(const sr_target *target);

/* Returns the compile groups from index `first` on that have its language, as a part of the same list. */
sr_steps sr_steps_of_language(sr_steps compiles, size_t first);

/* Whether CMake wrote the source for a unity build. Such a one includes several of the project's own. */
bool sr_path_is_unity_source(const char *path);

/* Whether a link item that names no target is a flag such as "-pthread", rather than a library. */
bool sr_link_item_is_flag(const char *item);

/* Returns the name that rules know a library by: "mpi" for "-lmpi", "-l:libmpi.a" and "/lib/libmpi.so.40".
   An item that is such a name already is returned itself. */
const char *sr_library_name(sr_arena *arena, const char *item);

#endif
