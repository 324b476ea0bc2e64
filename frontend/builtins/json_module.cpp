// `_json`: reads Python's dialect of JSON, whose NaN, Infinity and unbounded ints strict parsers refuse.
#include <charconv>
#include <cmath>

#include "frontend/builtins/strings.h"
#include "frontend/objects/evaluator.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\bfnrt/";
constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t/";
constexpr char32_t kHighSurrogates = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
constexpr char32_t kSurrogateCount = 0x400;
constexpr char32_t kPlane = 0x10000;

class Parser {
 public:
  // The text, what to apply to each object or None, what to apply to each float's text, and the class of errors.
  explicit Parser(const Args& args) : args_(args), text_(text_of(args[0])) {}

  Value document() {
    Value result = value();
    skip_space();
    if (at_ < text_.size()) fail("Extra data", at_);
    return result;
  }

 private:
  [[noreturn]] void fail(std::string message, std::size_t position) const {
    const Value place = count_value(text::count_code_points(text_.substr(0, position)));
    raise(call(args_[3], {make_str(std::move(message)), args_[0], place}).as<Exception>());
  }

  void skip_space() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool take(std::string_view token) {
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  bool take_token(std::string_view token) {
    skip_space();
    return take(token);
  }

  bool take_digits() {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_not_of("0123456789", at_), text_.size());
    return at_ > start;
  }

  Value value() {
    if (take_token("\"")) return string();
    if (take("{")) return nested(&Parser::object);
    if (take("[")) return nested(&Parser::array);
    if (take("null")) return Value::none();
    if (take("true")) return Value::boolean(true);
    if (take("false")) return Value::boolean(false);
    if (take("NaN")) return Value::real(NAN);
    if (take("Infinity")) return Value::real(INFINITY);
    if (take("-Infinity")) return Value::real(-INFINITY);
    return number();
  }

  Value nested(Value (Parser::*read)()) {
    check_native_stack();
    if (++depth_ > interpreter.recursion_limit) raise("RecursionError", "the JSON document is nested too deeply");
    Value result = (this->*read)();
    --depth_;
    return result;
  }

  Value number() {
    const std::size_t start = at_;
    take("-");
    if (!take("0") && !take_digits()) fail("Expecting value", start);
    const std::size_t whole_end = at_;
    std::size_t end = take(".") && take_digits() ? at_ : whole_end;
    at_ = end;
    if (take("e") || take("E")) {
      if (!take("-")) take("+");
      if (take_digits()) end = at_;
    }
    at_ = end;
    return call(end == whole_end ? Value(types.integer) : args_[2], {make_text(text_.substr(start, end - start))});
  }

  char32_t code_unit() {
    const std::string_view digits = text_.substr(at_, 4);
    std::uint32_t unit = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), unit, 16).ptr - digits.data() != 4)
      fail("Invalid \\uXXXX escape", at_ - 1);
    at_ += 4;
    return unit;
  }

  char32_t code_point() {
    const char32_t high = code_unit();
    const std::size_t end = at_;
    if (high - kHighSurrogates < kSurrogateCount && take("\\u")) {
      const char32_t low = code_unit() - kLowSurrogates;
      if (low < kSurrogateCount) return kPlane + (high - kHighSurrogates) * kSurrogateCount + low;
    }
    at_ = end;
    return high;
  }

  Value string() {
    const std::size_t start = at_ - 1;
    std::string result;
    while (!take("\"")) {
      if (at_ == text_.size() || text_.substr(at_) == "\\") fail("Unterminated string starting at", start);
      if (static_cast<unsigned char>(text_[at_]) < ' ') fail("Invalid control character at", at_);
      if (take("\\u")) {
        text::append_code_point(result, code_point());
      } else if (take("\\")) {
        const std::size_t letter = kEscapeLetters.find(text_[at_++]);
        if (letter == std::string_view::npos) fail("Invalid \\escape", at_ - 2);
        result += kEscaped[letter];
      } else {
        result += text_[at_++];
      }
    }
    return make_str(std::move(result));
  }

  // Whether another item follows the one that was just read.
  bool goes_on(std::string_view closer) {
    if (take_token(closer)) return false;
    if (!take(",")) fail("Expecting ',' delimiter", at_);
    return true;
  }

  Value array() {
    std::vector<Value> items;
    for (bool more = !take_token("]"); more; more = goes_on("]")) items.push_back(value());
    return make_list(std::move(items));
  }

  Value object() {
    const auto members = make<Dict>();
    std::vector<Value> pairs;  // A hook gets these, with any key that is repeated.
    for (bool more = !take_token("}"); more; more = goes_on("}")) {
      if (!take_token("\"")) fail("Expecting property name enclosed in double quotes", at_);
      Value key = string();
      if (!take_token(":")) fail("Expecting ':' delimiter", at_);
      if (is_given(args_[1])) {
        pairs.push_back(make_tuple({std::move(key), value()}));
      } else {
        members->set(std::move(key), value());
      }
    }
    return is_given(args_[1]) ? call(args_[1], {make_list(std::move(pairs))}) : members;
  }

  const Args& args_;
  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

Value quote(const Args& args) {
  const std::string& source = text_of(args[0]);
  const char32_t last_plain = is_true(args[1]) ? U'~' : U'\U0010FFFF';
  std::string result = "\"";
  const auto append_unit = [&](char32_t unit) { result += fmt::format("\\u{:04x}", static_cast<unsigned>(unit)); };
  for (std::size_t at = 0; at < source.size();) {
    const std::size_t letter = source[at] == '/' ? std::string_view::npos : kEscaped.find(source[at]);
    const char32_t character = text::next_code_point(source, at);
    if (letter != std::string_view::npos) {
      result += {'\\', kEscapeLetters[letter]};
    } else if (character >= ' ' && character <= last_plain) {
      text::append_code_point(result, character);
    } else if (character < kPlane) {
      append_unit(character);
    } else {
      append_unit(kHighSurrogates + (character - kPlane) / kSurrogateCount);
      append_unit(kLowSurrogates + (character - kPlane) % kSurrogateCount);
    }
  }
  return make_str(result + '"');
}

}  // namespace

void fill_json(Module& module) {
  define(module, "parse", 4, 4, [](const Args& args) { return Parser(args).document(); });
  define(module, "quote", 2, 2, quote);
}

}  // namespace msc::builtins
