#include "frontend/text/quote.h"

#include <fmt/core.h>

#include "frontend/text/unicode.h"
#include "frontend/text/utf8.h"

namespace msc::text {
namespace {

char choose_quote(std::string_view text) {
  return text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos ? '"' : '\'';
}

std::string numeric_escape(char32_t c) {
  const auto code = static_cast<unsigned>(c);
  if (code <= 0xFF) return fmt::format("\\x{:02x}", code);
  return code <= 0xFFFF ? fmt::format("\\u{:04x}", code) : fmt::format("\\U{:08x}", code);
}

void append_escaped(std::string& out, char32_t c, char mark, bool printable) {
  switch (c) {
    case '\n': out += "\\n"; return;
    case '\r': out += "\\r"; return;
    case '\t': out += "\\t"; return;
    default: break;
  }
  if (c == '\\' || c == static_cast<char32_t>(mark)) out += '\\';
  if (printable) {
    append_code_point(out, c);
  } else {
    out += numeric_escape(c);
  }
}

}  // namespace

std::string quote(std::string_view text) {
  const char mark = choose_quote(text);
  std::string out(1, mark);
  for (std::size_t position = 0; position < text.size();) {
    const char32_t c = next_code_point(text, position);
    append_escaped(out, c, mark, is_printable(c));
  }
  return out + mark;
}

std::string quote_bytes(std::string_view bytes) {
  const char mark = choose_quote(bytes);
  std::string out{'b', mark};
  for (unsigned char byte : bytes) append_escaped(out, byte, mark, byte >= ' ' && byte < 0x7F);
  return out + mark;
}

std::string escape_non_ascii(std::string_view text) {
  std::string out;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t c = next_code_point(text, position);
    out += c < 0x80 ? std::string(1, static_cast<char>(c)) : numeric_escape(c);
  }
  return out;
}

}  // namespace msc::text
