// The little that reading and quoting source needs to know about Unicode.
#pragma once

#include <string>
#include <string_view>

namespace msc::syntax {

struct Character {
  char32_t code;
  unsigned size;  // In bytes; 0 where the text is not UTF-8.
};

Character first_character(std::string_view text);
void append_utf8(std::string& text, char32_t code);

// For a character outside ASCII: false for spaces, punctuation and symbols.
bool may_be_in_name(char32_t code);

// The columns that it takes in a terminal.
int display_width(char32_t code);

}  // namespace msc::syntax
