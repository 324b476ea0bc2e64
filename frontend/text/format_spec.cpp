#include "frontend/text/format_spec.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "frontend/text/numbers.h"
#include "frontend/text/utf8.h"

namespace msc::text {
namespace {

constexpr int kDefaultPrecision = 6;
constexpr int kReprFixedDigits = 16;

bool is_one_of(char c, std::string_view set) { return c != 0 && set.find(c) != std::string_view::npos; }

char take_one_of(std::string_view& rest, std::string_view set) {
  if (rest.empty() || !is_one_of(rest[0], set)) return 0;
  const char c = rest[0];
  rest.remove_prefix(1);
  return c;
}

std::optional<int> take_number(std::string_view& rest) {
  std::optional<int> number;
  while (const char digit = take_one_of(rest, "0123456789")) {
    if (number.value_or(0) >= std::numeric_limits<int>::max() / 10) {
      throw FormatError("Too many decimal digits in format string");
    }
    number = number.value_or(0) * 10 + (digit - '0');
  }
  return number;
}

[[noreturn]] void unknown_type(char type, std::string_view type_name) {
  throw FormatError(fmt::format("Unknown format code '{}' for object of type '{}'", type, type_name));
}

void to_uppercase(std::string& text) {
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
}

char32_t fill_of(const FormatSpec& spec) {
  if (spec.fill != 0) return spec.fill;
  return spec.zero_pad ? '0' : ' ';
}

std::string pad(std::string_view prefix, std::string_view body, char align, const FormatSpec& spec) {
  const std::size_t length = spec.width == 0 ? 0 : prefix.size() + count_code_points(body);
  const std::size_t padding = spec.width - std::min(spec.width, length);
  std::size_t before = padding;
  if (align == '<') before = 0;
  if (align == '^') before = padding / 2;

  std::string out;
  if (align == '=') out += prefix;
  for (std::size_t i = 0; i < before; ++i) append_code_point(out, fill_of(spec));
  if (align != '=') out += prefix;
  out += body;
  for (std::size_t i = before; i < padding; ++i) append_code_point(out, fill_of(spec));
  return out;
}

// Leading zeros, up to `width`, are grouped like the digits.
std::string group_digits(std::string_view digits, char separator, std::size_t group, std::size_t width) {
  std::string out;
  for (std::size_t i = 0; i < digits.size() || out.size() < width; ++i) {
    if (i > 0 && i % group == 0) out += separator;
    out += i < digits.size() ? digits[digits.size() - 1 - i] : '0';
  }
  std::ranges::reverse(out);
  return out;
}

std::string lay_out_number(bool negative, std::string_view radix, std::string digits, std::string_view tail,
                           const FormatSpec& spec) {
  std::string prefix;
  if (negative || is_one_of(spec.sign, "+ ")) prefix += negative ? '-' : spec.sign;
  prefix += radix;
  const char default_align = spec.zero_pad ? '=' : '>';
  const char align = spec.align != 0 ? spec.align : default_align;
  if (spec.grouping != 0 && !digits.empty()) {
    const bool zeros = align == '=' && fill_of(spec) == '0';
    const std::size_t width = zeros ? spec.width - std::min(spec.width, prefix.size() + tail.size()) : 0;
    digits = group_digits(digits, spec.grouping, integer_base(spec.type) == 10 ? 3 : 4, width);
  }
  return pad(prefix, digits.append(tail), align, spec);
}

std::string exponent_notation(const Scientific& number, bool force_point) {
  const bool point = force_point || number.digits.size() > 1;
  return fmt::format("{}{}{}e{:+03d}", number.digits[0], point ? "." : "", number.digits.substr(1), number.exponent);
}

std::string positional_notation(Scientific number) {
  if (number.exponent < 0)
    return "0." + std::string(static_cast<std::size_t>(-number.exponent - 1), '0') + number.digits;
  const auto whole = static_cast<std::size_t>(number.exponent) + 1;
  if (number.digits.size() < whole) number.digits.resize(whole, '0');
  return number.digits.insert(whole, ".");
}

// Type 'g', and no type at all, which differs in that a whole number keeps its ".0".
std::string general_notation(double magnitude, const FormatSpec& spec) {
  const bool untyped = spec.type == 0;
  const bool shortest = untyped && !spec.precision;
  const int precision = std::max(spec.precision.value_or(kDefaultPrecision), 1);
  Scientific number = shortest ? shortest_digits(magnitude) : rounded_digits(magnitude, precision);
  if (!spec.alternate) number.digits.resize(std::max<std::size_t>(number.digits.find_last_not_of('0') + 1, 1));

  const int limit = shortest ? kReprFixedDigits : precision - static_cast<int>(untyped);
  if (number.exponent < -4 || number.exponent >= limit) return exponent_notation(number, spec.alternate);
  std::string text = positional_notation(std::move(number));
  if (text.ends_with('.') && untyped) text += '0';
  if (text.ends_with('.') && !spec.alternate) text.pop_back();
  return text;
}

std::string magnitude_text(double magnitude, const FormatSpec& spec) {
  if (std::isnan(magnitude)) return "nan";
  if (std::isinf(magnitude)) return "inf";
  const int precision = spec.precision.value_or(kDefaultPrecision);
  if (is_one_of(spec.type, "fF%"))
    return fixed_point(magnitude, precision) + (precision == 0 && spec.alternate ? "." : "");
  if (is_one_of(spec.type, "eE")) return exponent_notation(rounded_digits(magnitude, precision + 1), spec.alternate);
  return general_notation(magnitude, spec);
}

}  // namespace

FormatSpec parse_format_spec(std::string_view spec, std::string_view type_name) {
  FormatSpec result;
  if (spec.empty()) return result;
  std::string_view rest = spec;
  std::size_t after_fill = 0;
  const char32_t first = next_code_point(spec, after_fill);
  if (after_fill < spec.size() && is_one_of(spec[after_fill], "<>=^")) {
    result.fill = first;
    rest.remove_prefix(after_fill);
  }
  result.align = take_one_of(rest, "<>=^");
  result.sign = take_one_of(rest, "+- ");
  result.no_negative_zero = take_one_of(rest, "z") != 0;
  result.alternate = take_one_of(rest, "#") != 0;
  result.zero_pad = take_one_of(rest, "0") != 0;
  result.width = static_cast<std::size_t>(take_number(rest).value_or(0));
  result.grouping = take_one_of(rest, ",_");
  if (take_one_of(rest, ".") != 0) {
    result.precision = take_number(rest);
    if (!result.precision) throw FormatError("Format specifier missing precision");
  }
  if (rest.size() > 1) {
    throw FormatError(fmt::format("Invalid format specifier '{}' for object of type '{}'", spec, type_name));
  }
  if (!rest.empty()) result.type = rest[0];
  if (result.grouping != 0 && result.type != 0 &&
      !is_one_of(result.type, result.grouping == '_' ? "deEfFgG%boxX" : "deEfFgG%")) {
    throw FormatError(fmt::format("Cannot specify '{}' with '{}'.", result.grouping, result.type));
  }
  return result;
}

bool is_float_format(char type) { return is_one_of(type, "eEfFgG%"); }

int integer_base(char type) {
  switch (type) {
    case 'b': return 2;
    case 'o': return 8;
    case 'x':
    case 'X': return 16;
    default: return 10;
  }
}

std::string format_string(std::string_view text, const FormatSpec& spec) {
  if (spec.type != 0 && spec.type != 's') unknown_type(spec.type, "str");
  if (spec.grouping != 0) throw FormatError(fmt::format("Cannot specify '{}' with 's'.", spec.grouping));
  if (spec.sign != 0) throw FormatError("Sign not allowed in string format specifier");
  if (spec.no_negative_zero) throw FormatError("Negative zero coercion (z) not allowed in string format specifier");
  if (spec.alternate) throw FormatError("Alternate form (#) not allowed in string format specifier");
  if (spec.align == '=') throw FormatError("'=' alignment not allowed in string format specifier");
  if (spec.precision) text = text.substr(0, byte_offset(text, static_cast<std::size_t>(*spec.precision)));
  return pad("", text, spec.align != 0 ? spec.align : '<', spec);
}

std::string format_float(double value, const FormatSpec& spec) {
  if (spec.type != 0 && spec.type != 'n' && !is_float_format(spec.type)) unknown_type(spec.type, "float");
  std::string text = magnitude_text(std::abs(spec.type == '%' ? value * 100 : value), spec);
  const bool shows_zero = text.find_first_not_of("0.") == text.find('e');
  const bool negative = std::signbit(value) && !std::isnan(value) && !(spec.no_negative_zero && shows_zero);
  if (is_one_of(spec.type, "EFG")) to_uppercase(text);
  if (spec.type == '%') text += '%';
  const std::size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
  return lay_out_number(negative, "", text.substr(0, whole), std::string_view(text).substr(whole), spec);
}

std::string format_integer(bool negative, std::string digits, const FormatSpec& spec) {
  if (spec.type != 0 && !is_one_of(spec.type, "bdnoxX")) unknown_type(spec.type, "int");
  if (spec.precision) throw FormatError("Precision not allowed in integer format specifier");
  if (spec.no_negative_zero) throw FormatError("Negative zero coercion (z) not allowed in integer format specifier");
  if (spec.type == 'X') to_uppercase(digits);
  const bool prefixed = spec.alternate && integer_base(spec.type) != 10;
  return lay_out_number(negative, prefixed ? std::string{'0', spec.type} : "", std::move(digits), "", spec);
}

}  // namespace msc::text
