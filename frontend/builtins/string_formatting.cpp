// __format__ of the built-in types, str.format and the % operator.
#include "frontend/builtins/numbers.h"
#include "frontend/builtins/strings.h"
#include "frontend/text/quote.h"

namespace msc::builtins {
namespace {

using std::string_view;
using text::FormatSpec;

constexpr std::int64_t kLargestCount = 999'999'999;

std::string converted(const Value& value, char conversion) {
  if (conversion == 's') return str(value);
  return conversion == 'r' ? repr(value) : text::escape_non_ascii(repr(value));
}

std::string character_of(const Value& code) { return text_of(call(import_from("builtins", "chr"), {code})); }

std::string format_builtin(const Value& value, const FormatSpec& spec) {
  if (is_str(value)) return text::format_string(text_of(value), spec);
  if (is_real(value) || text::is_float_format(spec.type)) return text::format_float(double_of(value), spec);
  if (spec.type != 'c') return format_int(value, spec);
  return text::format_string(character_of(value),
                             {.fill = spec.fill, .align = spec.align ? spec.align : '>', .width = spec.width});
}

Value format_method(const Args& args) {
  args.expect("__format__", 2, 2);
  if (text_of(args[1]).empty()) return make_str(str(args[0]));
  try {
    return make_str(format_builtin(args[0], text::parse_format_spec(text_of(args[1]), type_name(args[0]))));
  } catch (const text::FormatError& error) {
    raise_message("ValueError", error.what());
  }
}

string_view take_until(string_view& rest, string_view stops) {
  const string_view taken = rest.substr(0, rest.find_first_of(stops));
  rest.remove_prefix(taken.size());
  return taken;
}

bool take(string_view& rest, char wanted) {
  if (!rest.starts_with(wanted)) return false;
  rest.remove_prefix(1);
  return true;
}

std::optional<std::int64_t> as_number(string_view text) {
  constexpr std::size_t kMostDigits = 9;
  if (text.empty() || text.find_first_not_of("0123456789") != string_view::npos) return std::nullopt;
  if (text.size() > kMostDigits) raise("ValueError", "Too many decimal digits in format string");
  return std::stol(std::string(text));
}

// Fills the {fields} of str.format.
class BraceFormatter {
 public:
  BraceFormatter(const Args& positional, Value named) : positional_(positional), named_(std::move(named)) {}

  std::string expand(string_view rest, int depth = 0) {
    if (depth > 2) raise("ValueError", "Max string recursion exceeded");
    std::string result;
    for (result += take_until(rest, "{}"); !rest.empty(); result += take_until(rest, "{}")) {
      const char brace = rest[0];
      rest.remove_prefix(1);
      if (take(rest, brace)) {
        result += brace;
      } else if (brace == '}' || rest.empty()) {
        raise("ValueError", "Single '{}' encountered in format string", brace);
      } else {
        result += field(take_field(rest), depth);
      }
    }
    return result;
  }

 private:
  static string_view take_field(string_view& rest) {
    int open = 1;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      open += static_cast<int>(rest[i] == '{') - static_cast<int>(rest[i] == '}');
      if (open == 0) return std::exchange(rest, rest.substr(i + 1)).substr(0, i);
    }
    raise("ValueError", "expected '}}' before end of string");
  }

  Value argument(string_view name) {
    const auto number = as_number(name);
    if (!name.empty() && !number) return get_item(named_, make_text(name));
    if (number ? next_ > 0 : is_manual_) {
      raise("ValueError", "cannot switch from {}",
            number ? "automatic field numbering to manual field specification"
                   : "manual field specification to automatic field numbering");
    }
    is_manual_ = number.has_value();
    const std::size_t index = number ? static_cast<std::size_t>(*number) : next_++;
    if (index >= positional_.size())
      raise("IndexError", "Replacement index {} out of range for positional args tuple", index);
    return positional_[index];
  }

  std::string field(string_view rest, int depth) {
    Value value = argument(take_until(rest, ".[!:"));
    while (rest.starts_with('.') || rest.starts_with('[')) {
      if (take(rest, '.')) {
        value = get_attribute(value, intern(take_until(rest, ".[!:")));
      } else {
        const string_view key = take_until(rest, "]").substr(1);
        if (!take(rest, ']')) raise("ValueError", "Missing ']' in format string");
        const auto number = as_number(key);
        value = get_item(value, number ? Value::integer(*number) : make_text(key));
      }
    }
    if (take(rest, '!')) {
      const string_view conversion = take_until(rest, ":");
      if (conversion != "r" && conversion != "s" && conversion != "a")
        raise("ValueError", "Unknown conversion specifier {}", conversion);
      value = make_str(converted(value, conversion[0]));
    }
    if (!take(rest, ':') && !rest.empty())
      raise("ValueError", "Only '.' or '[' may follow ']' in format field specifier");
    return format(value, expand(rest, depth + 1));
  }

