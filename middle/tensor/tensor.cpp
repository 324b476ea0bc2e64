#include "middle/tensor/tensor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "middle/tensor/element.h"
#include "middle/tensor/error.h"

namespace msc::ir {
namespace {

std::size_t checked_bytes(DType dtype, Shape shape) {
  // Far beyond any machine, and far enough from overflow that strides need no checks, even of an empty tensor.
  constexpr std::int64_t kLargest = std::int64_t{1} << 56;
  auto bytes = static_cast<std::int64_t>(size_of(dtype));
  bool empty = false;
  for (const std::int64_t extent : shape) {
    if (extent < 0) throw OpError{"ValueError", "negative dimensions are not allowed"};
    empty |= extent == 0;
    if (__builtin_mul_overflow(bytes, std::max<std::int64_t>(extent, 1), &bytes) || bytes > kLargest)
      throw OpError{"MemoryError", fmt::format("cannot allocate an array of shape {}", shape_text(shape))};
  }
  return empty ? 0 : bytes;
}

template <class From>
Tensor scalar_of(DType dtype, From value) {
  if (is_complex(dtype)) return scalar_of(part_dtype(dtype), value).cast(dtype);
  Tensor result = Tensor::adopt(dtype, {}, allocate_storage(size_of(dtype)));
  visit_element(dtype, [&]<class To>(To) { *result.mutable_data<To>() = convert<To>(value); });
  return result;
}

}  // namespace

Tensor Tensor::uninitialized(DType dtype, Shape shape) {
  return adopt(dtype, shape, allocate_storage(checked_bytes(dtype, shape)));
}

Tensor Tensor::zeros(DType dtype, Shape shape) {
  return adopt(dtype, shape, allocate_storage(checked_bytes(dtype, shape), /*zeroed=*/true));
}

Tensor Tensor::with_room(DType dtype, Shape shape, std::size_t spare) {
  return adopt(dtype, shape, allocate_storage(checked_bytes(dtype, shape) * (1 + spare)));
}

Tensor Tensor::of_int(DType dtype, std::int64_t value) { return scalar_of(dtype, value); }

Tensor Tensor::of_float(DType dtype, double value) { return scalar_of(dtype, value); }

Tensor Tensor::adopt(DType dtype, Shape shape, Storage* storage) {
  Tensor result;
  result.storage_ = storage;
  result.layout_.dtype = dtype;
  if (shape.size() > kMaxRank) refuse_rank();
  for (const std::int64_t extent : shape) result.layout_.shape[result.layout_.rank++] = extent;
  return result;
}

const Type* Tensor::type() const { return Type::tensor(dtype(), shape()); }

double Tensor::float_at(std::int64_t index) const {
  if (is_complex(dtype())) return parts().float_at(2 * index);
  return visit_element(dtype(), [&]<class T>(T) { return convert<double>(data<T>()[index]); });
}

std::int64_t Tensor::int_at(std::int64_t index) const {
  if (is_complex(dtype())) return parts().int_at(2 * index);
  return visit_element(dtype(), [&]<class T>(T) { return convert<std::int64_t>(data<T>()[index]); });
}

Tensor Tensor::reshaped(Shape shape) const {
  ++storage_->references;
  return adopt(dtype(), shape, storage_);
}

Tensor Tensor::cast(DType dtype) const {
  if (dtype == this->dtype()) return *this;
  Tensor result = uninitialized(dtype, shape());
  convert_elements(dtype, result.mutable_data(), this->dtype(), data(), count());
  return result;
}

Tensor Tensor::parts() const {
  ++storage_->references;
  return adopt(part_dtype(dtype()), Extents{2 * count()}, storage_);
}

bool Tensor::same_bits(const Tensor& other) const {
  if (!storage_ || !other.storage_) return storage_ == other.storage_;
  if (dtype() != other.dtype() || !std::ranges::equal(shape(), other.shape())) return false;
  return storage_ == other.storage_ || std::memcmp(data(), other.data(), bytes()) == 0;
}

void Tensor::unshare() {
  Storage* copy = allocate_storage(bytes());
  std::memcpy(copy->data, data(), bytes());
  --storage_->references;
  storage_ = copy;
}

}  // namespace msc::ir
