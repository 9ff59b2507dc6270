/* Putting paths together and taking them apart. Only sr_path_resolve looks at the file system. */
#ifndef SR_SUPPORT_PATH_H
#define SR_SUPPORT_PATH_H

#include <stdbool.h>

#include "lang/support/arena.h"

/* Returns the path of `name` in `directory`, or `name` itself if it is absolute. */
const char *sr_path_join(sr_arena *arena, const char *directory, const char *name);

/* Returns what stands before the last "/". That is "." for a bare name, and "/" for a name at the root. */
const char *sr_path_parent(sr_arena *arena, const char *path);

/* Returns what stands after the last "/", as a pointer into `path`. */
const char *sr_path_name(const char *path);

/* Returns whether `path` is `folder` or lies below it. Parts that are "." and extra slashes do not matter. An
   absolute path is never under a relative one, nor the other way round, and an empty text is no path. */
bool sr_path_is_under(const char *path, const char *folder);

/* Returns `path` relative to `top`, where both are absolute. A path outside `top` starts with "..". */
const char *sr_path_relative(sr_arena *arena, const char *top, const char *path);

/* Returns the absolute path with links resolved. If there is no such file, returns NULL and sets errno. */
const char *sr_path_resolve(sr_arena *arena, const char *path);

#endif
