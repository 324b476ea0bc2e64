#include "middle/serialize/spelling.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace msc::ir {

std::string element_text(const Tensor& tensor, std::int64_t index) {
  const DType dtype = tensor.dtype();
  if (is_complex(dtype))
    return fmt::format("({}, {})", element_text(tensor.parts(), 2 * index),
                       element_text(tensor.parts(), 2 * index + 1));
  if (dtype == DType::Bool) return tensor.int_at(index) != 0 ? "true" : "false";
  if (dtype == DType::U64) return std::to_string(tensor.data<std::uint64_t>()[index]);
  if (is_integer(dtype)) return std::to_string(tensor.int_at(index));
  const double value = tensor.float_at(index);
  if (std::isnan(value)) return "nan";
  std::string text = fmt::format("{}", value);
  if (dtype != DType::F64) {
    // A reader goes through a double, and for a few floats that rounds the short form to a neighbour.
    const std::string shorter = fmt::format("{}", static_cast<float>(value));
    if (static_cast<float>(std::strtod(shorter.c_str(), nullptr)) == value) text = shorter;
  }
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string exact_element_text(const Tensor& tensor, std::int64_t index) {
  const std::string text = element_text(tensor, index);
  if (text != "nan") return text;
  std::uint64_t bits = 0;
  const std::size_t size = size_of(tensor.dtype());
  std::memcpy(&bits, tensor.data() + index * size, size);
  const bool is_usual = std::memcmp(&bits, Tensor::of_float(tensor.dtype(), NAN).data(), size) == 0;
  return is_usual ? text : fmt::format("{}{:x}", kOddNan, bits);
}

std::string elements_text(const Tensor& tensor, std::string_view quote) {
  const Tensor parts = is_complex(tensor.dtype()) ? tensor.parts() : tensor;
  std::string text;
  for (std::int64_t i = 0; i < parts.count(); ++i) {
    const std::string_view mark = std::isfinite(parts.float_at(i)) ? "" : quote;
    text.append(i > 0 ? ", " : "").append(mark).append(exact_element_text(parts, i)).append(mark);
  }
  return text;
}

std::string quoted_text(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '\n') {
      out += "\\n";
    } else if (static_cast<unsigned char>(c) < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
  }
  return out + '"';
}

}  // namespace msc::ir
