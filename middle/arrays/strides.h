// The strides that a view would have in NumPy or MindSpore. They decide whether a reshape of it shares or copies.
#pragma once

#include <optional>
#include <vector>

#include "middle/arrays/family.h"

namespace msc::arrays {

struct Layout {
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;  // In elements.

  // Absent if no strides visit the same elements in the same order.
  std::optional<Layout> reshaped(ir::Shape to) const;
};

// Absent unless the array is a view, and its shape and steps are known.
std::optional<Layout> layout_of_view(Array& array);

}  // namespace msc::arrays
