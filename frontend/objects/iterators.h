// Iteration. An iterator keeps all of its state in its fields, so that it can be rolled back and carried.
#pragma once

#include "frontend/objects/classes.h"
#include "support/function_ref.h"

namespace msc::py {

// Derive a native iterator from WithFields<Self, Iterator, N>.
class Iterator : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Iterator || kind == Kind::Generator; }
  explicit Iterator(Class* cls = types.iterator, Kind kind = Kind::Iterator) : Object(kind, cls) {}

  // The next item, or unbound at the end.
  virtual Value next() = 0;

  // These let a loop over this iterator become a run-time loop. `remaining` is the count of items left, known or
  // Unknown, or unbound if it cannot tell. `take` is next() when one is sure to be left, and must work when
  // the iterator's counters are Unknown. Wrappers such as zip and enumerate forward both.
  virtual Value remaining() { return {}; }
  virtual Value take() { return next(); }
};

// Python's iter(). An object with only __next__ is wrapped.
Ref<Iterator> iterate(const Value& iterable);

// Yields sequence[first], sequence[first + step], ... for `count` items; any of the three may be Unknown.
Ref<Iterator> iterate_by_index(Value sequence, Value first, Value step, Value count);

// A `for` loop with no exit. While specializing it may become a run-time loop or run under run-time conditions,
// also through a generator, so `visit` must keep its state on the Python heap (in a Cell or a List).
void for_each(const Value& iterable, FunctionRef<void(Value)> visit);

// All the items. Escapes if their count is not known.
std::vector<Value> collect(const Value& iterable);

// list(iterable), whose length may be known only at run time.
Value list_of(const Value& iterable);

}  // namespace msc::py
