#include "library/native/arrays/extents.h"

#include "frontend/objects/iterators.h"

namespace msc::arrays {

Dims dims_from(const Value& shape) {
  auto* array = shape.as<Array>();
  const bool is_sequence = array ? array->read()->rank() > 0
                                 : shape.is(py::Kind::Tuple) || shape.is(py::Kind::List) || shape.is(py::Kind::Range);
  if (!is_sequence) return {Int::from(shape)};
  Dims dims;
  for (const Value& extent : py::collect(shape)) dims.push_back(Int::from(extent));
  return dims;
}

std::size_t axis_from(const Value& axis, std::size_t rank) {
  const std::int64_t given = py::to_int(axis);
  const auto bound = static_cast<std::int64_t>(rank);
  if (given < -bound || given >= bound)
    py::raise("ValueError", "axis {} is out of bounds for array of dimension {}", given, rank);
  return given < 0 ? given + bound : given;
}

}  // namespace msc::arrays
