// Character classes and case mappings, as Python's str methods define them.
#pragma once

#include <cstddef>
#include <string>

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

}  // namespace msc::text
