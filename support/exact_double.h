// Which integers convert to a double without rounding.
#pragma once

#include <cstdint>

namespace msc {

inline constexpr std::int64_t kExactInDouble = std::int64_t{1} << 53;

constexpr bool is_exact_in_double(std::int64_t value) { return value >= -kExactInDouble && value <= kExactInDouble; }

}  // namespace msc
