/* Reading and writing files and folders. A function that fails leaves the reason in errno. */
#ifndef SR_SUPPORT_FILE_H
#define SR_SUPPORT_FILE_H

#include <errno.h>

#include "lang/support/path.h"
#include "lang/support/text.h"

/* Opening a pipe waits for its other end, and a device may never end. So a file that the program finds by
   itself must be a regular one, or /dev/null. Only a path that the user names may be a pipe or a device.
   Such a pipe is given a few seconds for a program to open its other end, which may then take any time. */
typedef enum { SR_FILE_FOUND, SR_FILE_NAMED } sr_file_origin;

/* errno has no values for these two refusals, so they take ones that no operation on a file gives. */
enum { SR_FILE_NOT_REGULAR = EMEDIUMTYPE, SR_FILE_NO_OTHER_END = ETIME };

/* Describes an errno value as strerror does, and also SR_FILE_NOT_REGULAR and SR_FILE_NO_OTHER_END. */
const char *sr_file_strerror(int reason);

/* Whether the path leads to a pipe, a socket, or a device other than /dev/null. */
bool sr_file_is_special(const char *path);

/* Returns the terminated contents, or NULL. More than `limit` bytes is EFBIG. `length` may be NULL. */
char *sr_file_read_as(sr_arena *arena, const char *path, sr_file_origin origin, size_t limit, size_t *length);

/* Does the same for all that is left of standard input. */
char *sr_file_read_input(sr_arena *arena, size_t limit, size_t *length);

/* Replaces the file whole or not at all, keeping its mode and any symbolic link to it.
   A device or a pipe is written to directly. */
bool sr_file_write_as(const char *path, sr_file_origin origin, const char *bytes, size_t length);

/* These are sr_file_read_as and sr_file_write_as for a file that the program has found by itself. */
char *sr_file_read(sr_arena *arena, const char *path, size_t limit, size_t *length);
bool sr_file_write(const char *path, const char *bytes, size_t length);

/* Both of these follow symbolic links. */
bool sr_file_exists(const char *path);
bool sr_file_is_directory(const char *path);

/* Adds the names in a folder, sorted, without "." and "..". */
bool sr_file_list(sr_arena *arena, const char *directory, sr_strings *names);

/* Creates the folder and its missing parents. */
bool sr_file_make_directories(const char *path);

/* Removes a file or a whole folder without following links. An absent one counts as removed. */
bool sr_file_remove_tree(const char *path);

#endif
