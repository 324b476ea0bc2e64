#include "backend/export/tensors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "middle/ir/location.h"

namespace msc::exported {
namespace {

constexpr std::uint8_t kBoolCode = 6;  // Older headers lack kDLBool.
constexpr std::size_t kAlignment = 256;

DLDataType dlpack_type(ir::DType dtype) {
  const int code = dtype == ir::DType::Bool   ? kBoolCode
                   : dtype == ir::DType::BF16 ? int{kDLBfloat}
                   : is_complex(dtype)        ? int{kDLComplex}
                   : is_float(dtype)          ? int{kDLFloat}
                   : is_unsigned(dtype)       ? int{kDLUInt}
                                              : int{kDLInt};
  return {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(8 * size_of(dtype)), 1};
}

std::optional<ir::DType> dtype_of(DLDataType type) {
  for (std::size_t index = 0; index < ir::kDTypeCount; ++index) {
    const DLDataType known = dlpack_type(static_cast<ir::DType>(index));
    if (known.code == type.code && known.bits == type.bits && type.lanes == 1) return static_cast<ir::DType>(index);
  }
  return std::nullopt;
}

void gather(const DLTensor& tensor, int axis, const std::byte* source, std::byte*& target) {
  const std::int64_t size = tensor.dtype.bits / 8;
  const bool is_row = axis + 1 == tensor.ndim && tensor.strides[axis] == 1;
  if (axis == tensor.ndim || is_row) {
    target = std::copy_n(source, is_row ? size * tensor.shape[axis] : size, target);
    return;
  }
  for (std::int64_t i = 0; i < tensor.shape[axis]; ++i)
    gather(tensor, axis + 1, source + i * tensor.strides[axis] * size, target);
}

struct alignas(kAlignment) Result {
  DLManagedTensor managed;
  std::int64_t shape[ir::kMaxRank];
  std::int64_t strides[ir::kMaxRank];
};

}  // namespace

ir::Tensor from_dlpack(const DLTensor& tensor, std::size_t position) {
  const auto require = [&](bool holds, const char* problem) {
    if (!holds) throw ir::OpError{"TypeError", fmt::format("argument {} {}", position, problem)};
  };
  const std::optional<ir::DType> dtype = dtype_of(tensor.dtype);
  require(tensor.device.device_type == kDLCPU, "is not on the CPU");
  require(dtype.has_value(), "has an unknown dtype");
  require(tensor.ndim == 0 || (tensor.ndim > 0 && tensor.shape), "has no shape");
  const ir::Extents shape(ir::Shape(tensor.shape, tensor.ndim));
  require(std::ranges::all_of(shape, [](std::int64_t extent) { return extent >= 0; }), "has a negative extent");

  ir::Tensor copy = ir::Tensor::uninitialized(*dtype, shape);
  if (copy.count() == 0) return copy;
  require(tensor.data != nullptr, "has no data");
  const std::byte* source = static_cast<const std::byte*>(tensor.data) + tensor.byte_offset;
  std::byte* target = copy.mutable_data();
  if (tensor.strides)
    gather(tensor, 0, source, target);
  else
    std::memcpy(target, source, copy.bytes());
  return copy;
}

DLManagedTensor* to_dlpack(const ir::Tensor& tensor) {
  auto* result = static_cast<Result*>(::operator new(sizeof(Result) + tensor.bytes(), std::align_val_t{kAlignment}));
  std::memcpy(static_cast<void*>(result + 1), tensor.data(), tensor.bytes());
  std::int64_t stride = 1;
  for (std::size_t axis = tensor.rank(); axis-- > 0; stride *= tensor.shape()[axis]) {
    result->shape[axis] = tensor.shape()[axis];
    result->strides[axis] = stride;
  }
  result->managed = {{result + 1,
                      {kDLCPU, 0},
                      static_cast<int>(tensor.rank()),
                      dlpack_type(tensor.dtype()),
                      result->shape,
                      result->strides,
                      0},
                     nullptr,
                     [](DLManagedTensor* self) { ::operator delete(self, std::align_val_t{kAlignment}); }};
  return &result->managed;
}

}  // namespace msc::exported
