#include "middle/tensor/strided.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "middle/tensor/element.h"
#include "middle/tensor/scalar.h"
#include "support/threads.h"

namespace msc::ir {
namespace {

constexpr std::int64_t kBytesPerTask = 512 << 10;
constexpr std::int64_t kMostTasks = 64;

template <class T>
void copy_row(void* target, std::int64_t target_stride, const void* source, std::int64_t source_stride,
              std::int64_t count) {
  auto* __restrict to = static_cast<T*>(target);
  const auto* __restrict from = static_cast<const T*>(source);
  if (target_stride == 1 && source_stride == 1 && count > 1) {
    std::memcpy(to, from, count * sizeof(T));
  } else if (target_stride == 1 && source_stride == 0) {
    std::fill_n(to, count, *from);
  } else {
    for (std::int64_t i = 0; i < count; ++i) to[i * target_stride] = from[i * source_stride];
  }
}

template <class T>
T added(T a, T b) {
  if constexpr (std::is_class_v<T>) {
    return convert<T>(to_float(a) + to_float(b));
  } else {
    return scalar::add(a, b);
  }
}

template <class T>
void add_row(void* target, std::int64_t target_stride, const void* source, std::int64_t source_stride,
             std::int64_t count) {
  auto* __restrict to = static_cast<T*>(target);
  const auto* __restrict from = static_cast<const T*>(source);
  if (target_stride == 1 && source_stride == 1) {
    for (std::int64_t i = 0; i < count; ++i) to[i] = added(to[i], from[i]);
  } else {
    for (std::int64_t i = 0; i < count; ++i)
      to[i * target_stride] = added(to[i * target_stride], from[i * source_stride]);
  }
}

struct Axis {
  std::int64_t extent = 1;
  std::int64_t target_stride = 0;
  std::int64_t source_stride = 0;
};

// The loop nest of a transfer. Its innermost axis comes first, and is the one that `row` runs along.
struct LoopNest {
  RowLoop row;
  std::int64_t element_bytes;
  std::array<Axis, kMaxRank> axes;
  std::size_t rank = 0;

  // Positions begin..end-1 of one axis, and all of those within it.
  void run(std::size_t axis, std::int64_t begin, std::int64_t end, std::byte* target, const std::byte* source) const {
    const std::int64_t target_step = axes[axis].target_stride * element_bytes;
    const std::int64_t source_step = axes[axis].source_stride * element_bytes;
    if (axis == 0)
      return row(target + begin * target_step, axes[0].target_stride, source + begin * source_step,
                 axes[0].source_stride, end - begin);
    for (std::int64_t i = begin; i < end; ++i) {
      if (axis == 1) {
        row(target + i * target_step, axes[0].target_stride, source + i * source_step, axes[0].source_stride,
            axes[0].extent);
      } else {
        run(axis - 1, 0, axes[axis - 1].extent, target + i * target_step, source + i * source_step);
      }
    }
  }

  // Whether different positions of the outermost axis are sure to write different elements.
  bool has_disjoint_targets() const {
    std::int64_t span = 0;
    for (std::size_t axis = 0; axis + 1 < rank; ++axis)
      span += (axes[axis].extent - 1) * std::abs(axes[axis].target_stride);
    return std::abs(axes[rank - 1].target_stride) > span;
  }
};

void transfer(RowLoop loop, Shape shape, std::byte* target, const View& to, const Tensor& source, const View& from) {
  const std::int64_t count = count_of(shape);
  if (count == 0) return;

  // Neighbouring axes that are contiguous on both sides become one.
  LoopNest nest{loop, static_cast<std::int64_t>(size_of(source.dtype()))};
  for (std::size_t i = shape.size(); i-- > 0;) {
    if (shape[i] == 1) continue;
    Axis* last = nest.rank > 0 ? &nest.axes[nest.rank - 1] : nullptr;
    if (last && to.strides[i] == last->extent * last->target_stride &&
        from.strides[i] == last->extent * last->source_stride) {
      last->extent *= shape[i];
    } else {
      nest.axes[nest.rank++] = {shape[i], to.strides[i], from.strides[i]};
    }
  }

  std::byte* const first_target = target + to.offset * nest.element_bytes;
  const std::byte* const first_source = source.data() + from.offset * nest.element_bytes;
  const std::size_t outer = std::max<std::size_t>(nest.rank, 1) - 1;
  const std::int64_t extent = nest.axes[outer].extent;
  const std::int64_t tasks = std::min({count * nest.element_bytes / kBytesPerTask, extent, kMostTasks});
  if (tasks < 2 || !nest.has_disjoint_targets()) return nest.run(outer, 0, extent, first_target, first_source);
  parallel_for(tasks, [&](std::int64_t task) {
    nest.run(outer, extent * task / tasks, extent * (task + 1) / tasks, first_target, first_source);
  });
}

}  // namespace

View View::dense(Shape shape) {
  View view{.strides = shape};
  std::int64_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    view.strides[axis] = stride;
    stride *= shape[axis];
  }
  return view;
}

std::vector<std::int64_t> inverse_permutation(Shape order) {
  std::vector<std::int64_t> inverse(order.size());
  for (std::size_t axis = 0; axis < order.size(); ++axis) inverse[order[axis]] = static_cast<std::int64_t>(axis);
  return inverse;
}

Tensor read_view(const Tensor& source, const View& view, Shape shape) {
  Tensor result = Tensor::uninitialized(source.dtype(), shape);
  read_view(source, view, shape, result.mutable_data());
  return result;
}

void read_view(const Tensor& source, const View& view, Shape shape, std::byte* out) {
  transfer(copy_loop(source.dtype()), shape, out, View::dense(shape), source, view);
}

void write_view(Tensor& target, const View& view, const Tensor& source) {
  transfer(copy_loop(source.dtype()), source.shape(), target.mutable_data(), view, source, View::dense(source.shape()));
}

void add_to_view(Tensor& target, const View& view, const Tensor& source) {
  transfer(add_loop(source.dtype()), source.shape(), target.mutable_data(), view, source, View::dense(source.shape()));
}

RowLoop copy_loop(DType dtype) {
  switch (size_of(dtype)) {
    case 1: return copy_row<std::uint8_t>;
    case 2: return copy_row<std::uint16_t>;
    case 4: return copy_row<std::uint32_t>;
    case 8: return copy_row<std::uint64_t>;
    default: return copy_row<TwoWords>;
  }
}

RowLoop add_loop(DType dtype) {
  return visit_element(dtype, []<class T>(T) -> RowLoop {
    if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
      return add_row<std::make_unsigned_t<T>>;
    } else {
      return add_row<T>;
    }
  });
}

}  // namespace msc::ir
