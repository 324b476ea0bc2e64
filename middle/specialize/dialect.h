// The ways in which a graph's Python differs from the host's, because programs for MindSpore rely on them.
// docs/compatibility.md lists them.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

void define_dialect(py::Module& module);

// What a call gives back. A graph gives ranges, views and iterators as tuples and lists.
Value as_returned(const Value& result);

// For an exception that leaves a graph: a KeyError or a ZeroDivisionError becomes a ValueError as well.
void widen_graph_error(py::Exception& exception);

}  // namespace msc::specialize
