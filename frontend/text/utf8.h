// Python strings are stored as UTF-8 and indexed by code point. These helpers convert between the two views.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace msc::text {

inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

bool is_ascii(std::string_view text);
std::size_t count_code_points(std::string_view text);

// The byte at which code point `index` starts, or the size of `text` when it has no more.
std::size_t byte_offset(std::string_view text, std::size_t index);

// Reads the code point at byte `position` and steps past it.
char32_t next_code_point(std::string_view text, std::size_t& position);

// Steps back over the code point that ends at byte `position` and returns it.
char32_t previous_code_point(std::string_view text, std::size_t& position);

void append_code_point(std::string& text, char32_t code_point);

// The byte at which `bytes` stops being well-formed UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view bytes);

}  // namespace msc::text
