// What a module is compiled for. It decides which passes run, and where bufferize puts values.
#pragma once

#include <cstdint>

namespace msc::ir {

enum class Target : std::uint8_t { Reference, Cpu, Cuda };

}  // namespace msc::ir
