#include "frontend/syntax/unicode.h"

#include <algorithm>
#include <bit>
#include <span>

namespace msc::syntax {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

constexpr Range kNotInNames[] = {
    {0x80, 0xA9},     {0xAB, 0xB4},     {0xB6, 0xB6},     {0xB8, 0xB9},     {0xBB, 0xBF},      {0xD7, 0xD7},
    {0xF7, 0xF7},     {0x2000, 0x203E}, {0x2041, 0x2070}, {0x2074, 0x207E}, {0x2080, 0x208F},  {0x20A0, 0x20CF},
    {0x2190, 0x2BFF}, {0x2E00, 0x3004}, {0x3008, 0x3020}, {0xE000, 0xF8FF}, {0xFE10, 0xFE6F},  {0xFEFF, 0xFF0F},
    {0xFF1A, 0xFF20}, {0xFF3B, 0xFF3E}, {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}};
constexpr Range kCombining[] = {{0x300, 0x36F}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}};
constexpr Range kWide[] = {{0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},  {0xFE30, 0xFE6F},
                           {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};

bool contains(std::span<const Range> ranges, char32_t code) {
  return std::any_of(ranges.begin(), ranges.end(), [&](Range r) { return r.first <= code && code <= r.last; });
}

}  // namespace

Character first_character(std::string_view text) {
  constexpr char32_t kLeastOfSize[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const unsigned size = std::countl_one(lead);
  if (size < 2 || size > 4 || size > text.size()) return {lead, 0};
  char32_t code = lead & (0x7F >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return {lead, 0};
    code = code << 6 | (byte & 0x3F);
  }
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfSize[size] || code > 0x10FFFF || is_surrogate) return {lead, 0};
  return {code, size};
}

void append_utf8(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr unsigned kLeadBits[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
  for (int k = trailing - 1; k >= 0; --k) text += static_cast<char>(0x80 | (code >> (6 * k) & 0x3F));
}

bool may_be_in_name(char32_t code) { return !contains(kNotInNames, code); }

int display_width(char32_t code) { return contains(kCombining, code) ? 0 : contains(kWide, code) ? 2 : 1; }

}  // namespace msc::syntax
