/* What a case's folder gives a session: its input, and the request that its files make. Both `test` and the
   commands that take such a folder as their INPUT use this, so they come to the same answer. */
#ifndef SR_GOLDEN_CASE_INPUT_H
#define SR_GOLDEN_CASE_INPUT_H

#include "runtime/session/session.h"

/* A function of this type adds the words of a case's `options` file to the request, with paths relative to
   `folder`. If they are wrong, it reports that and returns false. */
typedef bool sr_case_options_reader(sr_strings words, const char *folder, sr_request *request,
                                    sr_diagnostics *diagnostics);

/* Returns whether the path is the folder of a case, and neither a build tree nor just a project's sources. */
bool sr_case_input_is_case(sr_arena *arena, const char *path);

/* Turns the request of the command line into that of the case, which depends on nothing of this machine. The
   command line's rules are those under test, and stay lowest. Above them come the case's own rules files, and
   then those of its options. Reports and returns false if the options are wrong. */
bool sr_case_input_adjust_request(const char *folder, sr_case_options_reader *read_options,
                                  sr_request *request, sr_diagnostics *diagnostics);

/* Returns the input for the session. That is the case's model file, or else a build tree of its project,
   which is configured in the session's temporary folder. Reports and returns NULL on an error. */
const char *sr_case_input_prepare(sr_session *session, const char *folder);

#endif
