# Makes scorep-rules(1): awk -f roff.awk -f command-page.awk scorep-rules.1, with the program's path in PROGRAM.
# It copies the page, and puts what --help says of the commands in the place of the comment that stands for them.

function help(command) {
    return "\"$PROGRAM\" " command " --help"
}

# Splits a row of the help into the globals `usage` and `meaning`. Returns whether the line is such a row.
function read_row(line) {
    if (line !~ /^  [^ ]/ || !match(substr(line, 3), /  +/)) {
        return 0
    }
    usage = substr(line, 3, RSTART - 1)
    meaning = substr(line, RSTART + RLENGTH + 2)
    return 1
}

# Fills `commands` and `summaries` from 1 to `command_count`.
function read_commands(    source, line) {
    source = help("")
    while ((source | getline line) > 0) {
        if (read_row(line)) {
            commands[++command_count] = usage
            summaries[command_count] = meaning
        }
    }
    close(source)
}

# Fills `options[number, 1...]` with the rows of one command, and counts in `takers` how many commands have each row.
function read_options(number,    words, source, line) {
    split(commands[number], words, " ")
    source = help(words[1])
    while ((source | getline line) > 0) {
        if (read_row(line)) {
            options[number, ++option_count[number]] = line
            takers[line]++
            namers[usage]++
        }
    }
    close(source)
}

# Whether several commands have the row, and none has another row for that option, as they do for --format.
function is_common(line) {
    read_row(line)
    return takers[line] > 1 && takers[line] == namers[usage]
}

function print_option(line) {
    read_row(line)
    print ".TP"
    print "\\fB" literal(usage) "\\fR"
    put(literal(meaning))
}

# Prints a command with its own options, and names those that it shares.
function print_command(number,    i, line, shared) {
    print ".SS " commands[number]
    put(literal(summaries[number]) ".")
    shared = ""
    for (i = 1; i <= option_count[number]; i++) {
        line = options[number, i]
        if (is_common(line) && takers[line] < command_count) {
            sub(/,? .*/, "", usage)
            shared = shared " " usage
        }
    }
    if (shared != "") {
        print "Common options:\\fB" literal(shared) "\\fR."
    }
    for (i = 1; i <= option_count[number]; i++) {
        if (!is_common(options[number, i])) {
            print_option(options[number, i])
        }
    }
}

function print_common_options(    number, i, line, printed) {
    for (number = 1; number <= command_count; number++) {
        for (i = 1; i <= option_count[number]; i++) {
            line = options[number, i]
            if (is_common(line) && !printed[line]++) {
                print_option(line)
            }
        }
    }
}

BEGIN {
    read_commands()
    if (command_count == 0) {
        print "the program's --help names no command" >"/dev/stderr"
        exit 1
    }
    for (command = 1; command <= command_count; command++) {
        read_options(command)
    }
}

/^\.\\" The commands go here/ {
    for (command = 1; command <= command_count; command++) {
        print_command(command)
    }
    next
}

/^\.\\" The common options go here/ {
    print_common_options()
    next
}

{
    print
}
