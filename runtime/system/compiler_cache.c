#include "runtime/system/compiler_cache.h"

#include <fnmatch.h>

#include "lang/support/file.h"

bool sr_compiler_cache_is_named(const char *path) {
    return fnmatch("@(buildcache|ccache|distcc|icecc|sccache)", sr_path_name(path), FNM_EXTMATCH) == 0;
}
