// Extents and indices that may be known only at run time, and the data movement that is worked out from them.
#pragma once

#include "middle/specialize/trace/data.h"

namespace msc::tracing {

// A Python int or bool, known or Unknown. Arithmetic on it wraps, and appends IR only where it is not known.
class Int {
 public:
  Int(std::int64_t value = 0) : value_(py::Value::integer(value)) {}  // NOLINT(google-explicit-constructor)
  explicit Int(py::Value value) : value_(std::move(value)) {}

  // From whatever has __index__. One beyond 64 bits saturates.
  static Int from(const py::Value& value);

  bool is_known() const { return !value_.is_object(); }
  bool is(std::int64_t number) const { return is_known() && value_.as_int() == number; }
  std::int64_t known() const { return value_.as_int(); }
  const py::Value& value() const { return value_; }
  DataRef data() const { return from_index(value_); }

 private:
  py::Value value_;
};

Int operator+(const Int& a, const Int& b);
Int operator-(const Int& a, const Int& b);
Int operator*(const Int& a, const Int& b);
Int floor_div(const Int& a, const Int& b);
Int min(const Int& a, const Int& b);
Int max(const Int& a, const Int& b);
Int equal(const Int& a, const Int& b);
Int less(const Int& a, const Int& b);
Int either(const Int& a, const Int& b);
Int pick(const Int& condition, const Int& then, const Int& otherwise);

// Whether they are equal whatever happens at run time.
bool same(const Int& a, const Int& b);

using Dims = std::vector<Int>;

Int dim(const DataRef& data, std::size_t axis);
Dims dims_of(const DataRef& data);
py::Value tuple_of(std::span<const Int> dims);
Int product(std::span<const Int> dims);
bool same(const Dims& a, const Dims& b);
bool is_static(const DataRef& data);
bool has_no_elements(const Dims& dims);  // Whether an extent is known to be 0.
void require_rank(std::size_t rank);     // Raises ValueError if no array can have so many axes.

// The operands of a primitive: `leading`, then an int64 scalar for each of `dims`.
std::vector<DataRef> with_dims(std::vector<DataRef> leading, std::span<const Int> dims);

// These return `data` itself where they would change nothing.
DataRef reshape(const DataRef& data, const Dims& dims);
DataRef transpose(const DataRef& data, const std::vector<std::int64_t>& order);
DataRef broadcast(const DataRef& data, const Dims& dims);
DataRef cast(const DataRef& data, ir::DType dtype);

Dims broadcast_dims(const Dims& a, const Dims& b);

// Gives the operands of an elementwise primitive one shape.
void broadcast_together(std::span<DataRef> operands);
DataRef apply_broadcasting(ir::Opcode code, std::vector<DataRef> operands);

}  // namespace msc::tracing
