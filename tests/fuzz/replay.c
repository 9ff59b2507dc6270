/* Runs a fuzz target once on each file named, for compilers without libFuzzer. */
#include <stdio.h>

#include "lang/support/file.h"
#include "tests/fuzz/fuzz.h"

enum { LARGEST_INPUT = 16 << 20 };

int main(int count, char **paths) {
    int status = 0;
    for (int i = 1; i < count; i++) {
        sr_arena arena = {0};
        size_t size = 0;
        const char *data = sr_file_read(&arena, paths[i], LARGEST_INPUT, &size);
        if (data) {
            LLVMFuzzerTestOneInput((const uint8_t *)data, size);
        } else {
            perror(paths[i]);
            status = 1;
        }
        sr_arena_free(&arena);
    }
    return status;
}
