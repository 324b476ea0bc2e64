// The native base of every class of arrays that the library defines. An array is a *base*, which holds Data and
// replaces it when written, or a *view* of a base. It is on the Python heap, so the journal tracks writes to it.
#pragma once

#include <memory>

#include "frontend/objects/classes.h"
#include "middle/specialize/trace/data.h"

namespace msc::tracing {

class Int;
struct Picks;
struct ViewMap;

// The library gives it its methods.
py::Class* array_class();

// The class of what is computed from an array: Tensor for a Parameter. It is the class attribute `_plain`.
py::Class* plain_class(py::Class* cls);

// Whether its instances are a model's weights, which are told apart by identity and not by value.
inline bool is_weight_class(py::Class* cls) { return plain_class(cls) != cls; }

// Whether it is NumPy's array or one of its scalars, whose views share their elements in every dialect. It is the class
// attribute `_is_numpy`.
bool is_numpy_class(py::Class* cls);

// Whether arrays of this class are constants of a specialization, and not its operands. NumPy's are, but for the plain
// dialect.
bool is_constant_class(py::Class* cls);

// What a view may not do. A view of it may not either.
struct Restrictions {
  bool is_read_only = false;
  bool is_detached = false;  // Its elements have no derivative.
};

class Array : public py::Object {
 public:
  static bool has_kind(py::Kind kind) { return kind == py::Kind::Array; }
  Array(py::Class* cls, DataRef data) : Object(py::Kind::Array, cls), data_(std::move(data)) {}

  // An array that shares its elements with this one. `map` comes from map(). It may be a copy instead: see
  // Dialect::copies_views and Trace::has_exact_views.
  py::Ref<Array> view(py::Class* cls, ViewMap map, Restrictions added = {});
  // The same for all of the elements, in whatever shape and dtype this array comes to have.
  py::Ref<Array> alias(py::Class* cls, Restrictions added = {});
  // A copy that would share for some run-time extents.
  py::Ref<Array> stand_in_for_view(py::Class* cls, DataRef data);

  // None of these reads an element.
  std::vector<Int> dims();
  std::size_t rank();
  ir::DType dtype();
  ViewMap map();  // Into root().
  bool is_read_only();
  const ViewMap* own_map() const { return map_.get(); }  // Null for a base or an alias. It has no barrier.

  DataRef read();
  DataRef read(const ViewMap& map);
  DataRef read(const ViewMap& map, const Picks& picks);
  // A shortcut for host code. Null unless these are ints that name one element.
  DataRef try_element(std::span<const py::Value> indices);

  // A view that is given another dtype or shape stops being one.
  void write(DataRef data);
  void write(const ViewMap& map, const DataRef& elements);
  void write(const ViewMap& map, const Picks& picks, const DataRef& elements);
  // Stores `value` by write(change(read())), arranged so that `change` holds the only reference, and can update in
  // place. It must raise, if at all, before it moves from its argument.
  void modify(const Data& value, FunctionRef<DataRef(DataRef&)> change);

  // Gives this very array another shape, by a map from map(). Its views keep theirs.
  void set_map(ViewMap map);
  void set_read_only(bool is_read_only);

  // These have no barrier.
  Array* base() const { return base_.get(); }  // Null unless it is a view.
  Array& root() { return base_ ? *base_ : *this; }
  bool is_dense() const;  // Whether it is a run of its root's elements, as they are.

  static const void* layout_of_base(bool is_read_only);  // In its Contents.
  py::Ref<Object> blank() const override { return py::make<Array>(cls(), DataRef()); }

 private:
  // A view's fields are its base, a bytes object, and numbers. Views join field by field if those bytes are equal.
  void save(py::Contents& contents) const override;
  void load(py::Contents& contents) override;

  void rebase();
  py::Ref<Array> make_view(py::Class* cls, std::shared_ptr<const ViewMap> map, Restrictions added);
  const DataRef& base_data(const ViewMap& map);
  DataRef read_raw(const ViewMap& map);
  void write_raw(const ViewMap& map, const DataRef& elements);
  bool is_at_hand(const Data& data) const;
  DataRef restricted(const DataRef& data) const { return restrictions_.is_detached ? detach(data) : data; }
  void check_store(const Data& value);
  void change_data(FunctionRef<DataRef(DataRef&)> change);

  DataRef data_;         // In a view, what it last read, or null.
  py::Ref<Array> base_;  // Never a view itself.
  std::shared_ptr<const ViewMap> map_;
  Restrictions restrictions_;
  bool has_aliases_ = false;
  std::uint64_t version_ = 0;  // Counts the writes to a base. In a view, the base's count when `data_` was read.
};

}  // namespace msc::tracing
