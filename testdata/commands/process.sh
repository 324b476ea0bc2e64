#!/usr/bin/env bash
# msc among other processes: closed pipes, full disks and Ctrl-C.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"

echo 'while True: print("line")' > endless.py
expect "a closed pipe" "$({ "$MSC" run endless.py 2> errors || echo "status $?" >> errors; } | head -1; cat errors)" \
  "line
status 141"

echo 'print("line")' > once.py
expect "a full stdout" "$("$MSC" run once.py 2>&1 > /dev/full || echo "status $?")" \
  "msc: error: OSError: [Errno 28] No space left on device
status 1"

for _ in {1..200}; do echo 'x = 1'; done > long.py
echo old > tree.json
ln -s tree.json link.json
expect "a full disk" "$(ulimit -f 1 && outcome "$MSC" dump-ir long.py --stage parse -o link.json)" \
  "link.json: error: cannot write: File too large
status 1"
expect "the old file" "$(cat tree.json*)" old
"$MSC" dump-ir long.py --stage parse -o link.json
expect "the new file" "$(readlink link.json) $(< tree.json)" "tree.json $("$MSC" dump-ir long.py --stage parse)"

cat > spin.py << 'END'
import mindspore as ms
@ms.jit
def decay(x, rate):
    while x > 1:
        x = x * rate
    return x
decay(ms.Tensor(8.0), ms.Tensor(0.5))
try:
    print("ready", flush=True)
    decay(ms.Tensor(8.0), ms.Tensor(1.0))
finally:
    print("cleaned up")
END
mkfifo output

# interrupted COUNT SCRIPT: sends COUNT interrupts once the script has printed a line, and prints how it ended.
interrupted() {
  env --default-signal=INT "$MSC" run "$2" > output 2> errors &
  local pid=$! status=0
  exec 3< output
  read -r _ <&3
  for _ in $(seq "$1"); do sleep 0.2 && kill -INT $pid; done
  wait $pid || status=$?
  echo "$status $(cat <&3) $(grep -c KeyboardInterrupt errors)"
}

expect Ctrl-C "$(interrupted 1 spin.py)" "130 cleaned up 1"

# around STATEMENT: a script whose every handler prints, and that never closes its file.
around() {
  cat << END
import atexit, contextlib, os, time
atexit.register(print, "atexit", end="")
atexit.register(lambda: 1 / 0)
log = open("log", "w")
log.write("kept")
with contextlib.ExitStack() as stack:
    stack.callback(print, "with", end=" ")
    try:
        print("ready", flush=True)
        $1
    except KeyboardInterrupt:
        print("except", end=" ")
        raise
    finally:
        print("finally", end=" ")
END
}

mkfifo silent
for statement in 'time.sleep(100)' 'open("silent").read()' 'open("silent", "r+").readline()'; do
  around "$statement" > waits.py
  expect "Ctrl-C in $statement" "$(interrupted 1 waits.py) $(< log)" "130 except finally with atexit 1 kept"
done

# Nothing polls within a search of a string, which here takes a second or more.
around '("a" * 10**8).replace("a" * 400 + "b", "")' > busy.py
expect "Ctrl-C in the last operation" "$(interrupted 1 busy.py) $(< log)" "130 except finally with atexit 1 kept"
around '("a" * 10**8).find("a" * 10**6 + "b")' > stuck.py
expect "a second Ctrl-C" "$(interrupted 2 stuck.py) $(< log)" "130  1 kept"

cat > ends.py << 'END'
import gzip, sys
class Report:
    def __del__(self):
        packed.write(" too")
plain, packed, report = open("plain", "w"), gzip.open("packed.gz", "wt"), Report()
plain.write("kept"), packed.write("kept")
{"returns": int, "exits": sys.exit, "fails": lambda: 1 / 0}[sys.argv[1]]()
END
for ending in returns exits fails; do
  "$MSC" run ends.py -- $ending 2> /dev/null || true
  expect "files left open by a program that $ending" "$(< plain), $(gzip -dc packed.gz)" "kept, kept too"
done

cat > saves.py << 'END'
import shutil, numpy as np, mindspore as ms
big = ms.ops.ones(10000)
for save in (lambda: ms.save_checkpoint({"w": big}, "old.ckpt"), lambda: np.save("old.npy", big.asnumpy()),
             lambda: shutil.copy("long.py", "old.txt")):
    try:
        save()
    except OSError:
        print("failed")
END
for name in old.{ckpt,npy,txt}; do echo old > "$name"; done
expect "saves that fail" "$( (ulimit -f 1 && "$MSC" run saves.py) | xargs) $(cat old.* | xargs)" \
  "failed failed failed old old old"
