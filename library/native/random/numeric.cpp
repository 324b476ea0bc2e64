#include "library/native/random/numeric.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "frontend/objects/iterators.h"
#include "library/native/random/natives.h"
#include "middle/ops/primitive.h"

namespace msc::numeric {
namespace {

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
    if (Tensor::of_float(dtype, std::stod(text)).float_at(0) == value || digits > 16) return text;
  }
}

Value shortest(const py::Args& args) {
  args.expect("shortest", 2, 2);
  const std::int64_t code =
      std::clamp<std::int64_t>(py::to_int(args[1]), static_cast<int>(DType::F16), static_cast<int>(DType::F64));
  const py::TrackedFloat* tracked = py::TrackedFloat::in(args[0]);
  return py::make_str(shortest_text(tracked ? tracked->peek() : py::to_float(args[0]), static_cast<DType>(code)));
}

template <class T>
void search(std::int64_t* out, const Tensor& sorted, const Tensor& keys, bool right) {
  const auto less = [](T a, T b) {
    if constexpr (std::is_floating_point_v<T>) return a < b || (std::isnan(b) && !std::isnan(a));
    return a < b;
  };
  const std::span<const T> items(sorted.data<T>(), sorted.count());
  for (const T key : std::span<const T>(keys.data<T>(), keys.count()))
    *out++ = (right ? std::ranges::upper_bound(items, key, less) : std::ranges::lower_bound(items, key, less)) -
             items.begin();
}

Value search_sorted(const py::Args& args) {
  args.expect("search_sorted", 3, 3);
  const auto values = [&](std::size_t i) { return arrays::array_argument(args[i], "searchsorted").read()->peek(); };
  const Tensor sorted = values(0);
  const DType wide = ir::is_float(sorted.dtype()) ? DType::F64 : sorted.dtype() == DType::U64 ? DType::U64 : DType::I64;
  const Tensor keys = values(1).cast(wide);
  Tensor result = Tensor::uninitialized(DType::I64, keys.shape());
  const auto loop = wide == DType::F64   ? search<double>
                    : wide == DType::U64 ? search<std::uint64_t>
                                         : search<std::int64_t>;
  loop(result.mutable_data<std::int64_t>(), sorted.cast(wide), keys, py::is_true(args[2]));
  return ndarray_of(std::move(result));
}

Value apply_primitive(const py::Args& args) {
  args.expect("apply", 2, 3);
  const ir::Primitive* row = ir::primitive_named(py::text_of(args[0]));
  const std::vector<Value> arrays = py::collect(args[1]);
  if (!row || !row->is_tensor_primitive() || arrays.empty())
    py::raise("ValueError", "cannot apply {}", py::text_of(args[0]));
  const arrays::Family family = arrays::family_of(arrays::array_argument(arrays[0], row->name));
  const arrays::FamilyScope scope(family);
  std::vector<tracing::DataRef> operands;
  operands.reserve(arrays.size());
  for (const Value& array : arrays) operands.push_back(arrays::array_argument(array, row->name).read());
  ir::Attributes attributes;
  if (args.size() == 3) attributes.ints = {py::to_int(args[2])};
  return arrays::make_array(family, tracing::apply(row->code, operands, attributes));
}

}  // namespace

void define_natives(py::Module& module) {
  module.function("shortest", shortest);
  module.function("search_sorted", search_sorted);
  module.function("apply", apply_primitive);
  module.function("is_tracing", [](const py::Args&) { return Value::boolean(tracing::is_tracing()); });
  module.function("random_weights", random_weights);
  define_random(module);
}

}  // namespace msc::numeric
