/* The lines about an applied plan's targets, which `apply` and `status` both show. */
#ifndef SR_CLI_PLAN_SUMMARY_H
#define SR_CLI_PLAN_SUMMARY_H

#include "runtime/cmake/tree/tree.h"
#include "runtime/stored/table.h"

/* Writes an indented line with a label, unless `text` is empty. */
void sr_plan_summary_write_line(sr_buffer *out, const char *label, const char *text);

/* Lists what the stored plan instruments and leaves plain, and the tree's external projects. Returns whether
   there is anything for Score-P to do. */
bool sr_plan_summary_write(sr_buffer *out, const sr_tree *tree, sr_table plan);

#endif
