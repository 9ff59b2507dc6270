/* What the probe saw inside CMake: directories, variables, and targets with their raw properties. */
#ifndef SR_CMAKE_RECORDING_H
#define SR_CMAKE_RECORDING_H

#include "runtime/model/model.h"

typedef struct sr_recorded_directory {
    const char *source; /* Absolute. */
    const struct sr_recorded_directory *parent;
    size_t index;
    sr_map imported; /* From name to target: those created here. */
    sr_map aliases;  /* From an alias that is visible here to its target's name. */
    /* From name to value or NULL: the ordinary variables at its end. Directories that agree share one. */
    const sr_map *values;
    sr_map assignments; /* From name to the last sr_recorded_assignment here, in any function. */
} sr_recorded_directory;

typedef struct {
    const char *value; /* NULL if it was unset. */
    bool by_package;   /* A package's configuration file made it. */
} sr_recorded_assignment;

typedef struct {
    const char *name;
    const sr_recorded_directory *directory;
    size_t index;
    bool imported;
    sr_map properties; /* From name to text, with generator expressions. What is absent was not recorded. */
} sr_recorded_target;

typedef struct {
    sr_compiler identity;
    const char *frontend;
    const char *wrapper_flag, *wrapper_separator; /* What "LINKER:" in a link option turns into. */
    sr_strings implicit_libraries;                /* The compiler links these by itself. */
    sr_strings runtime_libraries;                 /* CMake links these for the language. */
} sr_recorded_compiler;

typedef struct {
    SR_VECTOR(sr_recorded_directory *) directories; /* The top first, and a parent before its children. */
    SR_VECTOR(sr_recorded_target *) targets;
    sr_map global_targets;    /* From name to target: the project's own, and globally imported ones. */
    sr_map addresses;         /* From "::@(0x...)" to directory. */
    sr_map compilers;         /* From language to sr_recorded_compiler. */
    sr_strings top_variables; /* The names of the top directory's variables. */
    const char *platform;
} sr_recording;

/* Reads the probe's output, changing `text` and keeping pointers into it. Returns false if it is damaged. */
bool sr_recording_parse(sr_arena *arena, char *text, sr_recording *recording);

/* The target that a name or an alias stands for in a directory, or NULL. */
const sr_recorded_target *sr_recording_find(const sr_recording *recording,
                                            const sr_recorded_directory *directory, const char *name);

/* The raw property, or "". */
const char *sr_recorded_property(const sr_recorded_target *target, const char *name);

#endif
