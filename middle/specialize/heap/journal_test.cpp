#include "middle/specialize/fixture_test.h"

namespace msc::specialize {
namespace {

void append(const Value& list, std::int64_t item) {
  list.as<py::List>()->writable_items().push_back(Value::integer(item));
}

TEST_CASE("undo takes back writes to every kind of object") {
  Attempt attempt(R"(
class Box: pass
box, xs, table, seen, steps = Box(), [1], {"a": 1}, {1}, iter(range(9))
box.x = count = 0
def change():
    global count
    count += 1
    box.y = next(steps)
    del box.x, table["a"]
    xs.append(2)
    seen.add(2)
def show():
    return count, getattr(box, "x", None), getattr(box, "y", None), len(xs), len(table), len(seen)
)");
  const auto shown = [&] { return py::repr(py::call(attempt.script["show"])); };
  const Journal::Mark mark = attempt.journal.mark();
  for (int round = 0; round < 2; ++round) {
    py::call(attempt.script["change"]);
    CHECK(shown() == "(1, None, 0, 2, 0, 2)");
    attempt.journal.undo(mark);
    CHECK(shown() == "(0, 0, None, 1, 1, 1)");
  }
}

TEST_CASE("a delta has each older object once, and no fresh one") {
  Attempt attempt("xs = []");
  const Value older = attempt.script["xs"];
  const Journal::Mark mark = attempt.journal.mark();
  const Value fresh = py::make_list({});
  for (const std::int64_t item : {1, 2}) {
    append(older, item);
    append(fresh, item);
  }
  const HeapDelta now = attempt.journal.written_since(mark);
  REQUIRE(now.size() == 1);
  CHECK(now[0].object.get() == older.object());
  CHECK(now[0].contents.fields.size() == 2);
  CHECK(attempt.journal.as_at(mark).at(0).contents.fields.empty());

  attempt.journal.undo(mark);
  CHECK(py::repr(older) == "[]");
  CHECK(py::repr(fresh) == "[1, 2]");
  attempt.journal.apply(now);
  CHECK(py::repr(older) == "[1, 2]");
}

TEST_CASE("an outer mark undoes what an inner one has kept") {
  Attempt attempt("xs, ys = [], []");
  const Value xs = attempt.script["xs"], ys = attempt.script["ys"];
  const Journal::Mark outer = attempt.journal.mark();
  append(xs, 1);
  const Journal::Mark inner = attempt.journal.mark();
  append(xs, 2);
  append(ys, 3);

  SUBCASE("undone") {
    attempt.journal.undo(inner);
    CHECK(py::repr(py::make_tuple({xs, ys})) == "([1], [])");
  }
  SUBCASE("released") {
    attempt.journal.release(inner);
    CHECK(py::repr(py::make_tuple({xs, ys})) == "([1, 2], [3])");
    CHECK(attempt.journal.written_since(outer).size() == 2);
  }
  attempt.journal.undo(outer);
  CHECK(py::repr(py::make_tuple({xs, ys})) == "([], [])");
}

TEST_CASE("a watched object keeps its age, and is still journaled") {
  Attempt attempt("");
  const Value xs = py::make_list({});
  const std::uint32_t birth = attempt.journal.birth(*xs.object());
  attempt.journal.watch(*xs.object());
  CHECK(attempt.journal.birth(*xs.object()) == birth);
  CHECK_FALSE(attempt.journal.is_host(*xs.object()));

  const Journal::Mark mark = attempt.journal.mark();
  append(xs, 1);
  attempt.journal.undo(mark);
  CHECK(py::repr(xs) == "[]");
}

TEST_CASE("an attempt leaves the caller's heap as it found it") {
  Value xs;
  {
    const Attempt attempt("xs = [1]");
    xs = attempt.script["xs"];
    CHECK(attempt.journal.is_host(*xs.object()));
    append(xs, 2);
  }
  CHECK(py::repr(xs) == "[1]");
}

}  // namespace
}  // namespace msc::specialize
