#include "runtime/cmake/recording/recording.h"

sr_recorded_target *sr_recording_find_real(const sr_recording *recording,
                                           const sr_recorded_directory *directory, const char *name) {
    for (; directory; directory = directory->parent) {
        sr_recorded_target *target = sr_map_get(&directory->imported, name);
        if (target) {
            return target;
        }
    }
    return sr_map_get(&recording->global_targets, name);
}

const sr_recorded_target *sr_recording_find(const sr_recording *recording,
                                            const sr_recorded_directory *directory, const char *name) {
    for (; directory; directory = directory->parent) {
        const sr_recorded_target *target = sr_map_get(&directory->imported, name);
        if (target) {
            return target;
        }
        const char *real_name = sr_map_get(&directory->aliases, name);
        if (real_name) {
            return sr_recording_find_real(recording, directory, real_name);
        }
    }
    return sr_map_get(&recording->global_targets, name);
}

const char *sr_recorded_property(const sr_recorded_target *target, const char *name) {
    const char *value = sr_map_get(&target->properties, name);
    return value ? value : "";
}
