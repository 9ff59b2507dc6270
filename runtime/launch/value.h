/* Which values of options can be given to Score-P. It pastes them, without quotes, into commands for a shell,
   some of them between backquotes. No quoting is right in all those places, so a value that a shell would act
   on is refused. Only the value of an option that is declared `path` may hold anything, because the launcher
   can give a file another name. */
#ifndef SR_LAUNCH_VALUE_H
#define SR_LAUNCH_VALUE_H

#include "lang/support/text.h"

/* What follows the "=" of an argument such as "--option=value", or "" if it has none. */
const char *sr_launch_value_of(const char *argument);

/* The argument with another value. It must have a "=". */
const char *sr_launch_with_value(sr_arena *arena, const char *argument, const char *value);

/* Whether the argument gives a value to one of the sorted `options`. */
bool sr_launch_is_value_of(sr_arena *arena, const char *argument, sr_strings options);

/* The first character of `text` that a shell would act on, apart from spaces, or NULL. */
const char *sr_launch_find_special(const char *text);

/* Whether the path comes unchanged through Score-P, a shell, and a compiler's lists of flags. */
bool sr_launch_is_plain_path(const char *path);

/* Whether the path leads to an ordinary file, which can be read without waiting. */
bool sr_launch_is_regular_file(const char *path);

/* The argument with the full path of the file that it names, since the build runs in other folders. Unless
   `is_path`, a value names a file only if it has a dot or a slash and such a file exists. */
const char *sr_launch_make_absolute(sr_arena *arena, const char *argument, bool is_path);

/* NULL if Score-P can be given the argument, and otherwise a message that names it and the cause. */
const char *sr_launch_refuses(sr_arena *arena, const char *argument, bool is_path);

#endif
