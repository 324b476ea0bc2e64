// How each operator is written, in the order of its enum.
#pragma once

#include <string_view>

namespace msc::syntax {

inline constexpr std::string_view kUnarySymbols[] = {"+", "-", "~"};
inline constexpr std::string_view kBinarySymbols[] = {"+",  "-",  "*",  "@", "/", "//", "%",
                                                      "**", "<<", ">>", "&", "^", "|"};
inline constexpr std::string_view kCompareSymbols[] = {"==", "!=", "<",      "<=", ">",
                                                       ">=", "is", "is not", "in", "not in"};

}  // namespace msc::syntax
