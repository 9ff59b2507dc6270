#include "runtime/launch/nvcc.h"

#include <stdlib.h>
#include <string.h>

#include "lang/support/file.h"
#include "runtime/launch/value.h"

/* From this release on, Score-P wraps libraries only when the program runs. */
enum { FIRST_RELEASE_WITHOUT_LINK_TIME_WRAPPING = 9 };

static bool is_wrapper_script(const sr_launch *launch) {
    return sr_text_like(sr_path_name(launch->compiler), "nvcc*wrapper*");
}

/* nvcc does not know "-Wl,", and nvcc_wrapper does not know "-Xlinker=". */
const char *sr_nvcc_linker_flag(const sr_launch *launch, const char *word) {
    if (sr_launch_runs_nvcc(launch) && !is_wrapper_script(launch)) {
        return sr_text_format(launch->arena, "-Xlinker=%s", word);
    }
    return sr_text_format(launch->arena, "-Wl,%s", word);
}

/* To wrap a library at link time, Score-P names a file of linker options, and nvcc gives those to the host
   compiler instead. Returns the argument that wraps the same library at run time, or else `argument`. */
static const char *wrap_at_run_time(sr_arena *arena, const char *argument) {
    if (sr_text_equal(argument, "--opencl") || sr_text_equal(argument, "--opencl:linktime")) {
        return "--opencl:runtime";
    }
    const char *value = sr_launch_value_of(argument);
    bool wraps = sr_text_like(argument, "--io=*posix") || sr_text_starts(argument, "--libwrap=");
    if (!wraps || sr_text_starts(value, "runtime:")) {
        return argument;
    }
    if (sr_text_starts(value, "linktime:")) {
        value += strlen("linktime:");
    }
    return sr_launch_with_value(arena, argument, sr_text_format(arena, "runtime:%s", value));
}

static void avoid_link_time_wrapping(sr_launch *launch) {
    sr_strings *arguments = &launch->step.arguments;
    SR_EACH(argument, *arguments) {
        *argument = wrap_at_run_time(launch->arena, *argument);
    }
    /* Score-P would see this library and wrap it, though the plan does not ask for OpenCL. */
    if (sr_strings_have(launch->words, "-lOpenCL") && !sr_strings_have(*arguments, "--opencl:runtime") &&
        !sr_strings_have(*arguments, "--noopencl")) {
        SR_PUSH(launch->arena, *arguments, "--noopencl");
    }
}

static void prepend_linker_flag(sr_launch *launch, const char *word) {
    sr_strings words = {0};
    SR_PUSH(launch->arena, words, sr_nvcc_linker_flag(launch, word));
    sr_strings_append(launch->arena, &words, launch->words);
    launch->words = words;
}

/* Whether the installation has the shared library, in lib or lib64 or in a folder such as lib/backend. */
static bool has_shared_library(const sr_launch *launch, const char *name) {
    static const char *const folders[] = {"lib", "lib64"};
    sr_arena *arena = launch->arena;
    const char *prefix = sr_path_parent(arena, sr_path_parent(arena, launch->step.scorep_program));
    for (size_t i = 0; i < SR_COUNT(folders); i++) {
        const char *folder = sr_path_join(arena, prefix, folders[i]);
        sr_strings places = {0};
        sr_file_list(arena, folder, &places);
        SR_PUSH(arena, places, ".");
        SR_EACH(place, places) {
            if (sr_file_exists(sr_text_format(arena, "%s/%s/lib%s.so", folder, *place, name))) {
                return true;
            }
        }
    }
    return false;
}

/* The run-time wrapper of fopen takes for the real function the next one of that name after
   libscorep_measurement. With CUDA, Score-P links that library ahead of the wrapper, which then calls itself
   until the stack overflows, as soon as the program starts. So the wrapper's library is named first. */
static void load_io_wrapper_first(sr_launch *launch) {
    static const char library[] = "scorep_adapter_posix_io_event_runtime";
    if (has_shared_library(launch, library)) {
        prepend_linker_flag(
            launch, sr_text_format(launch->arena, "--push-state,--no-as-needed,-l%s,--pop-state", library));
    }
}

/* Score-P would spell --no-as-needed for nvcc itself, so the script gets the linker's flag from us. */
static void pass_no_as_needed_directly(sr_launch *launch) {
    sr_strings arguments = {0};
    SR_EACH(argument, launch->step.arguments) {
        if (sr_text_equal(*argument, "--no-as-needed")) {
            prepend_linker_flag(launch, *argument);
        } else {
            SR_PUSH(launch->arena, arguments, *argument);
        }
    }
    launch->step.arguments = arguments;
}

void sr_nvcc_adapt_link(sr_launch *launch) {
    if (is_wrapper_script(launch)) {
        pass_no_as_needed_directly(launch);
    }
    if (strtol(launch->step.scorep_version, NULL, 10) >= FIRST_RELEASE_WITHOUT_LINK_TIME_WRAPPING) {
        return;
    }
    if (sr_launch_runs_nvcc(launch)) {
        avoid_link_time_wrapping(launch);
    }
    if (sr_strings_have(launch->step.arguments, "--io=runtime:posix")) {
        load_io_wrapper_first(launch);
    }
}
