// The vector instruction set that compiled code and matrix products use.
#pragma once

#include <cstdint>

namespace msc {

enum class Isa : std::uint8_t { Sse2, Avx2, Avx512 };

// The best that the machine has, or a lesser one that MSC_ISA names: "sse2" or "avx2".
Isa host_isa();

// Overrides that for what is compiled and multiplied from now on. Code for one that the machine lacks cannot be run.
void set_isa(Isa isa);

}  // namespace msc
