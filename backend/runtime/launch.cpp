#include "backend/runtime/launch.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "middle/ir/opcode.h"
#include "middle/tensor/element.h"
#include "middle/tensor/scalar.h"
#include "support/threads.h"

namespace msc::runtime {
namespace {

constexpr std::int64_t kWorkPerChunk = 150'000;  // Points times cost: a few microseconds.
constexpr std::int64_t kMostChunks = 64;
constexpr std::int64_t kPointsPerPartial = 64;

template <class T, T (*kFold)(T, T)>
void fold_rows(T* __restrict target, const T* __restrict rows, std::int64_t count, std::int64_t chunks) {
  std::copy_n(rows, count, target);
  for (std::int64_t chunk = 1; chunk < chunks; ++chunk)
    for (std::int64_t i = 0; i < count; ++i) target[i] = kFold(target[i], rows[chunk * count + i]);
}

}  // namespace

std::int64_t chunk_count(std::int64_t points, std::int64_t cost, std::int64_t units,
                         std::int64_t partial_elements) noexcept {
  std::int64_t chunks = std::min({points / std::max<std::int64_t>(kWorkPerChunk / cost, 1), units, kMostChunks});
  if (partial_elements > 0)
    chunks = std::min(chunks, std::max<std::int64_t>(points / partial_elements / kPointsPerPartial, 2));
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(chunks, 1))));
}

void launch(CompiledKernel kernel, const Word* arguments, std::int64_t extent, std::int64_t step,
            std::int64_t chunks) noexcept {
  const std::int64_t units = extent / step;
  parallel_for(chunks, [=](std::int64_t chunk) {
    const std::int64_t end = chunk + 1 == chunks ? extent : units * (chunk + 1) / chunks * step;
    kernel(arguments, units * chunk / chunks * step, end, chunk);
  });
}

void fill(void* target, std::int64_t count, std::int64_t size, Word element) noexcept {
  if (element == 0 || size == 1) {
    std::memset(target, static_cast<int>(element), count * size);
  } else {
    const ir::DType sized = size == 2 ? ir::DType::I16 : size == 4 ? ir::DType::I32 : ir::DType::I64;
    ir::fill_elements(sized, target, &element, count);
  }
}

void combine(void* target, const void* partials, std::int64_t count, std::int64_t chunks, std::int64_t dtype,
             std::int64_t code) noexcept {
  ir::visit_element(static_cast<ir::DType>(dtype), [&]<class T>(T) {
    if constexpr (std::is_arithmetic_v<T>) {
      auto* fold = fold_rows<T, ir::scalar::add<T>>;
      if (static_cast<ir::Opcode>(code) == ir::Opcode::Mul) fold = fold_rows<T, ir::scalar::mul<T>>;
      if (static_cast<ir::Opcode>(code) == ir::Opcode::Max) fold = fold_rows<T, ir::scalar::max<T>>;
      if (static_cast<ir::Opcode>(code) == ir::Opcode::Min) fold = fold_rows<T, ir::scalar::min<T>>;
      fold(static_cast<T*>(target), static_cast<const T*>(partials), count, chunks);
    }
  });
}

}  // namespace msc::runtime
