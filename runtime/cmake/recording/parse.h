/* Reads the file that probe/record.cmake writes. */
#ifndef SR_CMAKE_RECORDING_PARSE_H
#define SR_CMAKE_RECORDING_PARSE_H

#include "runtime/cmake/recording/recording.h"

/* Fills `recording`, which keeps pointers into `text` and changes it. Returns false if the text is damaged or
   cut short. */
bool sr_recording_parse(sr_arena *arena, char *text, sr_recording *recording);

#endif
