#include "backend/export/tensors.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <vector>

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

std::byte* start_of(const DLTensor& tensor) { return static_cast<std::byte*>(tensor.data) + tensor.byte_offset; }

// Calls `visit(address, bytes)` for each run of adjacent elements, in row-major order.
template <class Visit>
void for_each_run(const DLTensor& tensor, const Visit& visit, int axis = 0, std::int64_t offset = 0) {
  std::int64_t count = 1;
  int dense = tensor.ndim;  // The axes from this one on are one run.
  while (dense > axis && (!tensor.strides || tensor.strides[dense - 1] == count || tensor.shape[dense - 1] == 1))
    count *= tensor.shape[--dense];
  const std::int64_t size = tensor.dtype.bits / 8;
  if (dense == axis) return visit(start_of(tensor) + offset * size, count * size);
  for (std::int64_t i = 0; i < tensor.shape[axis]; ++i)
    for_each_run(tensor, visit, axis + 1, offset + i * tensor.strides[axis]);
}

// The start and the end of each run, in the order of their addresses.
std::vector<std::pair<std::byte*, std::byte*>> runs_of(const DLTensor& tensor) {
  std::vector<std::pair<std::byte*, std::byte*>> runs;
  if (std::count(tensor.shape, tensor.shape + tensor.ndim, 0) > 0) return runs;
  for_each_run(tensor, [&](std::byte* run, std::int64_t bytes) { runs.emplace_back(run, run + bytes); });
  std::ranges::sort(runs);
  return runs;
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
  std::byte* target = copy.mutable_data();
  for_each_run(tensor, [&](const std::byte* run, std::int64_t bytes) { target = std::copy_n(run, bytes, target); });
  return copy;
}

void write_back(const ir::Tensor& source, const DLTensor& target) {
  if (source.count() == 0) return;
  const std::byte* next = source.data();
  for_each_run(target, [&](std::byte* run, std::int64_t bytes) { next = std::ranges::copy_n(next, bytes, run).in; });
}

bool share_memory(const DLTensor& a, const DLTensor& b) {
  const auto first = runs_of(a), second = runs_of(b);
  for (auto i = first.begin(), j = second.begin(); i != first.end() && j != second.end();) {
    if (i->first < j->second && j->first < i->second) return true;
    ++(i->second < j->second ? i : j);
  }
  return false;
}

DLTensor as_dlpack(void* elements, const ir::Type& type) {
  auto* shape = const_cast<std::int64_t*>(type.shape.data());
  return {elements, {kDLCPU, 0}, static_cast<int>(type.rank()), dlpack_type(type.dtype), shape, nullptr, 0};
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
