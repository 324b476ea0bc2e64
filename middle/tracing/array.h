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

  // An array that shares its elements with `base`; with no steps, all of them as they are. While specializing it
  // is a copy unless it is about to be assigned through; Trace::on_copied_view hears of those that should share.
  static py::Ref<Array> view(py::Class* cls, const py::Ref<Array>& base, std::vector<ViewStep> steps);

  DataRef read();
  // Of the same dtype and shape, if this is a view or has views.
  void write(DataRef data);
  // write(change(read())), arranged so that `change` holds the only reference, and can update in place.
  // It must raise, if at all, before it moves from its argument.
  void modify(FunctionRef<DataRef(DataRef&)> change);

  // Gives this very array another shape. False, with no effect, if there may be views that assume the old one.
  bool reshape_in_place(ViewStep step);

  Array* base() const { return base_.get(); }  // Null unless it is a view.
  std::span<const ViewStep> steps() const { return steps_; }
  Array& root() { return base_ ? *base_ : *this; }

  py::Ref<Object> blank() const override { return py::make<Array>(cls(), DataRef()); }

 private:
  void save(py::Contents& contents) const override;
  void load(py::Contents& contents) override;

  DataRef read_view();

  DataRef data_;         // In a view, what it last read, or null.
  py::Ref<Array> base_;  // Never a view itself.
  std::vector<ViewStep> steps_;
  bool is_viewed_ = false;
  std::uint64_t version_ = 0;  // Counts the writes to a base. In a view, the base's count when `data_` was read.
};

}  // namespace msc::tracing
