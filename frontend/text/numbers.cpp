#include "frontend/text/numbers.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "frontend/text/format_spec.h"

namespace msc::text {
namespace {

constexpr int kMostIntegerDigits = 309;
constexpr int kMostDecimals = 1074;

Scientific split_scientific(std::string_view text) {
  const std::size_t mark = text.find('e');
  Scientific result{std::string(text.substr(0, mark)), std::stoi(std::string(text.substr(mark + 1)))};
  std::erase(result.digits, '.');
  return result;
}

std::string trimmed_lowercase(std::string_view text) {
  constexpr std::string_view kSpace = " \t\n\v\f\r";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  std::string result(text.substr(0, text.find_last_not_of(kSpace) + 1));
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

bool take_sign(std::string& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.erase(0, 1);
  return negative;
}

bool is_digit_of(char c, int base) {
  if (c >= '0' && c <= '9') return c - '0' < base;
  return c >= 'a' && c - 'a' + 10 < base;
}

// Fails unless each underscore stands between two digits.
bool remove_underscores(std::string& text, int base) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '_' && (i == 0 || !is_digit_of(text[i - 1], base) || !is_digit_of(text[i + 1], base))) return false;
  }
  std::erase(text, '_');
  return true;
}

int prefixed_base(std::string_view text) {
  if (text.starts_with("0x")) return 16;
  if (text.starts_with("0o")) return 8;
  return text.starts_with("0b") ? 2 : 0;
}

}  // namespace

Scientific shortest_digits(double value) {
  char buffer[32];
  return split_scientific(
      {buffer, std::to_chars(buffer, std::end(buffer), std::abs(value), std::chars_format::scientific).ptr});
}

Scientific rounded_digits(double value, int count) {
  std::string buffer(static_cast<std::size_t>(count) + 16, '\0');
  char* start = buffer.data();
  return split_scientific(
      {start,
       std::to_chars(start, start + buffer.size(), std::abs(value), std::chars_format::scientific, count - 1).ptr});
}

std::string fixed_point(double value, int decimals) {
  std::string text(static_cast<std::size_t>(decimals) + kMostIntegerDigits + 2, '\0');
  const char* end =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, decimals).ptr;
  text.resize(static_cast<std::size_t>(end - text.data()));
  return text;
}

std::string float_repr(double value) { return format_float(value, FormatSpec{}); }

std::optional<double> parse_float(std::string_view text) {
  std::string number = trimmed_lowercase(text);
  const double sign = take_sign(number) ? -1 : 1;
  if (number == "inf" || number == "infinity") return sign * HUGE_VAL;
  if (number == "nan") return std::copysign(std::nan(""), sign);
  if (!remove_underscores(number, 10) || number.find_first_not_of("0123456789.e+-") != std::string::npos) return {};
  if (number.empty() || number[0] == '+' || number[0] == '-') return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (end != number.data() + number.size()) return std::nullopt;
  return sign * value;
}

double round_decimal(double value, long places) {
  if (!std::isfinite(value) || places >= kMostDecimals) return value;
  if (places >= 0) return std::strtod(fixed_point(value, static_cast<int>(places)).c_str(), nullptr);

  const std::string whole = fixed_point(std::trunc(std::abs(value)), 0);
  const long kept = static_cast<long>(whole.size()) + places;
  if (kept < 0) return std::copysign(0.0, value);
  if (kept == 0) {
    const std::string power = "e" + std::to_string(-places);
    const bool up = std::abs(value) > std::strtod(("0.5" + power).c_str(), nullptr);
    return std::copysign(up ? std::strtod(("1" + power).c_str(), nullptr) : 0.0, value);
  }
  const auto [digits, exponent] = rounded_digits(value, static_cast<int>(kept));
  return std::copysign(std::strtod(("0." + digits + "e" + std::to_string(exponent + 1)).c_str(), nullptr), value);
}

std::optional<IntegerLiteral> parse_integer(std::string_view text, int base) {
  IntegerLiteral literal{.base = base, .digits = trimmed_lowercase(text)};
  std::string& digits = literal.digits;
  literal.negative = take_sign(digits);
  const int prefixed = prefixed_base(digits);
  if (prefixed != 0 && (base == 0 || base == prefixed)) {
    literal.base = prefixed;
    digits.erase(0, digits[2] == '_' ? 3 : 2);
  } else if (base == 0) {
    literal.base = 10;
    if (digits.starts_with('0') && digits.find_first_not_of("0_") != std::string::npos) return std::nullopt;
  }
  if (!remove_underscores(digits, literal.base) || digits.empty()) return std::nullopt;
  if (!std::ranges::all_of(digits, [&](char c) { return is_digit_of(c, literal.base); })) return std::nullopt;
  return literal;
}

}  // namespace msc::text
