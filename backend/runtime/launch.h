// Runs a kernel in chunks on the thread pool. The chunks depend on the kernel's size alone, and their partial
// reductions are combined in order, so the result is the same for any number of threads.
#pragma once

#include <cstdint>

#include "backend/runtime/abi.h"

namespace msc::runtime {

// For a kernel of that many points, each of that cost in vector instructions, whose chunked axis has `units` steps,
// and each of whose chunks needs its own `partial_elements`.
std::int64_t chunk_count(std::int64_t points, std::int64_t cost, std::int64_t units,
                         std::int64_t partial_elements) noexcept;

// Divides 0..extent-1 at multiples of `step`.
void launch(CompiledKernel kernel, const Word* arguments, std::int64_t extent, std::int64_t step,
            std::int64_t chunks) noexcept;

// Repeats the low `size` bytes of `element`.
void fill(void* target, std::int64_t count, std::int64_t size, Word element) noexcept;

// Folds `chunks` rows of `count` elements into one. `dtype` is an ir::DType, and `code` an ir::Opcode.
void combine(void* target, const void* partials, std::int64_t count, std::int64_t chunks, std::int64_t dtype,
             std::int64_t code) noexcept;

}  // namespace msc::runtime
