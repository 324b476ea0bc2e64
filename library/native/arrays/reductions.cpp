// Reductions, and the scans, sorts and searches that run along one axis.
#include <cmath>
#include <numeric>

#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using Axes = std::vector<std::int64_t>;

// Sorted. MindSpore reads an empty sequence as every axis, and NumPy as none.
Axes axes_from(const Value& given, std::size_t rank, Family family) {
  const Dims listed = is_given(given) ? dims_from(given) : Dims();
  Axes axes;
  if (listed.empty() && (!is_given(given) || family == Family::Tensor)) {
    axes.resize(rank);
    std::iota(axes.begin(), axes.end(), 0);
  }
  for (const Int& axis : listed) {
    if (rank == 0 && (axis.is(0) || axis.is(-1))) continue;
    axes.push_back(static_cast<std::int64_t>(axis_from(axis.value(), rank)));
  }
  std::ranges::sort(axes);
  if (std::ranges::adjacent_find(axes) != axes.end()) py::raise("ValueError", "duplicate value in 'axis'");
  return axes;
}

// The shape of a reduction over `axes`.
Dims reduced_dims(const DataRef& x, const Axes& axes, const Value& keepdims) {
  const bool keep = keepdims.is_bound() && py::is_true(keepdims);
  Dims dims;
  for (std::size_t axis = 0; axis < x->rank(); ++axis) {
    if (!std::ranges::binary_search(axes, static_cast<std::int64_t>(axis))) {
      dims.push_back(dim(x, axis));
    } else if (keep) {
      dims.emplace_back(1);
    }
  }
  return dims;
}

DataRef reduce(Opcode code, const DataRef& x, const Axes& axes) {
  if (axes.empty()) return x;
  if (x->dtype() != DType::Bool) return apply(code, {x}, {.ints = axes});
  return cast(apply(code, {cast(x, DType::I64)}, {.ints = axes}), DType::Bool);
}

// Along one axis, or along the flattened array if none is given.
DataRef along_axis(Opcode code, const DataRef& x, const Value& axis) {
  const DataRef data = is_given(axis) && x->rank() > 0 ? x : reshape(x, {product(dims_of(x))});
  const auto along = static_cast<std::int64_t>(is_given(axis) ? axis_from(axis, data->rank()) : 0);
  return apply(code, {data->dtype() == DType::Bool ? cast(data, DType::I64) : data}, {.ints = {along}});
}

void define_reduction(py::Module& module, std::string_view name, Opcode code) {
  module.function(name, [name, code](const py::Args& args) {
    const bool finds = code == Opcode::ArgMax || code == Opcode::ArgMin;
    const auto [value, given, keepdims] = unpack(args, name, 1, "x", finds ? "axis" : "axes", "keepdims");
    Array& array = array_argument(value, name);
    const Family family = family_of(array);
    const FamilyScope scope(family);
    const DataRef x = array.read();
    const Axes axes = axes_from(given, x->rank(), family);
    const DataRef result = finds ? along_axis(code, x, given) : reduce(code, x, axes);
    return make_result(family, reshape(result, reduced_dims(x, axes, keepdims)));
  });
}

void define_scan(py::Module& module, std::string_view name, Opcode code) {
  define_on_array(module, name, [name, code](Array& array, const py::Args& args) {
    const auto [axis] = unpack(args, name, 1, "axis");
    return make_array(family_of(array), along_axis(code, array.read(), axis));
  });
}

template <class T>
void search(std::int64_t* out, const ir::Tensor& sorted, const ir::Tensor& keys, bool right) {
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
  const auto values = [&](std::size_t i) { return array_argument(args[i], "searchsorted").read()->peek(); };
  const ir::Tensor sorted = values(0);
  const DType wide = ir::is_float(sorted.dtype()) ? DType::F64 : sorted.dtype() == DType::U64 ? DType::U64 : DType::I64;
  const ir::Tensor keys = values(1).cast(wide);
  ir::Tensor result = ir::Tensor::uninitialized(DType::I64, keys.shape());
  const auto loop = wide == DType::F64   ? search<double>
                    : wide == DType::U64 ? search<std::uint64_t>
                                         : search<std::int64_t>;
  loop(result.mutable_data<std::int64_t>(), sorted.cast(wide), keys, py::is_true(args[2]));
  return make_array(family_of(array_argument(args[0], "searchsorted")), tracing::data_of(std::move(result)));
}

}  // namespace

void define_reductions(py::Module& module) {
  define_reduction(module, "sum", Opcode::Sum);
  define_reduction(module, "prod", Opcode::Prod);
  define_reduction(module, "reduce_max", Opcode::ReduceMax);
  define_reduction(module, "reduce_min", Opcode::ReduceMin);
  define_reduction(module, "argmax", Opcode::ArgMax);
  define_reduction(module, "argmin", Opcode::ArgMin);
  define_scan(module, "cumsum", Opcode::CumSum);
  define_scan(module, "cumprod", Opcode::CumProd);
  define_scan(module, "argsort", Opcode::ArgSort);
  module.function("search_sorted", search_sorted);
}

}  // namespace msc::arrays
