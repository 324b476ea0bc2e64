#include "middle/specialize/trace/extents.h"

#include <limits>

#include "middle/specialize/trace/trace.h"

namespace msc::tracing {
namespace {

using ir::DType;
using ir::Opcode;
using py::Value;

Int staged(Opcode code, const Int& a, const Int& b) { return Int(to_number(apply(code, {a.data(), b.data()}))); }

bool are_known(const Int& a, const Int& b) { return a.is_known() && b.is_known(); }

std::uint64_t bits(const Int& a) { return static_cast<std::uint64_t>(a.known()); }

Int wrapped(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }

bool has_dims(const DataRef& data, const Dims& dims) {
  if (data->rank() != dims.size()) return false;
  for (std::size_t axis = 0; axis < dims.size(); ++axis) {
    if (!same(dim(data, axis), dims[axis])) return false;
  }
  return true;
}

// A shape as NumPy writes it in a message.
Value compact(const Dims& dims) {
  Value tuple = tuple_of(dims);
  if (!std::ranges::all_of(dims, &Int::is_known)) return tuple;
  std::string text = py::repr(tuple);
  std::erase(text, ' ');
  return py::make_str(std::move(text));
}

}  // namespace

Int Int::from(const Value& value) {
  if (value.is_int()) return Int(value);
  const Value index = py::index_of(value);
  if (index.is(py::Kind::BigInt)) {
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
    return py::is_true(py::compare(py::CompareOp::Lt, index, Value::integer(0))) ? -kLargest : kLargest;
  }
  if (index.is_number()) return index.as_int();
  return Int(py::class_of(index) == py::types.integer ? index : to_number(from_index(index)));
}

Int operator+(const Int& a, const Int& b) {
  if (are_known(a, b)) return wrapped(bits(a) + bits(b));
  return b.is(0) ? a : a.is(0) ? b : staged(Opcode::Add, a, b);
}

Int operator-(const Int& a, const Int& b) {
  if (are_known(a, b)) return wrapped(bits(a) - bits(b));
  return b.is(0) ? a : staged(Opcode::Sub, a, b);
}

Int operator*(const Int& a, const Int& b) {
  if (are_known(a, b)) return wrapped(bits(a) * bits(b));
  return b.is(1) ? a : a.is(1) ? b : staged(Opcode::Mul, a, b);
}

Int floor_div(const Int& a, const Int& b) {
  if (b.is(1)) return a;
  if (are_known(a, b) && a.known() >= 0 && b.known() > 0) return a.known() / b.known();
  return staged(Opcode::FloorDiv, a, b);
}

Int min(const Int& a, const Int& b) {
  return are_known(a, b) ? std::min(a.known(), b.known()) : staged(Opcode::Min, a, b);
}

Int max(const Int& a, const Int& b) {
  return are_known(a, b) ? std::max(a.known(), b.known()) : staged(Opcode::Max, a, b);
}

Int equal(const Int& a, const Int& b) {
  return Int(are_known(a, b) ? Value::boolean(a.known() == b.known())
                             : py::compare(py::CompareOp::Eq, a.value(), b.value()));
}

Int less(const Int& a, const Int& b) {
  return are_known(a, b) ? Int(Value::boolean(a.known() < b.known())) : staged(Opcode::Lt, a, b);
}

Int either(const Int& a, const Int& b) {
  if (a.is_known()) return a.is(0) ? b : a;
  if (b.is_known()) return b.is(0) ? a : b;
  return Int(py::binary(py::BinaryOp::Or, a.value(), b.value()));
}

Int pick(const Int& condition, const Int& then, const Int& otherwise) {
  if (condition.is_known()) return condition.is(0) ? otherwise : then;
  const DataRef flag = from_number(condition.value(), DType::Bool);
  return Int(to_number(apply(Opcode::Select, {flag, then.data(), otherwise.data()})));
}

bool same(const Int& a, const Int& b) {
  return a.value().identical(b.value()) || (a.is_known() == b.is_known() && equal(a, b).is(1));
}

bool same(const Dims& a, const Dims& b) {
  return std::ranges::equal(a, b, [](const Int& x, const Int& y) { return same(x, y); });
}

Int dim(const DataRef& data, std::size_t axis) {
  const std::int64_t extent = data->shape()[axis];
  return extent == ir::kSymbolic ? Int(tracing::extent(data, axis)) : Int(extent);
}

Dims dims_of(const DataRef& data) {
  Dims dims;
  dims.reserve(data->rank() + 1);
  for (std::size_t axis = 0; axis < data->rank(); ++axis) dims.push_back(dim(data, axis));
  return dims;
}

Value tuple_of(std::span<const Int> dims) {
  std::vector<Value> items;
  items.reserve(dims.size());
  for (const Int& extent : dims) items.push_back(extent.value());
  return py::make_tuple(std::move(items));
}

Int product(std::span<const Int> dims) {
  Int known = 1;
  Int symbolic = 1;
  for (const Int& extent : dims) {
    Int& factor = extent.is_known() ? known : symbolic;
    factor = factor * extent;
  }
  return symbolic * known;
}

bool is_static(const DataRef& data) { return data->is_known() || data->type()->is_static(); }

bool has_no_elements(const Dims& dims) {
  return std::ranges::any_of(dims, [](const Int& extent) { return extent.is(0); });
}

void require_rank(std::size_t rank) {
  if (rank > ir::kMaxRank) py::raise("ValueError", "an array has at most {} dimensions", ir::kMaxRank);
}

std::vector<DataRef> with_dims(std::vector<DataRef> leading, std::span<const Int> dims) {
  leading.reserve(leading.size() + dims.size());
  for (const Int& extent : dims) leading.push_back(extent.data());
  return leading;
}

DataRef reshape(const DataRef& data, const Dims& dims) {
  if (has_dims(data, dims)) return data;
  std::vector<DataRef> operands = with_dims({data}, dims);
  return tracing::apply(Opcode::Reshape, operands);
}

DataRef transpose(const DataRef& data, const std::vector<std::int64_t>& order) {
  return std::ranges::is_sorted(order) ? data : apply(Opcode::Transpose, {data}, {.ints = order});
}

DataRef broadcast(const DataRef& data, const Dims& dims) {
  if (has_dims(data, dims)) return data;
  DataRef source = data;
  if (data->rank() > 0) {
    Dims from = dims_of(data);
    bool fits = from.size() <= dims.size();
    for (std::size_t back = 1; fits && back <= from.size(); ++back) {
      const Int& extent = from[from.size() - back];
      const Int& target = dims[dims.size() - back];
      fits = !are_known(extent, target) || extent.is(1) || extent.is(target.known());
    }
    if (!fits) {
      require(Value::boolean(false), "ValueError", "could not broadcast input array from shape {} into shape {}",
              {compact(from), compact(dims)});
    }
    from.insert(from.begin(), dims.size() - from.size(), Int(1));
    source = reshape(data, from);
    if (has_dims(source, dims)) return source;
  }
  std::vector<DataRef> operands = with_dims({source}, dims);
  return tracing::apply(Opcode::Broadcast, operands);
}

DataRef cast(const DataRef& data, DType dtype) {
  if (data->dtype() == dtype) return data;
  // Truncation is flat, though a Cast passes a gradient on, as MindSpore's does.
  const bool is_flat = ir::is_integer(dtype) && ir::is_float(ir::part_dtype(data->dtype())) && in_plain_dialect();
  return apply(Opcode::Cast, {is_flat ? detach(data) : data}, {.dtype = dtype});
}

// Where an extent is symbolic, Broadcast checks at run time that it is 1 or the result's.
Dims broadcast_dims(const Dims& a, const Dims& b) {
  Dims result = a.size() >= b.size() ? a : b;
  for (std::size_t back = 1; back <= std::min(a.size(), b.size()); ++back) {
    const Int& x = a[a.size() - back];
    const Int& y = b[b.size() - back];
    Int& extent = result[result.size() - back];
    if (y.is(1) || same(x, y)) {
      extent = x;
    } else if (x.is(1)) {
      extent = y;
    } else if (are_known(x, y)) {
      require(Value::boolean(false), "ValueError", "operands could not be broadcast together with shapes {} {}",
              {compact(a), compact(b)});
    } else {
      extent = x.is_known() ? x : y.is_known() ? y : pick(equal(x, 1), y, x);
    }
  }
  return result;
}

void broadcast_together(std::span<DataRef> operands) {
  // Concrete primitives repeat an operand of rank 0 themselves.
  const bool repeats = !is_tracing();
  const auto is_free = [&](const DataRef& data) { return repeats && data->rank() == 0; };
  const DataRef* first = nullptr;
  bool agree = true;
  for (const DataRef& data : operands) {
    if (is_free(data)) continue;
    if (!first) first = &data;
    agree = agree && is_static(data) && std::ranges::equal(data->shape(), (*first)->shape());
  }
  if (agree) return;

  Dims dims;
  for (const DataRef& data : operands) dims = broadcast_dims(dims, dims_of(data));
  for (DataRef& data : operands) {
    if (!is_free(data)) data = broadcast(data, dims);
  }
}

DataRef apply_broadcasting(Opcode code, std::vector<DataRef> operands) {
  broadcast_together(operands);
  return tracing::apply(code, operands);
}

}  // namespace msc::tracing
