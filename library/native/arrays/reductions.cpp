// Reductions, and the scans, sorts and searches that run along one axis.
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

Value search_sorted(Array& table, const py::Args& args) {
  const auto [keys, right] = unpack(args, "search_sorted", 2, "keys", "right");
  const DataRef sought = array_argument(keys, "search_sorted").read();
  return make_array(family_of(table),
                    apply(Opcode::SearchSorted, {table.read(), sought}, {.ints = {py::is_true(right)}}));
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
  define_scan(module, "cummax", Opcode::CumMax);
  define_scan(module, "cummin", Opcode::CumMin);
  define_scan(module, "argsort", Opcode::ArgSort);
  define_on_array(module, "search_sorted", search_sorted);
}

}  // namespace msc::arrays
