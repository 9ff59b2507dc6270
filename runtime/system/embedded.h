/* Text files that are compiled into the program by sr_embed in runtime/embed.cmake. */
#ifndef SR_SYSTEM_EMBEDDED_H
#define SR_SYSTEM_EMBEDDED_H

typedef struct {
    const char *name; /* Without its folder. NULL closes an array. */
    const char *text;
} sr_embedded_file;

#endif
