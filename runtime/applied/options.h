/* The options of an applied plan: adding to them, and showing them as they would be typed. */
#ifndef SR_APPLIED_OPTIONS_H
#define SR_APPLIED_OPTIONS_H

#include "runtime/applied/request.h"

/* Adds options that were typed in the current folder to a request, which may be empty. New rules go above the
   old ones, and take the place of an equal one. --scorep and --config replace their old values. What the
   request has saved of its surroundings stays, so the new options are the only change. */
void sr_applied_options_add(sr_arena *arena, sr_applied_request *request, const sr_request *typed);

/* Returns each option with its value as one text, quoted for a shell. */
sr_strings sr_applied_options_show(sr_arena *arena, const sr_request *options);

/* Returns the same as single words without quotes, as a program would be given them. */
sr_strings sr_applied_options_words(sr_arena *arena, const sr_request *options);

/* Returns the options of `old` that `options` lacks, as sr_applied_options_show has them. */
sr_strings sr_applied_options_dropped(sr_arena *arena, const sr_request *old, const sr_request *options);

#endif
