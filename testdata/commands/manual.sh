#!/usr/bin/env bash
# The man page and the manual cover every command, flag, exit status and environment variable, and the completions
# offer what --help does.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

flags_in() { grep -oE -- '--[a-z][a-z0-9-]+' | sort -u; }

commands=$("$MSC" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z-]+) .*/\1/p' | xargs)
flags=$(for command in "" $commands; do "$MSC" ${command:+"$command"} --help; done | flags_in)
statuses=$(grep -oP 'constexpr int k\w+ = \K\d+' "$ROOT/driver/failure.h")
variables=$(grep -rhoP '(getenv\(|Variable = |environ\.get\()"\K[A-Z_]+' --include='*.cpp' --include='*.py' \
  --exclude='*_test.cpp' --exclude-dir=sim "$ROOT"/{frontend,middle,backend,driver} | sort -u)

sed 's/\\-/-/g' "$ROOT/man/msc.1" > page
section() { sed -n "/^\.SH $1/,/^\.SH/p" page; }
expect "the commands in the man page" "$(section COMMANDS | sed -n 's/^\.SS //p' | xargs)" "$commands"
expect "the flags in the man page" "$(flags_in < page)" "$flags"
expect "the statuses in the man page" "$(section 'EXIT STATUS' | sed -n 's/^\.B //p')" "$statuses"
for variable in $variables; do
  section ENVIRONMENT | grep -w "$variable" > /dev/null || expect "man/msc.1" "" "$variable"
done
for word in $commands $flags $statuses $variables; do
  case $word in
    --verbose | --exitfirst) ;; # The manual gives their short forms.
    *) grep -qwF -- "$word" "$ROOT/docs/command-line.md" || expect "docs/command-line.md" "" "$word" ;;
  esac
done
if command -v groff > /dev/null; then expect "groff's warnings" "$(groff -man -ww -z "$ROOT/man/msc.1" 2>&1)" ""; fi

PATH=$(dirname "$MSC"):$PATH
# shellcheck source=driver/completions/msc.bash
source "$ROOT/driver/completions/msc.bash"
complete_bash() {
  read -ra COMP_WORDS <<< "$1"
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  (set +e && _msc msc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" && echo "${COMPREPLY[*]}")
}
complete_fish() {
  fish --no-config -c "source $ROOT/driver/completions/msc.fish; complete -C '$1'" | cut -f1 | xargs
}
# Outside the line editor, so its two functions are replaced by ones that print what matches.
complete_zsh() {
  zsh -fc 'words=(${=1}) CURRENT=$#words PREFIX=$words[-1]
    compadd() { print -- ${(M)${${(P)2}%%:*}:#$PREFIX*} }; _describe() { compadd $@ }
    _msc() { source $1 }; _msc $2' zsh "$1" "$ROOT/driver/completions/_msc"
}
for shell in bash zsh fish; do
  command -v $shell > /dev/null || continue
  expect "$shell: a command" "$(complete_$shell 'msc du')" dump-ir
  expect "$shell: a flag" "$(complete_$shell 'msc run model.py --hes')" --hessian
  expect "$shell: a choice" "$(complete_$shell 'msc dump-ir model.py --stage ren')" renormalize
done
