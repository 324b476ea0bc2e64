#include "frontend/text/unicode.h"

#include <utf8proc.h>

#include <cstdlib>
#include <iterator>
#include <memory>
#include <span>

#include "frontend/text/utf8.h"

namespace msc::text {
namespace {

utf8proc_int32_t code(char32_t c) { return static_cast<utf8proc_int32_t>(c); }
utf8proc_category_t category(char32_t c) { return utf8proc_category(code(c)); }

using Expansion = utf8proc_int32_t[18];

std::span<const utf8proc_int32_t> expand(char32_t c, int options, Expansion& buffer) {
  int boundary = 0;
  const auto size =
      utf8proc_decompose_char(code(c), buffer, std::ssize(buffer), static_cast<utf8proc_option_t>(options), &boundary);
  return {buffer, size < 0 || size > std::ssize(buffer) ? 0 : static_cast<std::size_t>(size)};
}

// A lowercase letter with no capital of its own, such as ß or the ligature fi, takes the capitals of its folding.
void append_capital(std::string& text, char32_t c, bool whole) {
  if (c < 0x80) return text.push_back(static_cast<char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c));
  Expansion buffer;
  const auto folded = expand(c, UTF8PROC_CASEFOLD, buffer);
  if (folded.size() < 2 || !is_lower(c)) {
    append_code_point(text, whole ? utf8proc_toupper(code(c)) : utf8proc_totitle(code(c)));
    return;
  }
  append_code_point(text, utf8proc_toupper(folded[0]));
  for (auto rest : folded.subspan(1)) append_code_point(text, whole ? utf8proc_toupper(rest) : rest);
}

}  // namespace

bool is_line_break(char32_t c) {
  return (c >= '\n' && c <= '\r') || (c >= 0x1C && c <= 0x1E) || c == 0x85 || c == 0x2028 || c == 0x2029;
}

bool is_space(char32_t c) {
  return c == ' ' || c == '\t' || c == 0x1F || is_line_break(c) || (c > 0x7F && category(c) == UTF8PROC_CATEGORY_ZS);
}

bool is_alpha(char32_t c) { return category(c) >= UTF8PROC_CATEGORY_LU && category(c) <= UTF8PROC_CATEGORY_LO; }
bool is_decimal(char32_t c) { return category(c) == UTF8PROC_CATEGORY_ND; }
bool is_numeric(char32_t c) { return category(c) >= UTF8PROC_CATEGORY_ND && category(c) <= UTF8PROC_CATEGORY_NO; }
bool is_lower(char32_t c) { return category(c) == UTF8PROC_CATEGORY_LL; }
bool is_upper(char32_t c) { return category(c) == UTF8PROC_CATEGORY_LU; }

bool is_digit(char32_t c) {
  if (category(c) != UTF8PROC_CATEGORY_NO) return is_decimal(c);
  Expansion buffer;
  const auto plain = expand(c, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, buffer);  // A superscript is a digit; ½ is not.
  return plain.size() == 1 && is_decimal(plain[0]);
}

bool is_printable(char32_t c) {
  return c == ' ' || (category(c) != UTF8PROC_CATEGORY_CN && category(c) < UTF8PROC_CATEGORY_ZS);
}

void append_lower(std::string& text, char32_t c) {
  append_code_point(text, utf8proc_tolower(code(c)));
  if (c == U'İ') text += "\u0307";  // It keeps its dot.
}

void append_upper(std::string& text, char32_t c) { append_capital(text, c, /*whole=*/true); }
void append_title(std::string& text, char32_t c) { append_capital(text, c, /*whole=*/false); }

void append_folded(std::string& text, char32_t c) {
  Expansion buffer;
  for (auto folded : expand(c, UTF8PROC_CASEFOLD, buffer)) append_code_point(text, folded);
}

Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  utf8proc_int32_t c = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &c);
  if (size <= 0) return {bytes[0], 0};
  return {static_cast<char32_t>(c), static_cast<unsigned>(size)};
}

bool may_be_in_name(char32_t c, bool is_first) {
  constexpr char32_t kMiddleDot = 0xB7;
  if (is_alpha(c) || category(c) == UTF8PROC_CATEGORY_NL) return true;
  const bool is_mark = category(c) == UTF8PROC_CATEGORY_MN || category(c) == UTF8PROC_CATEGORY_MC;
  return !is_first && (is_mark || is_decimal(c) || category(c) == UTF8PROC_CATEGORY_PC || c == kMiddleDot);
}

std::string normalize_name(std::string_view name) {
  const std::string terminated(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : terminated;
}

int display_width(char32_t c) { return c < 0x80 ? 1 : utf8proc_charwidth(code(c)); }

}  // namespace msc::text
