/* The messages about rules files as JSON, for editors and CI. It is laid out by hand, for the reasons that
   plan_json.c gives. */
#include "runtime/report/messages.h"
#include "runtime/system/quote.h"

/* The value of the member "format". It changes only if a reader of the old one would be misled. */
enum { MESSAGES_FORMAT = 1 };

static void write_place(sr_buffer *out, sr_span span) {
    if (!span.source) {
        sr_buffer_add(out, "null");
        return;
    }
    sr_span end = {.source = span.source, .offset = span.offset + span.length};
    sr_buffer_add(out, "{\"file\": ");
    sr_quote_json(out, span.source->name);
    sr_buffer_print(out, ", \"line\": %zu, \"column\": %zu, \"end_line\": %zu, \"end_column\": %zu}",
                    sr_span_line(span), sr_span_column(span), sr_span_line(end), sr_span_column(end));
}

void sr_messages_write_json(sr_buffer *out, const sr_diagnostics *diagnostics) {
    const char *separator = "";
    sr_buffer_print(out, "{\"format\": %d,\n \"diagnostics\": [", MESSAGES_FORMAT);
    SR_EACH(diagnostic, diagnostics->list) {
        sr_buffer_print(out, "%s\n  {\"severity\": \"%s\", \"message\": ", separator,
                        sr_severity_name(diagnostic->severity));
        sr_quote_json(out, diagnostic->message);
        if (diagnostic->name) {
            sr_buffer_add(out, ", \"name\": ");
            sr_quote_json(out, diagnostic->name);
        }
        sr_buffer_add(out, ",\n   \"place\": ");
        write_place(out, diagnostic->span);
        sr_buffer_add_char(out, '}');
        separator = ",";
    }
    sr_buffer_add(out, "]}\n");
}
