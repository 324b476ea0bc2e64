#include "frontend/syntax/unicode.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace msc::syntax {

Character first_character(std::string_view text) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes, std::ssize(text), &code);
  if (size <= 0) return {bytes[0], 0};
  return {static_cast<char32_t>(code), static_cast<unsigned>(size)};
}

bool may_be_in_name(char32_t code, bool is_first) {
  constexpr char32_t kMiddleDot = 0xB7;
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return true;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC: return !is_first;
    default: return code == kMiddleDot && !is_first;
  }
}

std::string normalize_name(std::string_view name) {
  const std::string terminated(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return normal ? reinterpret_cast<const char*>(normal.get()) : terminated;
}

int display_width(char32_t code) { return code < 0x80 ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)); }

}  // namespace msc::syntax
