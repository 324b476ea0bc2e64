// Python's format-specification mini-language, which also lays out the fields of %-formatting.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace msc::text {

// A ValueError, with CPython's message.
class FormatError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// [[fill]align][sign][z][#][0][width][grouping][.precision][type]. A zero character means "not given".
struct FormatSpec {
  char32_t fill = 0;
  char align = 0;
  char sign = 0;
  bool no_negative_zero = false;
  bool alternate = false;
  bool zero_pad = false;
  std::size_t width = 0;
  char grouping = 0;
  std::optional<int> precision;
  char type = 0;
};

// `type_name` is the formatted object's, for messages.
FormatSpec parse_format_spec(std::string_view spec, std::string_view type_name);

bool is_float_format(char type);
int integer_base(char type);

std::string format_string(std::string_view text, const FormatSpec& spec);
std::string format_float(double value, const FormatSpec& spec);

// `digits` is the magnitude in `integer_base(spec.type)`, in lowercase.
std::string format_integer(bool negative, std::string digits, const FormatSpec& spec);

}  // namespace msc::text
