// The native base of Tensor, Parameter, numpy.ndarray and NumPy's scalars: a mutable holder of Data.
#pragma once

#include "frontend/python/classes.h"
#include "middle/tracing/data.h"

namespace msc::tracing {

// `_msc.Array`. middle/arrays gives it its methods.
py::Class* array_class();

// The class of what is computed from an array: Tensor for a Parameter. It is the class attribute `_plain`.
py::Class* plain_class(py::Class* cls);

// Whether arrays of this class are constants of a specialization, as NumPy's are, and not its operands.
// It is the class attribute `_is_constant`.
bool is_constant_class(py::Class* cls);

// One step from a base to a view of it.
struct ViewStep {
  ir::Opcode code;                // Slice, Reshape or Transpose.
  std::vector<DataRef> operands;  // Those after the data itself.
  ir::Attributes attributes;
};

class Array : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Array; }
  Array(py::Class* cls, DataRef data) : Object(py::Kind::Array, cls), data_(std::move(data)) {}

  // An array that shares its elements with `base`; with no steps, all of them as they are. In graph mode, where
  // tensors have no views, it is a copy unless it is about to be assigned through.
  static py::Ref<Array> view(py::Class* cls, const py::Ref<Array>& base, std::vector<ViewStep> steps);

  DataRef read();
  // Of the same dtype and shape, if this is a view or has views.
  void write(DataRef data);
  // write(change(read())), arranged so that `change` holds the only reference, and can update in place.
  // It must raise, if at all, before it moves from its argument.
  void modify(FunctionRef<DataRef(DataRef&)> change);

  Array* base() const { return base_.get(); }  // Null unless it is a view.
  Array& root() { return base_ ? base_->root() : *this; }

  py::Ref<Object> blank() const override { return py::make<Array>(cls(), DataRef()); }

 private:
  void save(py::Contents& contents) const override;
  void load(py::Contents& contents) override;

  DataRef data_;  // Null in a view, which is read through its base each time.
  py::Ref<Array> base_;
  std::vector<ViewStep> steps_;
};

}  // namespace msc::tracing
