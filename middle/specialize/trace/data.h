// Tensor data inside the evaluator, and the one way to compute on it. The same native serves host code, where
// operations run at once, and specialization, where operations on run-time data append IR.
#pragma once

#include <optional>

#include "frontend/objects/protocol.h"
#include "frontend/objects/tracked_float.h"
#include "middle/ir/ir.h"

namespace msc::tracing {

// The elements of an array, which never change. They are *known*, as a concrete tensor, or else they are a value of the
// trace's IR. Data in a recording is both.
class Data : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Data; }
  explicit Data(ir::Tensor tensor) : Object(py::Kind::Data, nullptr), tensor_(std::move(tensor)) {}
  Data(ir::ValueId value, const ir::Type* type) : Object(py::Kind::Data, nullptr), type_(type), value_(value) {}

  bool is_known() const { return static_cast<bool>(tensor_); }
  ir::DType dtype() const { return is_known() ? tensor_.dtype() : type_->dtype; }
  ir::Shape shape() const { return is_known() ? tensor_.shape() : ir::Shape(type_->shape); }  // May hold kSymbolic.
  std::size_t rank() const { return shape().size(); }
  const ir::Type* type() const { return is_known() ? tensor_.type() : type_; }

  // Both escape unless it is known. What the host computes from a tensor has no derivative, so `tensor` raises for
  // floats whose derivative is being recorded. `peek` is for a result that has none anyway: a test, a position, text.
  const ir::Tensor& tensor() const;
  const ir::Tensor& peek() const;

  bool is_mutable() const override { return false; }

 private:
  friend class Trace;

  ir::Tensor tensor_;
  const ir::Type* type_ = nullptr;
  ir::ValueId value_{};
  std::uint32_t recording_ = 0;  // The recording in which `value_` names this concrete tensor.
  ir::Values extents_;           // Of each axis, unless the shape is static.
  bool is_inactive_ = false;     // Computed from Python numbers and extents alone, so it has no derivative.
};

using DataRef = py::Ref<Data>;

// A Python bool, int or float whose value comes at run time: a bool, int64 or float64 scalar.
class Unknown : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Unknown; }
  explicit Unknown(DataRef scalar);
  bool is_mutable() const override { return false; }

  const DataRef data;
};

// The dtype in which a Python number of this dtype's kind is held.
inline ir::DType number_dtype(ir::DType dtype) {
  return dtype == ir::DType::Bool ? dtype : ir::is_integer(dtype) ? ir::DType::I64 : ir::DType::F64;
}
ir::DType number_dtype(const py::Value& number);

inline DataRef data_of(ir::Tensor tensor) { return py::make<Data>(std::move(tensor)); }

// Applies a primitive, raising its OpError as a Python exception. It may move from `operands`: an Update of data
// that nothing else refers to is done in place.
DataRef apply(ir::Opcode code, std::span<DataRef> operands, const ir::Attributes& attributes = {});
DataRef apply(ir::Opcode code, std::initializer_list<DataRef> operands, const ir::Attributes& attributes = {});

// Whether this is a Python bool, int or float: unboxed, Unknown or tracked, but not big.
inline bool is_scalar(const py::Value& value) {
  return value.is_number() || value.is(py::Kind::Unknown) || py::TrackedFloat::in(value);
}

// Such a number as rank-0 data, converted as Cast converts.
DataRef from_number(const py::Value& number, ir::DType dtype);
inline DataRef from_index(const py::Value& number) { return from_number(number, ir::DType::I64); }

// Data of one element as a Python bool, int or float. A float keeps its derivative: it is Unknown while specializing,
// and tracked in a recording.
py::Value to_number(const DataRef& data);

// The same value, with no derivative.
DataRef detach(const DataRef& data);
// Whether it is concrete, and depends on what an uncompiled function is being differentiated by.
bool is_recorded(const Data& data);
// For a use that would drop the derivative. It raises if the data has one, and escapes if only a run can tell.
void require_no_derivative(const Data& data);

// The extent of an axis as a Python int, known or Unknown. Equal symbolic extents compare equal at once.
py::Value extent(const DataRef& data, std::size_t axis);

// Raises unless `condition`, a Python bool, holds; at run time if it is Unknown. Each {} in the message stands for one
// of `details`, which are Python numbers or tuples of them.
void require(const py::Value& condition, std::string_view exception, std::string_view message,
             std::initializer_list<py::Value> details = {});

// As the Python exception that it names.
[[noreturn]] void raise(const ir::OpError& error);

}  // namespace msc::tracing
