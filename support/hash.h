// Builds one hash from several values.
#pragma once

#include <cstddef>
#include <cstdint>

namespace msc {

constexpr std::size_t hash_combine(std::size_t hash, std::uint64_t value) {
  const std::uint64_t mixed = (hash ^ value) * 0x9e3779b97f4a7c15U + 1;
  return mixed ^ (mixed >> 32);
}

}  // namespace msc
