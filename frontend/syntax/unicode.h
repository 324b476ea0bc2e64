// The little that reading and quoting source needs to know about Unicode.
#pragma once

#include <string>
#include <string_view>

namespace msc::syntax {

struct Character {
  char32_t code;  // The first byte, where the text is not UTF-8.
  unsigned size;  // In bytes; 0 where the text is not UTF-8.
};

Character first_character(std::string_view text);

// For a character outside ASCII.
bool may_be_in_name(char32_t code, bool is_first);

// In NFKC, as Python compares names: the micro sign and the Greek mu are one letter.
std::string normalize_name(std::string_view name);

// The columns that it takes in a terminal.
int display_width(char32_t code);

}  // namespace msc::syntax
