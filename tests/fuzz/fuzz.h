/* What every fuzz target defines. */
#ifndef SR_TESTS_FUZZ_H
#define SR_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

/* Returns 0. A broken promise is reported with abort(). */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
