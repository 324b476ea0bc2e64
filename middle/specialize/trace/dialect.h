// The rest of frontend/objects/dialect.h: the ways in which a dialect may change what the specializer does.
//
// A function is given a dialect when the program asks for it to be compiled, so the user is told if it cannot be. With
// every field left as it is here, the dialect is *plain*: the function means exactly what Python says. So does one with
// no dialect, which msc compiles only to save time, and silently runs as host code if it must.
#pragma once

#include "frontend/objects/dialect.h"

namespace msc::tracing {

struct Dialect : py::Dialect {
  py::Value on_return;    // A hook that gives the host's result for what the function returned.
  py::Value error_class;  // A hook that gives a subclass for an exception's class, as it leaves the function.
  py::Value warn;         // Called with a file, a line and a cause when a function is not compiled, in place of a note.

  bool is_strict = false;              // It is an error if the function cannot be compiled.
  bool is_graph = false;               // It is MindSpore's, in which NumPy's arrays are constants.
  bool copies_views = false;           // A view of an operand array is a copy, unless it is being assigned through.
  bool joins_unit_shapes = false;      // Shapes () and (1,) join as (1,), and not as a Choice.
  bool rejects_endless_loops = false;  // A loop that unrolls with no end in sight raises, and is not left to the host.
};

// The one in force, or null.
inline const Dialect* dialect() { return static_cast<const Dialect*>(py::interpreter.dialect); }
inline bool dialect_has(bool Dialect::* habit) { return dialect() && dialect()->*habit; }
inline bool in_plain_dialect() { return dialect() && !dialect()->is_graph; }

inline py::Value as_returned(const py::Value& result) {
  return dialect() && dialect()->on_return.is_bound() ? py::call(dialect()->on_return, {result}) : result;
}

}  // namespace msc::tracing
