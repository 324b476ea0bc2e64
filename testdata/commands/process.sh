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
env --default-signal=INT "$MSC" run spin.py > output 2> errors &
exec 3< output
read -r _ <&3
sleep 0.3
kill -INT $!
status=0
wait $! || status=$?
expect Ctrl-C "$status $(cat <&3) $(grep -c KeyboardInterrupt errors)" "130 cleaned up 1"
