// Character classes and case mappings, as Python's str methods and its lexical rules define them.
#pragma once

#include <string>
#include <string_view>

namespace msc::text {

bool is_space(char32_t c);
bool is_line_break(char32_t c);
bool is_alpha(char32_t c);
bool is_decimal(char32_t c);
bool is_digit(char32_t c);
bool is_numeric(char32_t c);
bool is_lower(char32_t c);
bool is_upper(char32_t c);
bool is_printable(char32_t c);

void append_lower(std::string& text, char32_t c);
void append_upper(std::string& text, char32_t c);
void append_title(std::string& text, char32_t c);
void append_folded(std::string& text, char32_t c);

// The start of bytes that may not be UTF-8. If it is not, `code` is the first byte and `size` is 0.
struct Character {
  char32_t code;
  unsigned size;  // In bytes.
};
Character first_character(std::string_view text);

bool may_be_in_name(char32_t c, bool is_first);  // For a character outside ASCII.
int display_width(char32_t c);                   // The columns that it takes in a terminal.

// In NFKC, as Python compares names: the micro sign and the Greek mu are one letter.
std::string normalize_name(std::string_view name);

}  // namespace msc::text
