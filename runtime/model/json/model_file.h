/* Model files. docs/model.md describes the format. */
#ifndef SR_MODEL_JSON_MODEL_FILE_H
#define SR_MODEL_JSON_MODEL_FILE_H

#include "lang/support/diagnostics.h"
#include "runtime/model/model.h"

enum { SR_MODEL_FORMAT = 1, SR_MAX_MODEL_BYTES = 256 << 20 };

/* A file whose `watched` holds this name says which of its targets are external. */
#define SR_WATCHED_EXTERNAL "target.external"

/* Fills `project` in the arena of `diagnostics`. Reports and returns false if the file is unusable. */
bool sr_model_read(const sr_source *source, sr_project *project, sr_diagnostics *diagnostics);

/* Writes a file that reads back as the same project. It leaves out the `other_variables`, also `external`
   unless the project `records_external`, and the artifacts and most sources unless it `lists_files`. */
void sr_model_write(sr_buffer *out, const sr_project *project);

#endif
