// A Tensor's `repr`, the form without commas that `print` shows in a graph, and the shortest text of a float.
#include <charconv>
#include <cmath>

#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

constexpr std::string_view kDTypeNames[kDTypeCount] = {"Bool",     "Int8",    "Int16",   "Int32",     "Int64",
                                                       "UInt8",    "UInt16",  "UInt32",  "UInt64",    "Float16",
                                                       "BFloat16", "Float32", "Float64", "Complex64", "Complex128"};
constexpr std::int64_t kEdge = 3;  // The items shown at each end of an axis that is cut.

class Printer {
 public:
  Printer(const ir::Tensor& tensor, bool commas) : tensor_(tensor), comma_(commas ? "," : "") {}

  std::string scalar() const { return ir::is_float(tensor_.dtype()) ? fmt::format("{:g}", number(0)) : element(0); }

  // Twice, since integers are as wide as the widest that is shown.
  std::string nested() {
    axis_text(0, 0);
    return axis_text(0, 0);
  }

 private:
  double number(std::int64_t index) const {
    const double value = tensor_.float_at(index);
    return std::isnan(value) ? std::abs(value) : value;
  }

  std::string element(std::int64_t index) const {
    switch (tensor_.dtype()) {
      case DType::Bool: return tensor_.int_at(index) != 0 ? "True" : "False";
      case DType::U64: return std::to_string(static_cast<std::uint64_t>(tensor_.int_at(index)));
      case DType::C64:
      case DType::C128: return fmt::format("{:g}{:+g}j", number(index), tensor_.parts().float_at(2 * index + 1));
      case DType::BF16: return fmt::format("{:g}", number(index));
      case DType::F16: return fmt::format("{:>11.4e}", number(index));
      case DType::F32:
      case DType::F64: return fmt::format("{:>15.8e}", number(index));
      default: return std::to_string(tensor_.int_at(index));
    }
  }

  std::string padded(std::int64_t index) {
    std::string text = element(index);
    if (ir::is_float(ir::part_dtype(tensor_.dtype()))) return text;
    width_ = std::max(width_, tensor_.dtype() == DType::Bool ? std::size_t{5} : text.size());
    return std::string(width_ - text.size(), ' ') + text;
  }

  // `prefix` is the flat position of this item among the axes before `axis`.
  std::string axis_text(std::size_t axis, std::int64_t prefix) {
    const std::int64_t extent = tensor_.shape()[axis];
    const bool is_vector = tensor_.rank() == 1;
    const bool is_row = axis + 1 == tensor_.rank();
    const bool is_cut = extent > (is_vector ? 1000 : 2 * kEdge);
    const std::int64_t per_line = ir::is_integer(tensor_.dtype()) ? 24 : 12;
    const std::string gap = is_row ? " " : "\n" + std::string(axis + 1, ' ');
    std::string text = "[";
    for (std::int64_t i = 0; i < extent; ++i) {
      if (is_cut && i == kEdge) {
        text += (is_row ? "" : comma_) + gap + "..." + gap;
        i = extent - kEdge;
      } else if (i > 0) {
        text += comma_ + gap + (is_vector && !is_cut && i % per_line == 0 ? "\n " : "");
      }
      text += is_row ? padded(prefix * extent + i) : axis_text(axis + 1, prefix * extent + i);
    }
    return text + "]";
  }

  const ir::Tensor& tensor_;
  std::string comma_;
  std::size_t width_ = 0;
};

std::string tensor_text(const ir::Tensor& tensor, bool in_graph) {
  Printer printer(tensor, /*commas=*/!in_graph);
  if (in_graph && tensor.rank() == 0)
    return tensor.dtype() == DType::Bool ? std::to_string(tensor.int_at(0)) : printer.scalar();
  std::string shape;
  for (const std::int64_t extent : tensor.shape()) shape += (shape.empty() ? "" : ", ") + std::to_string(extent);
  const std::string_view lead = tensor.rank() > 1 ? "\n" : in_graph ? "" : " ";
  const std::string value = tensor.rank() == 0 ? printer.scalar() : tensor.count() == 0 ? "" : printer.nested();
  return fmt::format("Tensor(shape=[{}], dtype={}, value={}{})", shape,
                     kDTypeNames[static_cast<std::size_t>(tensor.dtype())], lead, value);
}

template <class T>
std::string scientific(T value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific).ptr};
}

std::string shortest_text(double value, DType dtype) {
  if (dtype == DType::F64 || !std::isfinite(value)) return scientific(value);
  if (dtype == DType::F32) return scientific(static_cast<float>(value));
  for (int digits = 0;; ++digits) {
    std::string text = fmt::format("{:.{}e}", value, digits);
    if (ir::Tensor::of_float(dtype, std::stod(text)).float_at(0) == value || digits > 16) return text;
  }
}

Value shortest(const py::Args& args) {
  args.expect("shortest", 2, 2);
  const std::int64_t code =
      std::clamp<std::int64_t>(py::to_int(args[1]), static_cast<int>(DType::F16), static_cast<int>(DType::F64));
  const py::TrackedFloat* tracked = py::TrackedFloat::in(args[0]);
  return py::make_str(shortest_text(tracked ? tracked->peek() : py::to_float(args[0]), static_cast<DType>(code)));
}

}  // namespace

void define_text(py::Module& module) {
  module.function("shortest", shortest);
  module.function("tensor_text", [](const py::Args& args) {
    const auto [x, in_graph] = unpack(args, "tensor_text", 2, "x", "in_graph");
    const DataRef data = array_argument(x, "tensor_text").read();
    return py::make_str(tensor_text(data->peek(), py::is_true(in_graph)));
  });
}

}  // namespace msc::arrays
