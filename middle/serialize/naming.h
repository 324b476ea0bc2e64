// How the text, dot and JSON forms name values and spell elements. Private to this layer.
#pragma once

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

inline bool is_literal(const ValueInfo& value) {
  return value.kind == ValueInfo::Kind::Constant || value.kind == ValueInfo::Kind::Undef;
}

// The shortest text that reads back as the element: "true", "-3", "1.0", "nan".
std::string element_text(const Tensor& tensor, std::int64_t index);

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