  Args positional_;
  Value named_;
  std::size_t next_ = 0;
  bool is_manual_ = false;
};

Value str_format(const Args& args) {
  if (args.size() == 0) reject_self(types.str, "format", args);
  const auto named = make<Dict>();
  for (std::size_t i = 0; i < args.keywords.size(); ++i) named->set(args.keywords[i], args.values[args.size() + i]);
  return make_str(BraceFormatter(args.rest(), named).expand(text_of(args[0])));
}

// Fills the directives of `text % operand`.
class PercentFormatter {
 public:
  PercentFormatter(string_view text, const Value& operand)
      : text_(text),
        rest_(text),
        operand_(operand),
        values_(operand.is(Kind::Tuple) ? operand.as<Tuple>()->items() : std::vector{operand}) {}

  std::string expand() {
    std::string result;
    for (result += take_until(rest_, "%"); take(rest_, '%'); result += take_until(rest_, "%")) {
      result += take(rest_, '%') ? "%" : directive();
    }
    if (next_ < values_.size() && !is_mapping())
      raise("TypeError", "not all arguments converted during string formatting");
    return result;
  }

 private:
  bool is_mapping() const {
    return !operand_.is(Kind::Tuple) && !is_str(operand_) && class_of(operand_)->lookup_cell("__getitem__"_name);
  }

  const Value& next_value() {
    if (next_ == values_.size()) raise("TypeError", "not enough arguments for format string");
    return values_[next_++];
  }

  string_view take_any(string_view set) {
    const string_view taken = rest_.substr(0, rest_.find_first_not_of(set));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::int64_t take_count() {
    if (take(rest_, '*')) return std::clamp<std::int64_t>(to_int(next_value()), -kLargestCount, kLargestCount);
    return as_number(take_any("0123456789")).value_or(0);
  }

  std::string directive() {
    Value value;
    if (take(rest_, '(')) {
      if (!is_mapping()) raise("TypeError", "format requires a mapping");
      value = get_item(operand_, make_text(take_until(rest_, ")")));
      take(rest_, ')');
    }
    const string_view flags = take_any("-+ #0");
    const auto has = [&](char flag) { return flags.find(flag) != string_view::npos; };
    const std::int64_t width = take_count();
    FormatSpec spec{.alternate = has('#'), .width = static_cast<std::size_t>(std::abs(width))};
    if (has('-') || width < 0) spec.align = '<';
    if (has('+') || has(' ')) spec.sign = has('+') ? '+' : ' ';
    spec.zero_pad = has('0') && spec.align == 0;
    if (take(rest_, '.')) spec.precision = static_cast<int>(std::max<std::int64_t>(take_count(), 0));
    take_any("hlL");
    if (rest_.empty()) raise("ValueError", "incomplete format");
    spec.type = rest_[0];
    rest_.remove_prefix(1);
    return field(value.is_bound() ? value : next_value(), spec);
  }

  std::string field(const Value& value, FormatSpec spec) const {
    const auto is_one_of = [&](string_view types) { return types.find(spec.type) != string_view::npos; };
    if (is_one_of("srac")) {
      const std::string text = spec.type == 'c' && !is_str(value)
                                   ? character_of(value)
                                   : converted(value, spec.type == 'c' ? 's' : spec.type);
      return text::format_string(
          text, {.align = spec.align ? spec.align : '>', .width = spec.width, .precision = spec.precision});
    }
    if (is_one_of("eEfFgG")) return text::format_float(double_of(float_of(value)), spec);
    if (!is_one_of("diuoxX")) {
      raise("ValueError", "unsupported format character '{}' ({:#x}) at index {}", spec.type,
            static_cast<unsigned char>(spec.type), text_.size() - rest_.size() - 1);
    }
    const bool decimal = is_one_of("diu");
    if (!class_of(value)->lookup_cell(decimal ? "__int__"_name : "__index__"_name)) {
      raise("TypeError", "%{} format: {} is required, not {}", spec.type, decimal ? "a real number" : "an integer",
            type_name(value));
    }
    if (decimal) spec.type = 'd';
    const BigInt number = big_of(call(types.integer, {value}));
    std::string digits = number.digits(text::integer_base(spec.type));
    const auto least = static_cast<std::size_t>(std::exchange(spec.precision, std::nullopt).value_or(0));
    return text::format_integer(number.sign() < 0, digits.insert(0, least - std::min(least, digits.size()), '0'), spec);
  }

  string_view text_;
  string_view rest_;
  Value operand_;
  std::vector<Value> values_;
  std::size_t next_ = 0;
};

}  // namespace

std::string format_int(const Value& integer, const FormatSpec& spec) {
  if (integer.is_int() && integer.as_int() >= 0 && text::integer_base(spec.type) == 10) {
    return text::format_integer(false, std::to_string(integer.as_int()), spec);
  }
  const BigInt value = big_of(integer);
  return text::format_integer(value.sign() < 0, value.digits(text::integer_base(spec.type)), spec);
}

void install_string_formatting() {
  for (Class* cls : {types.integer, types.real, types.str}) cls->method("__format__", format_method);
  types.str->method("format", deferrable("format", str_format));
  types.str->method("format_map", deferrable("format_map", [](const Args& args) {
                      args.expect("format_map", 2, 2);
                      return make_str(BraceFormatter({}, args[1]).expand(text_of(args[0])));
                    }));
  types.str->method("__mod__", deferrable("__mod__", [](const Args& args) {
                      args.expect("__mod__", 2, 2);
                      return make_str(PercentFormatter(text_of(args[0]), args[1]).expand());
                    }));
}

}  // namespace msc::builtins
