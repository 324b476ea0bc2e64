// Numbers to and from decimal text, as Python's repr(), float() and int() spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace msc::text {

// A finite magnitude as digits d.ddd times ten to `exponent`.
struct Scientific {
  std::string digits;
  int exponent = 0;
};

Scientific shortest_digits(double value);  // The fewest that read back as `value`.
Scientific rounded_digits(double value, int count);

// `value` with `decimals` places after the point, correctly rounded.
std::string fixed_point(double value, int decimals);

std::string float_repr(double value);
std::optional<double> parse_float(std::string_view text);

// `value` rounded to `places` decimal places, which may be negative, with ties to even.
double round_decimal(double value, long places);

struct IntegerLiteral {
  bool negative = false;
  int base = 10;
  std::string digits;  // Without prefix or underscores.
};

// Reads text as int(text, base) does. Base 0 takes the base from the prefix.
std::optional<IntegerLiteral> parse_integer(std::string_view text, int base);

}  // namespace msc::text
