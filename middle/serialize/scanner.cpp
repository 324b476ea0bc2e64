#include "middle/serialize/scanner.h"

#include <algorithm>
#include <charconv>

#include "middle/ops/fail.h"
#include "middle/serialize/spelling.h"

namespace msc::ir {
namespace {

constexpr int kDeepestStack = 256;  // Passes recurse over stack types too.

template <class Number, class... Base>
bool read_number(std::string_view word, Number& number, Base... base) {
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number, base...);
  return error == std::errc() && end == word.end();
}

// Null unless the word spells a value of that dtype.
Tensor read_element(std::string_view word, DType dtype) {
  if (dtype == DType::Bool) return word == "true" || word == "false" ? Tensor::of_int(dtype, word == "true") : Tensor();
  if (is_integer(dtype)) {
    std::uint64_t bits = 0;
    if (!read_number(word.substr(word.starts_with('-') ? 1 : 0), bits)) return {};
    const Tensor element = Tensor::of_int(dtype, static_cast<std::int64_t>(word.starts_with('-') ? 0 - bits : bits));
    return element_text(element, 0) == word ? element : Tensor();
  }
  if (std::uint64_t bits = 0; word.starts_with(kOddNan) && read_number(word.substr(kOddNan.size()), bits, 16)) {
    Tensor element = Tensor::uninitialized(dtype, {});
    std::copy_n(reinterpret_cast<const std::byte*>(&bits), size_of(dtype), element.mutable_data());
    return exact_element_text(element, 0) == word ? element : Tensor();
  }
  double number = 0;
  return read_number(word, number) ? Tensor::of_float(dtype, number) : Tensor();
}

}  // namespace

std::string_view Scanner::take(std::size_t size) {
  last_ = rest_.substr(0, size);
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r", size), rest_.size()));
  if (at("#")) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
  return last_;
}

std::string_view Scanner::next_word() const { return {rest_.begin(), std::ranges::find_if_not(rest_, is_in_words)}; }

bool Scanner::accept(std::string_view mark) {
  const bool is_next = std::isalpha(mark[0]) != 0 ? next_word() == mark : at(mark);
  if (is_next) take(mark.size());
  return is_next;
}

void Scanner::expect(std::string_view mark) {
  if (!accept(mark)) expected(fmt::format("'{}'", mark));
}

void Scanner::end_line() {
  if (!at_line_end()) expected("the end of the line");
  for (; at("\n"); ++line_) {
    line_start_ = rest_.data() + 1;
    take(1);
  }
}

std::string_view Scanner::word(std::string_view what) {
  if (next_word().empty()) expected(what);
  return take(next_word().size());
}

std::string Scanner::quoted() {
  std::string text;
  for (rest_.remove_prefix(1); !accept("\"");) {
    std::size_t size = at("\\u") ? 6 : at("\\") ? 2 : 1;
    const std::string_view piece = rest_.substr(0, size);
    if (at_line_end()) expected("the closing '\"'");
    if (std::uint8_t code = 0; piece.size() == 6 && read_number(piece.substr(2), code, 16) && code < 0x80)
      text += static_cast<char>(code);
    else if (size == 1 || piece == "\\\\" || piece == "\\\"" || piece == "\\n")
      text += piece == "\\n" ? '\n' : piece.back();
    else
      expected(R"(one of the escapes \\, \", \n and \u0000 to \u007f)");
    rest_.remove_prefix(size);
  }
  return text;
}

std::int64_t Scanner::integer() {
  std::int64_t number = 0;
  if (!read_number(next_word(), number)) expected("a 64-bit integer");
  take(next_word().size());
  return number;
}

const Type* Scanner::type(int depth) {
  if (depth < kDeepestStack && accept("stack")) {
    expect("<");
    const Type* element = type(depth + 1);
    expect(">");
    return Type::stack(element);
  }
  const std::optional<DType> dtype = dtype_named(next_word());
  if (!dtype) expected("a type");
  take(next_word().size());
  Extents shape;
  const auto read_extent = [&] {
    if (at("-")) expected("an extent");
    shape.push_back(accept("?") ? kSymbolic : integer());
  };
  if (accept("[")) list(read_extent, "]");
  return Type::tensor(*dtype, shape);
}

void Scanner::list(FunctionRef<void()> item) {
  do item();
  while (accept(","));
}

void Scanner::list(FunctionRef<void()> item, std::string_view close) {
  if (!at(close)) list(item);
  expect(close);
}

void Scanner::expected(std::string_view what) {
  last_ = next_word().empty() ? rest_.substr(0, 1) : next_word();
  if (at_line_end()) fail("ValueError", "expected {}, but the {} ends", what, at_end() ? "text" : "line");
  fail("ValueError", "expected {}, but found {}", what, quoted_text(last_.substr(0, 80)));
}

Location Scanner::place() const {
  const auto column = static_cast<int>(std::max<std::ptrdiff_t>(last_.data() - line_start_, 0)) + 1;
  return {.line = line_, .column = column, .length = static_cast<int>(last_.size())};
}

Tensor read_tensor(const Type* type, std::size_t word_count, FunctionRef<std::string(std::size_t)> word_at) {
  const DType part = part_dtype(type->dtype);
  const std::size_t parts = part == type->dtype ? 1 : 2;
  if (!type->is_tensor() || word_count % parts != 0 || std::cmp_not_equal(word_count / parts, type->count()))
    fail("ValueError", "this is not the data of a {}", type->text());
  Tensor tensor = Tensor::uninitialized(type->dtype, type->shape);
  for (std::size_t i = 0; i < word_count; ++i) {
    const Tensor element = read_element(word_at(i), part);
    if (!element) fail("ValueError", "'{:.80}' is not a value of {}", word_at(i), name_of(part));
    std::copy_n(element.data(), size_of(part), tensor.mutable_data() + i * size_of(part));
  }
  return tensor;
}

}  // namespace msc::ir
