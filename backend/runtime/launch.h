// Runs a kernel in chunks on the thread pool. The chunks depend on the kernel's size alone, and their partial
// reductions are combined in order, so the result is the same for any number of threads.
#pragma once

#include <cstdint>

#include "backend/runtime/abi.h"

namespace msc::runtime {

// How many chunks to cut a kernel into. `cost` is that of one point in vector instructions, `units` is the number of
// steps along the chunked axis, and each chunk needs `partial_elements` of its own for its partial reductions.
std::int64_t chunk_count(std::int64_t points, std::int64_t cost, std::int64_t units,
                         std::int64_t partial_elements) noexcept;

// Runs the kernel on each chunk of 0..extent-1. The chunks begin at multiples of `step`.
void launch(CompiledKernel kernel, const Word* arguments, std::int64_t extent, std::int64_t step,
            std::int64_t chunks) noexcept;

// Repeats the low `size` bytes of `element`.
void fill(void* target, std::int64_t count, std::int64_t size, Word element) noexcept;

// Folds `chunks` rows of `count` elements into one. `dtype` is an ir::DType, and `code` an ir::Opcode.
void combine(void* target, const void* partials, std::int64_t count, std::int64_t chunks, std::int64_t dtype,
             std::int64_t code) noexcept;

}  // namespace msc::runtime
