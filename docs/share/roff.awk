# What both makers of man pages need: turning a line of Markdown into a line of roff.

# Returns the text with each occurrence of the character `from` replaced. It stands in for gsub, whose
# backslashes differ from one awk to the next.
function replace(text, from, to,    result, at) {
    result = ""
    while ((at = index(text, from)) > 0) {
        result = result substr(text, 1, at - 1) to
        text = substr(text, at + 1)
    }
    return result text
}

# Returns the text as roff must be given it to print each character as it is.
function literal(text) {
    text = replace(text, "\\", "\\e")
    text = replace(text, "-", "\\-")
    text = replace(text, "'", "\\(aq")
    text = replace(text, "`", "\\(ga")
    text = replace(text, "~", "\\(ti")
    return replace(text, "^", "\\(ha")
}

# Returns the text with what stands between each pair of `mark` set in the font.
function emphasise(text, mark, font,    result, start, rest, end) {
    result = ""
    while ((start = index(text, mark)) > 0) {
        rest = substr(text, start + length(mark))
        end = index(rest, mark)
        if (end == 0) {
            break
        }
        result = result substr(text, 1, start - 1) "\\f" font substr(rest, 1, end - 1) "\\fR"
        text = substr(rest, end + length(mark))
    }
    return result text
}

function prose(text) {
    return emphasise(emphasise(literal(text), "**", "B"), "*", "I")
}

# Returns the text with each link reduced to its words. A link keeps the name of its page, unless that is part
# of the man page itself, and so a key of the global `own_pages`.
function without_links(text,    link, middle, page) {
    while (match(text, /\[[^][]+\]\([a-z.\/-]*(#[a-z0-9-]+)?\)/)) {
        link = substr(text, RSTART + 1, RLENGTH - 2)
        middle = index(link, "](")
        page = substr(link, middle + 2)
        sub(/#.*/, "", page)
        if (page == "" || page in own_pages) {
            page = ""
        } else {
            page = " (" page ")"
        }
        text = substr(text, 1, RSTART - 1) substr(link, 1, middle - 1) page substr(text, RSTART + RLENGTH)
    }
    return text
}

# Returns a line of Markdown as roff. Code becomes bold, and is closed by as many backquotes as opened it.
function inline(text,    result, quotes, end, code) {
    text = without_links(text)
    result = ""
    while (match(text, /`+/)) {
        quotes = substr(text, RSTART, RLENGTH)
        result = result prose(substr(text, 1, RSTART - 1))
        text = substr(text, RSTART + RLENGTH)
        end = index(text, quotes)
        code = substr(text, 1, end - 1)
        gsub(/^ | $/, "", code)
        result = result "\\fB" literal(code) "\\fR"
        text = substr(text, end + length(quotes))
    }
    return result prose(text)
}

# Prints a line of text, which a leading dot must not turn into a request.
function put(line) {
    if (line ~ /^\./) {
        line = "\\&" line
    }
    print line
}
