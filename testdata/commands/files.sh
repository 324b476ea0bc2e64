#!/usr/bin/env bash
# The files that commands read and write.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

cat > square.py << 'END'
import numpy as np
np.save("x.npy", np.array([1.5, -2.0]))
def square(x):
    return (x * x).sum()
END
"$MSC" run square.py --arg x.npy --grad 1 --out result.csv
expect "--out as CSV" "$(< result.csv)" "value,grad1
6.25,3.0
,-4.0"
"$MSC" run square.py --arg x.npy --out result.json
expect "--out as JSON" "$(< result.json)" \
  '{"entry": "square", "value": {"dtype": "float64", "shape": [], "data": [6.25]}, "grads": []}'
"$MSC" run square.py --arg x.npy --grad 1 --out result.npz
echo 'import numpy as np; saved = np.load("result.npz"); print(saved["value"], saved["grad1"])' > load.py
expect "--out as NumPy's archive" "$("$MSC" run load.py)" "6.25 [ 3. -4.]"

mkdir library scripts
echo 'where = "PYTHONPATH"' | tee library/first.py > library/second.py
echo 'where = "beside"' > scripts/first.py
echo 'import first, second; print(first.where, second.where)' > scripts/main.py
expect "the search for imports" "$(PYTHONPATH=nowhere:library "$MSC" run scripts/main.py)" "beside PYTHONPATH"

printf '# ARGS: run\nprint(1 + 1)\n# STDOUT: 3\n' > sum.py
expect "a stale golden program" "$(outcome "$MSC" golden sum.py)" "FAILED sum.py: msc run
--- expected
# STDOUT: 3
--- actual
# STDOUT: 2

0 passed, 1 failed
status 1"
"$MSC" golden sum.py --update > /dev/null
expect "an updated one" "$(tail -1 sum.py), $("$MSC" golden sum.py)" "# STDOUT: 2, 1 passed, 0 failed"

cat > fail_words.py << 'END'
import sys
# ARGS:  run -- '[1, 2]' a"b c" ''
print(sys.argv[1:], "\n\n last ")
# ARGS: run sum.py
# STDOUT: stale
# ARGS: run -- 1
sys.exit("no" if sys.argv[1] == "1" else 0)
END
"$MSC" golden fail_words.py --update > /dev/null
expect "quotes, blank lines, another file and a failure" "$(tail -n +3 fail_words.py | head -n 6; tail -n 2 fail_words.py)" \
  "print(sys.argv[1:], \"\\n\\n last \")
# STDOUT: ['[1, 2]', 'ab c', '']
# STDOUT:
# STDOUT:  last
# ARGS: run sum.py
# STDOUT: 2
# STDERR: no
# EXIT: 1"
cp sum.py fail_sum.py
expect "a fail_* that does not" "$(outcome "$MSC" golden fail_sum.py | sed -n '1p; $p')" \
  "FAILED fail_sum.py: the file is named fail_*, and no command failed
status 1"
expect "no golden program" "$(outcome "$MSC" golden library)" "msc: error: library: found no program with an '# ARGS:' line
status 2"
