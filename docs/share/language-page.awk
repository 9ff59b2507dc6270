# Makes scorep-rules(5) from the manual's pages on the language: awk -f roff.awk -f language-page.awk PAGE.md...
# It knows the Markdown that those pages use: headings, paragraphs, lists, tables and fenced code.

BEGIN {
    for (i = 1; i < ARGC; i++) {
        count = split(ARGV[i], parts, "/")
        own_pages[parts[count]] = 1
    }
    print ".TH SCOREP-RULES 5 2026-12-26 scorep-rules \"File Formats\""
    print ".SH NAME"
    print "scorep-rules \\- the language of rules files"
}

# A heading starts a paragraph by itself, and roff objects to a second start.
function start_paragraph() {
    if (!after_heading) {
        print ".PP"
    }
    after_heading = 0
}

function start_item(request) {
    print request
    after_heading = 0
    in_block = 1
}

/^```/ {
    in_code = !in_code
    in_block = 0
    if (in_code) {
        start_paragraph()
        print ".RS 4\n.nf"
    } else {
        print ".fi\n.RE"
    }
    next
}

in_code {
    put(literal($0))
    next
}

/^$/ {
    in_block = 0
    row = 0
    next
}

/^#+ / {
    title = substr($0, index($0, " ") + 1)
    if ($1 == "#") {
        print ".SH " inline(toupper(title))
    } else {
        print ".SS " inline(title)
    }
    after_heading = 1
    next
}

# Each row of a table becomes an entry, with its first cell as the tag. The first two rows are the head.
/^\|/ {
    if (++row > 2) {
        gsub(/\\\|/, "\001")
        count = split($0, cells, / *\| */)
        start_item(".TP")
        for (i = 2; i < count; i++) {
            if (i > 3) {
                print ".br"
            }
            put("\\&" inline(replace(cells[i], "\001", "|")))
        }
    }
    next
}

/^(-|[0-9]+\.) / {
    if ($1 == "-") {
        start_item(".IP \\(bu 3")
    } else {
        start_item(".IP " $1 " 3")
    }
    sub(/^[^ ]+ /, "")
}

{
    if (!in_block) {
        start_paragraph()
    }
    in_block = 1
    sub(/^ +/, "")
    put(inline($0))
}

END {
    print ".SH SEE ALSO"
    print ".BR scorep-rules (1)."
    print "The pages named above in parentheses are in"
    print ".IR PREFIX/share/doc/scorep-rules/docs/ ."
}
