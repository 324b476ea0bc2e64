// Reads and writes the elements that a ViewMap names in its base's data. A read is a function of that data, and a write
// gives new data, so no alias reaches the IR.
#pragma once

#include "middle/specialize/trace/view_map.h"

namespace msc::tracing {

// On concrete tensors, by strides. Each costs what it moves.
ir::Tensor read_strided(const ir::Tensor& base, const ViewMap& map);
void write_strided(ir::Tensor& base, const ViewMap& map, const ir::Tensor& elements);

// The same, postponed as an ir::Window. Null unless the map is a box of its frame, with steps of 1. The result holds
// the base, which could not be written in place meanwhile, so it is for the operand of one operation.
DataRef try_read_window(const ir::Tensor& base, const ViewMap& map);

// By primitives: a Slice or an Update where the view is a box of the frame, and else a Gather or a Scatter.
DataRef read_mapped(const DataRef& base, const ViewMap& map);
DataRef write_mapped(DataRef base, const ViewMap& map, const DataRef& elements);

// Some rows of a view. `rows` holds positions in its `axes` flattened together, and its other axes make up a row.
struct Picks {
  std::span<const std::int64_t> axes;
  DataRef rows;
};

// The elements of those rows, one after another in a vector.
DataRef read_picked(const DataRef& base, const ViewMap& map, const Picks& picks);
DataRef write_picked(DataRef base, const ViewMap& map, const Picks& picks, const DataRef& elements);

}  // namespace msc::tracing
