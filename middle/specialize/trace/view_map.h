// Where the elements of a view lie in its base: one affine map, however many slices, transposes and reshapes made it.
//
// The base's elements are first given a shape, the frame. Element (i, j, ...) of the view is then at
//   starts + i * axes[0].steps + j * axes[1].steps + ...
// in that frame. For `a` of shape (n, 6):
//   a[k, ::2]            frame (n, 6)     starts (k, 0)     axes {3, (0, 2)}
//   a.T[1:]              frame (n, 6)     starts (0, 1)     axes {5, (0, 1)} {n, (1, 0)}
//   a[:2].ravel()[3:]    frame (6 n)      starts (3)        axes {9, (1)}
// Steps are known; starts and extents may come at run time. Keeping the frame's axes apart, where plain strides would
// merge them, lets the IR read and write most views by one Slice or Update.
#pragma once

#include "middle/specialize/trace/extents.h"

namespace msc::tracing {

struct ViewMap {
  struct Axis {
    Int extent;
    ir::Extents steps;  // Along each axis of the frame.
  };

  // Of all of an array, as it is.
  static ViewMap whole(Dims shape, ir::DType dtype);

  Dims dims() const;
  bool is_known() const;
  bool is_whole() const;  // It has all of the frame's elements, in their order.
  bool is_dense() const;  // It has neighbours in memory, in their order. False unless that is sure.
  std::int64_t width() const { return static_cast<std::int64_t>(ir::size_of(dtype) / ir::size_of(unit)); }

  // The place in memory, in units, of a position or a step in the frame.
  Int offset() const;
  Int stride(const Axis& axis) const;

  // A view of this one, whose starts and steps are along this one's axes.
  ViewMap then(std::span<const Int> inner_starts, std::span<const Axis> inner_axes) const;
  ViewMap sliced(const Dims& inner_starts, const Dims& extents, std::span<const std::int64_t> steps) const;
  ViewMap transposed(std::span<const std::int64_t> order) const;
  // Absent if no steps visit the same elements in the same order, or if only run-time extents could tell.
  std::optional<ViewMap> reshaped(const Dims& to) const;
  // The same bytes as another dtype, whose size the last axis makes up for. Raises ValueError if it cannot.
  ViewMap retyped(ir::DType to) const;
  // The real (0) or imaginary (1) parts of complex elements.
  ViewMap part(std::int64_t which) const;
  // The same view, if its base is really this other view. Absent if it then has to be a copy.
  std::optional<ViewMap> through(const ViewMap& outer) const;
  // The same view in a frame of rank 1. Absent if a stride comes at run time.
  std::optional<ViewMap> flattened() const;

  // The starts and extents are the numbers, and all else is the structure. Maps of one structure join number by number.
  void save(std::string& structure, std::vector<py::Value>& numbers) const;
  static ViewMap load(std::string_view structure, std::span<const py::Value> numbers);

  Dims frame;
  Dims starts;
  std::vector<Axis> axes;
  ir::DType source;  // The base's.
  ir::DType unit;    // What the frame counts: the narrowest dtype on the way from `source` to `dtype`.
  ir::DType dtype;   // An element is width() units, side by side on the frame's last axis.
};

// One step along one of so many axes.
ir::Extents step_along(std::size_t axis, std::size_t rank, std::int64_t step = 1);

}  // namespace msc::tracing
