/* Text files that are compiled into the program by sr_embed in runtime/embed.cmake. */
#ifndef SR_SYSTEM_EMBEDDED_H
#define SR_SYSTEM_EMBEDDED_H

typedef struct {
    const char *name; /* It has no folder. It is NULL in the entry that ends an array. */
    const char *text;
} sr_embedded_file;

#endif
