// Bounds on a source file. Past one, parsing stops with an error, so no later walk can run out of stack.
#pragma once

#include <cstddef>

namespace msc::syntax {

inline constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20;
inline constexpr std::size_t kMaxBracketDepth = 200;
inline constexpr std::size_t kMaxIndentDepth = 100;
inline constexpr std::size_t kMaxTreeDepth = 10'000;  // Of one expression, or one chain of `elif`.

}  // namespace msc::syntax
