#!/usr/bin/env bash
# The user's names and strings stay text in everything that msc writes.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

mkdir 'a"<&*'
script=$'a"<&*/b\\\n#error name\n??.py'
cat > "$script" << 'END'
import mindspore as ms
TEXT = '"*/ \\\n#error text\n<&]]>{0}%s\x00\x1b\u2028é\\'

def climb(x, n):
    if n < 0:
        raise ValueError('"*/ \\\n#error text\n<&]]>{0}%s\x00\x1b\u2028é\\')
    return x if n == 0 else climb(x * x, n - 1)

def model(x, n):
    return climb(x, n).sum()

climb.__name__ = climb.__qualname__ = model.__name__ = model.__qualname__ = TEXT

def test_fails():
    print(TEXT)
    raise ValueError(TEXT)
END
call=("$script" --entry model --arg '[1.0, 2.0]' --arg 1)
is_json() { python3 -c 'import json, sys; json.load(sys.stdin)'; }

"$MSC" run "${call[@]}" --json | is_json
for stage in parse specialize grad renormalize fuse plan; do
  "$MSC" dump-ir "${call[@]}" --grad 1 --stage $stage -o $stage.json
  is_json < $stage.json
  if [[ $stage != plan ]] && command -v dot > /dev/null; then
    "$MSC" dump-ir "${call[@]}" --grad 1 --stage $stage --format dot | dot -Tsvg 2> warnings |
      python3 -c 'import sys, xml.dom.minidom; xml.dom.minidom.parse(sys.stdin)'
    expect "dot's warnings at $stage" "$(< warnings)" ""
  fi
done
"$MSC" dump-ir fuse.json --stage fuse -o fuse.ir
for saved in fuse.json fuse.ir; do
  expect $saved "$("$MSC" run $saved --arg '[1.0, 2.0]' --arg 1)" "value: [2. 4.]"
done

"$MSC" dump-ir "${call[@]}" --stage emit --device cuda -o model.cu
expect "directives in CUDA" "$(grep -ac '^#error' model.cu)" 0
"$MSC" build "${call[@]}" -o model.a
cc -Wall -Werror -fsyntax-only -x c model.h
c++ -Wall -Werror -fsyntax-only -x c++ model.h

"$MSC" test "$script" --junit-xml report.xml > /dev/null || true
expect "the JUnit report" "$(python3 -c '
import xml.etree.ElementTree as tree
print("#error text\n<&]]>{0}%s" in tree.parse("report.xml").find(".//testcase/failure").text)')" True
