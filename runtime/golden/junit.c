/* Writing the outcomes of a suite as JUnit XML. */
#include "runtime/golden/suite.h"
#include "runtime/system/quote.h"

void sr_suite_write_junit(sr_buffer *out, const sr_suite *suite) {
    sr_buffer_print(out,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"scorep-rules\" "
                    "tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                    suite->cases.count, suite->failure_count);
    SR_EACH(test, suite->cases) {
        sr_buffer_print(out, "  <testcase classname=\"scorep-rules\" name=\"%s\"",
                        sr_quote(out->arena, sr_quote_xml, test->folder));
        if (test->outcome == SR_CASE_FAILED) {
            sr_buffer_print(out, ">\n    <failure message=\"the case failed\">%s</failure>\n  </testcase>\n",
                            sr_quote(out->arena, sr_quote_xml, test->failure));
        } else {
            sr_buffer_add(out, "/>\n");
        }
    }
    sr_buffer_add(out, "</testsuite>\n");
}
