/* What the probe has recorded inside CMake: directories, variables, and targets with their raw properties.
   These are the facts that the File API does not give. parse.h reads them from the probe's file. */
#ifndef SR_CMAKE_RECORDING_H
#define SR_CMAKE_RECORDING_H

#include "runtime/model/model.h"

typedef struct sr_recorded_directory {
    const char *source;                         /* The absolute path of its source directory. */
    const struct sr_recorded_directory *parent; /* The directory that added it, or NULL for the top one. */
    size_t index;                               /* Its place among the recording's directories. */
    sr_map imported;                            /* The imported targets that it creates, by name. */
    sr_map aliases; /* Maps each alias that was looked up here to the name of its target. */
    /* Maps names to the values that ordinary variables have at its end, where NULL means unset. Directories
       with the same values may share one map. */
    const sr_map *values;
    sr_map assignments; /* Maps a name to its last sr_recorded_assignment here, also inside a function. */
} sr_recorded_directory;

typedef struct {
    const char *value; /* It is NULL if the variable was unset. */
    bool by_package;   /* A package's configuration file made the assignment. */
} sr_recorded_assignment;

typedef struct {
    const char *name;
    const sr_recorded_directory *directory;
    size_t index; /* Its place among the recording's targets. */
    bool imported;
    sr_map properties; /* Maps names to texts with generator expressions. An absent one was not recorded. */
} sr_recorded_target;

typedef struct {
    sr_compiler identity;
    const char *frontend;
    const char *wrapper_flag, *wrapper_separator; /* "LINKER:" in a link option is spelled with these. */
    sr_strings implicit_libraries;                /* The compiler links these by itself. */
    sr_strings runtime_libraries;                 /* CMake links these for the language. */
} sr_recorded_compiler;

typedef struct {
    SR_VECTOR(sr_recorded_directory *) directories; /* The top one is first, and parents precede children. */
    SR_VECTOR(sr_recorded_target *) targets;
    sr_map global_targets;      /* The project's own and the globally imported targets, by name. */
    sr_map addresses;           /* Maps a mark in a link property, such as "::@(0x55d0)", to its directory. */
    sr_map compilers;           /* Maps each language, as CMake spells it, to its sr_recorded_compiler. */
    sr_strings top_variables;   /* The names of the top directory's variables. */
    sr_strings fetched_folders; /* The source folders of the contents that FetchContent has provided. */
    const char *platform;       /* The value of CMAKE_SYSTEM_NAME. */
} sr_recording;

/* Returns the target that a name or an alias stands for in a directory, or NULL. */
const sr_recorded_target *sr_recording_find(const sr_recording *recording,
                                            const sr_recorded_directory *directory, const char *name);

/* Returns the target of that name that is visible in a directory, or NULL. Aliases do not count. */
sr_recorded_target *sr_recording_find_real(const sr_recording *recording,
                                           const sr_recorded_directory *directory, const char *name);

/* Returns a property with its generator expressions unevaluated, or "" if it was not recorded. */
const char *sr_recorded_property(const sr_recorded_target *target, const char *name);

#endif
