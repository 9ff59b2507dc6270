# shellcheck shell=bash
# Completion for scorep-rules. Commands and options are read from its --help, so they are always its own.

_scorep_rules() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=${COMP_WORDS[1]} choices help
  # bash splits --option=value into three words.
  if [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)); then
    choices="$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\{1,\}\) .*/\1/p') --help --version"
  elif [[ $previous == --format || $word == -* ]]; then
    help=$("$program" "$command" --help 2>/dev/null)
    if [[ $previous == --format ]]; then
      choices=$(sed -n 's/(the default)//; s/,//g; s/ or / /; s/^  --format FORMAT//p' <<<"$help")
    else
      choices=$(sed -n 's/^  \(-[^ ,]*\)\(,\( --[^ ]*\)\)\{0,1\} .*/\1\3/p; /^    --/p' <<<"$help")
    fi
  fi
  # With no choices, bash completes file names.
  mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$word")
  # One of Score-P's options that ends in "=" has yet to get its value.
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null || true
  fi
}

complete -o default -F _scorep_rules scorep-rules
