#!/usr/bin/env bash
# The examples in the docs are true. On each page, a block that begins with `# NAME.py`, `# NAME.ir` or `// NAME.c` is
# saved under that name, and each `$ command` of a console block prints the lines that follow it. Links lead somewhere.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"
PATH=$(dirname "$MSC"):$PATH

examples=0
check_command() {
  [[ -n $command ]] || return 0
  expect "$page: $command" "$(bash -c "$command" 2>&1 < /dev/null)" "${printed%$'\n'}"
  examples=$((examples + 1))
  command='' printed=''
}

for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
  cd "$(mktemp -d -p "$folder")"
  ln -s "$ROOT/testdata" .
  block='' file='' command='' printed=''
  while IFS= read -r line; do
    if [[ $line == '```'* ]]; then
      check_command
      block=${line:3} file=''
    elif [[ $block =~ ^(python|text|c)$ && -z $file && $line =~ ^(#|//)\ ([a-z_]+\.(py|ir|c))$ ]]; then
      file=${BASH_REMATCH[2]}
      echo "$line" > "$file"
    elif [[ -n $file ]]; then
      printf '%s\n' "$line" >> "$file"
    elif [[ $block == console && $line == '$ '* ]]; then
      check_command
      command=${line:2}
    elif [[ -n $command ]]; then
      printed+=$line$'\n'
    fi
  done < "$page"

  while read -r link; do
    [[ -e $(dirname "$page")/$link ]] || expect "a link in $page" "nothing" "$link"
  done < <(grep -oP '\]\(\K(?!https?:)[\w./-]+(?=(#[\w-]+)?\))' "$page")
done
expect "some examples ran" "$((examples > 5))" 1
