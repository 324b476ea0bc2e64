#!/usr/bin/env bash
# dump-ir's page works in a real browser. With PICTURE set to a path, this also takes the picture for the docs.
# shellcheck disable=SC2016 # The quoted text is JavaScript.
# shellcheck source=testdata/commands/harness.bash
source "$(dirname "$0")/harness.bash"
command -v chromium > /dev/null || skip "it needs Chromium"

browse() {
  chromium --headless --no-sandbox --disable-gpu --user-data-dir="$PWD/profile" --disable-background-networking \
    --host-resolver-rules='MAP * ~NOTFOUND' "$@" 2> browser.log
}

# act PAGE SCRIPT: opens a copy of the page that runs the script, and prints what it gives to `say`.
act() {
  cat "$1" - > acted.html << END
<script>
  const one = selector => document.querySelector(selector);
  const visible = selector => all(selector).filter(each => each.checkVisibility()).map(each => each.textContent.trim());
  const say = (...words) => document.body.dataset.said = (document.body.dataset.said ?? "") + encodeURIComponent(words.join(" ") + "\n");
  $2
</script>
END
  printf '%b' "$(browse --dump-dom acted.html | grep -oP '<body data-said="\K[^"]*' | sed 's/%/\\x/g')"
}

cp "$ROOT/testdata/examples/model.py" .
"$MSC" dump-ir model.py --grad 1 --format html -o model.html
expect "references to other files" "$(grep -cE '\b(src|href)=|url\(|@import' model.html)" 0
expect "choosing lines and stages" "$(act model.html '
  say(visible("#stages h2"));
  one("tr[data-stage=specialize] button").click();
  say(visible("#stages h2"));
  one(`[data-number="25"]`).click();
  say(visible("#source .marked"), "became", visible("#stages .marked").map(line => line.match(/= (\w+)/)[1]));
  say("counted", one("tr.shown").lastElementChild.textContent);
  all("section.shown div").find(line => / mul /.test(line.textContent) && !line.matches(".marked")).click();
  say(visible("#source .marked"));')" "fuse
specialize
amount = amount * rate - self.fee became mul,sub
counted 2
amount = amount * rate"

cat > '<b>&.py' << 'END'
def f(x):
    if x.sum() < 0:  # </div><script>document.title = "run"</script>
        raise ValueError("<img src=x>")
    return x
f.__name__ = "</title><i>{{rows}}"
END
"$MSC" dump-ir '<b>&.py' --arg '[1.0]' --format html -o odd.html
expect "the user's text" "$(act odd.html 'say(all("b, i, img").length, all("script").length, visible("#source h2"));')" \
  "0 2 <b>&.py"

if [[ -n ${PICTURE:-} ]]; then
  act model.html 'one("tr[data-stage=renormalize]").click(); one(`[data-number="25"]`).click(); say();' > /dev/null
  browse --window-size=1280,860 --hide-scrollbars --screenshot="$PICTURE" acted.html
fi
