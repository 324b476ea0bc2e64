#include "middle/tensor/strided.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "middle/tensor/element.h"
#include "middle/tensor/scalar.h"

namespace msc::ir {
namespace {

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

void transfer(RowLoop loop, Shape shape, Tensor& target, const View& to, const Tensor& source, const View& from) {
  if (count_of(shape) == 0) return;

  // Innermost first. Neighbours that are contiguous on both sides become one.
  std::array<Axis, kMaxRank> axes;
  std::size_t rank = 0;
  for (std::size_t i = shape.size(); i-- > 0;) {
    if (shape[i] == 1) continue;
    Axis* last = rank > 0 ? &axes[rank - 1] : nullptr;
    if (last && to.strides[i] == last->extent * last->target_stride &&
        from.strides[i] == last->extent * last->source_stride) {
      last->extent *= shape[i];
    } else {
      axes[rank++] = {shape[i], to.strides[i], from.strides[i]};
    }
  }

  const auto size = static_cast<std::int64_t>(size_of(source.dtype()));
  std::byte* const target_data = target.mutable_data();
  std::int64_t target_at = to.offset;
  std::int64_t source_at = from.offset;
  std::array<std::int64_t, kMaxRank> position{};
  while (true) {
    loop(target_data + target_at * size, axes[0].target_stride, source.data() + source_at * size, axes[0].source_stride,
         axes[0].extent);
    std::size_t i = 1;
    for (; i < rank && ++position[i] == axes[i].extent; ++i) {
      position[i] = 0;
      target_at -= (axes[i].extent - 1) * axes[i].target_stride;
      source_at -= (axes[i].extent - 1) * axes[i].source_stride;
    }
    if (i >= rank) return;
    target_at += axes[i].target_stride;
    source_at += axes[i].source_stride;
  }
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

Tensor read_view(const Tensor& source, const View& view, Shape shape) {
  Tensor result = Tensor::uninitialized(source.dtype(), shape);
  transfer(copy_loop(source.dtype()), shape, result, View::dense(shape), source, view);
  return result;
}

void write_view(Tensor& target, const View& view, const Tensor& source) {
  transfer(copy_loop(source.dtype()), source.shape(), target, view, source, View::dense(source.shape()));
}

void add_to_view(Tensor& target, const View& view, const Tensor& source) {
  transfer(add_loop(source.dtype()), source.shape(), target, view, source, View::dense(source.shape()));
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
