#!/usr/bin/env bash
# The man page and the manual name every command and flag that --help does.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

commands=$("$MSC" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z-]+) .*/\1/p' | xargs)
expect "the commands" "$commands" "run dump-ir build check-grad check test golden devices"
flags=$(for command in $commands; do "$MSC" "$command" --help; done | grep -oE -- '--[a-z][a-z-]+' | sort -u)

sed 's/\\-/-/g' "$ROOT/man/msc.1" > page
for word in $commands $flags; do
  grep -qF -- "$word" page || expect "man/msc.1" "" "$word"
  case $word in
    --help | --verbose | --exitfirst) ;; # The manual gives their short forms.
    *) grep -qF -- "$word" "$ROOT/docs/command-line.md" || expect "docs/command-line.md" "" "$word" ;;
  esac
done
