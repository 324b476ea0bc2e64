// A subscript, resolved against the shape of the array that it indexes.
//
// Ints and slices cut a window. Index arrays and masks then pick from some axes of that window:
//   x[1, ::2, rows]  is  window = Slice(x), reshaped to drop axis 0;  Gather from its axis 1.
#pragma once

#include "library/native/arrays/extents.h"

namespace msc::arrays {

struct Selection {
  // The window, with an entry for each axis of the array.
  Dims starts;
  Dims extents;
  std::vector<std::int64_t> steps;
  bool is_whole = true;

  // The window without the axes of ints, with those of None, and with the axes of each mask merged.
  Dims dims;

  // The axes of `dims` that index arrays pick from, and the positions in those axes flattened together.
  std::vector<std::int64_t> picked_axes;
  DataRef positions;
  std::vector<std::int64_t> covered_axes;  // The same, as axes of the array.
  // Where the axes of `positions` go among the others.
  std::size_t placement = 0;

  bool is_element = false;  // Ints alone name one element.
};

enum class Access : std::uint8_t { Read, Write };

// Checks every index, at run time if need be.
Selection resolve(const Value& key, const Dims& shape, Family family, Access access);

}  // namespace msc::arrays
