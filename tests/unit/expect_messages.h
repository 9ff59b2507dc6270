/* Checking what the compiler says of rules that a test holds as text. */
#ifndef SR_TESTS_EXPECT_MESSAGES_H
#define SR_TESTS_EXPECT_MESSAGES_H

#include "lang/support/arena.h"

/* Returns all that the compiler says of the text. */
const char *messages_of(sr_arena *arena, const char *text);

/* Fails unless the compiler's messages hold `wanted`. If that is empty, there must be no messages. */
void expect_messages(sr_arena *arena, const char *text, const char *wanted);

#endif
