# Completion for bash. It reads the commands, flags and choices from --help, so it is never out of date.
# shellcheck shell=bash
_msc() {
  local program=$1 word=$2 previous=$3 help words
  [[ $word != = ]] || word=
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  if ((COMP_CWORD == 1)); then
    words="$("$program" --help | sed -nE 's/^  ([a-z][a-z-]*) .*/\1/p') --help --version"
  else
    help=$("$program" "${COMP_WORDS[1]}" --help 2> /dev/null)
    words=$(grep -F -- "  $previous " <<< "$help" | sed -nE 's/^  -.*\{(.*)\}.*/\1/p' | tr , ' ')
    [[ $word != -* ]] || words=$(grep -oE -- '--[a-z][a-z0-9-]+' <<< "$help")
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _msc msc
