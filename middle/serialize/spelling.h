// How the text, dot and JSON forms number values, and spell elements and strings. scanner.h reads them back.
#pragma once

#include <cctype>
#include <string>
#include <unordered_map>

#include "middle/ir/ir.h"

namespace msc::ir {

// Numbers values in the order in which they are asked for, so that output does not depend on the arenas.
class Numbering {
 public:
  std::size_t operator()(ValueId value) { return numbers_.try_emplace(value, numbers_.size()).first->second; }
  bool has(ValueId value) const { return numbers_.contains(value); }

 private:
  std::unordered_map<ValueId, std::size_t> numbers_;
};

// The shortest text that reads back as the element's value: "true", "-3", "1.0", "nan".
std::string element_text(const Tensor& tensor, std::int64_t index);

// The same for a real element, to the bit: a NaN with a sign or a payload is kOddNan and then its bits, in hexadecimal.
inline constexpr std::string_view kOddNan = "nan_";
std::string exact_element_text(const Tensor& tensor, std::int64_t index);

// Every element exactly, between commas, with `quote` around those that are not finite. A complex one is its two parts.
std::string elements_text(const Tensor& tensor, std::string_view quote = "");

// The characters of a name or a number that needs no quotes.
inline bool is_in_words(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
         std::string_view("_.'+-").find(c) != std::string_view::npos;
}

// In double quotes, with JSON's escapes.
std::string quoted_text(std::string_view text);

template <class Items, class Spell>
std::string joined(const Items& items, Spell spell, std::string_view separator = ", ") {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += std::exchange(before, separator);
    text += spell(item);
  }
  return text;
}

}  // namespace msc::ir
