/* Writing the outcomes of a suite as JUnit XML. */
#include "runtime/golden/suite.h"
#include "runtime/system/quote.h"

/* Writes one test. Its `failure` is NULL if it has passed, and `message` is the heading for that. */
static void write_test(sr_buffer *out, const char *name, const char *message, const char *failure) {
    sr_buffer_print(out, "  <testcase classname=\"scorep-rules\" name=\"%s\"",
                    sr_quote(out->arena, sr_quote_xml, name));
    if (failure) {
        sr_buffer_print(out, ">\n    <failure message=\"%s\">%s</failure>\n  </testcase>\n", message,
                        sr_quote(out->arena, sr_quote_xml, failure));
    } else {
        sr_buffer_add(out, "/>\n");
    }
}

void sr_suite_write_junit(sr_buffer *out, const sr_suite *suite, const char *other_failure) {
    size_t other_count = 0;
    if (*other_failure) {
        other_count = 1;
    }
    sr_buffer_print(out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"scorep-rules\" "
                    "tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                    suite->cases.count + other_count, suite->failure_count + other_count);
    SR_EACH(test, suite->cases) {
        write_test(out, test->folder, "the case failed", test->failure);
    }
    if (*other_failure) {
        write_test(out, "the run as a whole", "the run failed", other_failure);
    }
    sr_buffer_add(out, "</testsuite>\n");
}
