// Graphs as text, for `mindspore.export` and `mindspore.load`. _msc.pyi describes the natives.
#pragma once

#include "middle/specialize/values/values.h"

namespace msc::specialize {

Value save_graph(const py::Args& args);
Value load_graph(const py::Args& args);

}  // namespace msc::specialize
