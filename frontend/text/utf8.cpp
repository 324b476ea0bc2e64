#include "frontend/text/utf8.h"

#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace msc::text {

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (char byte : text) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080808080808080U) == 0;
}

std::size_t count_code_points(std::string_view text) {
  return text.size() - (is_ascii(text) ? 0 : static_cast<std::size_t>(std::ranges::count_if(text, is_continuation)));
}

std::size_t byte_offset(std::string_view text, std::size_t index) {
  for (std::size_t position = 0; position < text.size(); ++position) {
    if (!is_continuation(text[position]) && index-- == 0) return position;
  }
  return text.size();
}

char32_t next_code_point(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  if (lead < 0x80) return lead;
  char32_t code_point = lead & (0x7FU >> std::countl_one(lead));
  while (position < text.size() && is_continuation(text[position])) {
    code_point = code_point << 6 | (static_cast<unsigned char>(text[position++]) & 0x3FU);
  }
  return code_point;
}

char32_t previous_code_point(std::string_view text, std::size_t& position) {
  --position;
  while (position > 0 && is_continuation(text[position])) --position;
  std::size_t start = position;
  return next_code_point(text, start);
}

void append_code_point(std::string& text, char32_t code_point) {
  utf8proc_uint8_t bytes[4];
  text.append(bytes, bytes + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return std::nullopt;
  for (std::size_t position = 0; position < bytes.size();) {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data() + position),
                                       static_cast<utf8proc_ssize_t>(bytes.size() - position), &code_point);
    if (size < 0) return position;
    position += static_cast<std::size_t>(size);
  }
  return std::nullopt;
}

}  // namespace msc::text
