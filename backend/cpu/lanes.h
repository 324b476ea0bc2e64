// Loads and stores vectors whose lanes lie a stride apart.
#pragma once

#include "backend/cpu/code.h"

namespace msc::cpu {

using Mask = std::optional<Value>;  // The lanes that are in use. Empty means all.

struct Strided {
  Value first;   // Lane 0's address.
  Value stride;  // In elements.
};

// Lanes that are not in use read as 1, which no operation traps on or is slow for.
Value load_lanes(Code& code, Type type, const Strided& from, const Mask& mask);
void store_lanes(Code& code, const Value& vector, const Strided& to, const Mask& mask);

// Whether whole vectors are moved, as opposed to one element at a time.
bool moves_vectors(std::int64_t stride, int element_bytes);

// The mask of the first `count` lanes.
Value first_lanes(Code& code, const Value& count, int lanes);

}  // namespace msc::cpu
