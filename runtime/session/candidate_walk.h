/* The installations that a session can choose from, in the order of preference. These are the ones that
   --scorep gives or, without that option, those that the environment offers and then those of the catalogue.

   Nothing is asked, and no glob of the catalogue is expanded, before the walk has come to it. So a catalogue
   costs nothing while the loaded Score-P fits. The choice itself is sr_session_plan. */
#ifndef SR_SESSION_CANDIDATE_WALK_H
#define SR_SESSION_CANDIDATE_WALK_H

#include "runtime/scorep/catalogue_search.h"
#include "runtime/session/session.h"

typedef struct {
    const sr_session *session;
    sr_catalogue_globs catalogue;
    size_t next_entry; /* The first entry of the catalogue that has not been expanded. */
    sr_places places;  /* All that are known so far. */
    size_t next_place;
    size_t tried;                      /* How many places it has read, whether or not they were usable. */
    sr_map seen_places, seen_programs; /* These two sets let each installation come only once. */
    sr_diagnostics empty_notes;        /* A note for each expanded entry that led to no Score-P. */
} sr_candidate_walk;

/* Reads one installation with the declarations of the session's compiled rules. If it is unusable, reports a
   warning and returns NULL. */
sr_installation *sr_session_read_candidate(const sr_session *session, sr_place place);

/* Starts a walk for a session whose rules are compiled. If a --scorep is wrong, reports that and returns
   false. */
bool sr_candidate_walk_start(sr_candidate_walk *walk, const sr_session *session);

/* Returns the next usable installation, or NULL at the end. It warns about the unusable ones. */
sr_installation *sr_candidate_walk_next(sr_candidate_walk *walk);

/* Sets the installation's `module`, if it has none yet and the catalogue knows one. */
void sr_candidate_walk_name_module(const sr_candidate_walk *walk, sr_installation *installation);

#endif
