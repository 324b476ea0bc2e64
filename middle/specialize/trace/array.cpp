#include "middle/specialize/trace/array.h"

#include "middle/specialize/trace/trace.h"
#include "middle/specialize/trace/view_access.h"

namespace msc::tracing {
namespace {

using py::operator""_name;

// The layouts of an array's contents, other than those of a base that takes writes.
constexpr char kViewLayout = 0;
constexpr char kReadOnlyLayout = 0;

bool views_share(py::Class* cls) {
  const bool prefers_copy = dialect_has(&Dialect::copies_views) || (py::staging && !Trace::current()->has_exact_views);
  return !prefers_copy || py::interpreter.subscripts_for_store || is_numpy_class(cls);
}

}  // namespace

py::Class* array_class() {
  static py::Class* const cls = py::Class::create("Array"_name);
  return cls;
}

py::Class* plain_class(py::Class* cls) {
  const py::Cell* cell = cls->lookup_cell("_plain"_name);
  auto* plain = cell ? cell->peek().as<py::Class>() : nullptr;
  return plain ? plain : cls;
}

bool is_numpy_class(py::Class* cls) {
  const py::Cell* cell = cls->lookup_cell("_is_numpy"_name);
  return cell && cell->peek().is_bool() && cell->peek().as_bool();
}

bool is_constant_class(py::Class* cls) {
  // The class of the code points of strings has this attribute: a program may use a label as a key.
  return is_numpy_class(cls) && (!in_plain_dialect() || cls->lookup_cell("_is_constant"_name));
}

py::Ref<Array> Array::view(py::Class* cls, ViewMap map, Restrictions added) {
  const bool is_numpy_scalar = !this->cls()->is_subclass_of(cls) && is_numpy_class(this->cls());
  if (is_numpy_scalar) return py::make<Array>(cls, read(map));
  if (!views_share(cls)) return stand_in_for_view(cls, read(map));
  return make_view(cls, std::make_shared<const ViewMap>(std::move(map)), added);
}

py::Ref<Array> Array::alias(py::Class* cls, Restrictions added) {
  if (!views_share(cls)) return stand_in_for_view(cls, added.is_detached ? detach(read()) : read());
  did_read();
  root().has_aliases_ = root().has_aliases_ || !map_;
  return make_view(cls, map_, added);
}

py::Ref<Array> Array::make_view(py::Class* cls, std::shared_ptr<const ViewMap> map, Restrictions added) {
  auto view = py::make<Array>(cls, DataRef());
  view->base_ = &root();
  view->map_ = std::move(map);
  view->restrictions_ = {restrictions_.is_read_only || added.is_read_only,
                         restrictions_.is_detached || added.is_detached};
  return view;
}

py::Ref<Array> Array::stand_in_for_view(py::Class* cls, DataRef data) {
  auto copy = py::make<Array>(cls, std::move(data));
  if (py::staging && (!dialect_has(&Dialect::copies_views) || is_numpy_class(cls)))
    Trace::current()->on_copied_view(*copy, root());
  return copy;
}

Dims Array::dims() {
  did_read();
  return map_ ? map_->dims() : dims_of(root().read());
}

std::size_t Array::rank() {
  did_read();
  return map_ ? map_->axes.size() : root().read()->rank();
}

ir::DType Array::dtype() {
  did_read();
  return map_ ? map_->dtype : root().read()->dtype();
}

ViewMap Array::map() {
  did_read();
  return map_ ? *map_ : ViewMap::whole(dims(), dtype());
}

bool Array::is_read_only() {
  did_read();
  return restrictions_.is_read_only;
}

bool Array::is_dense() const { return !map_ || (map_->dtype == map_->source && map_->is_dense()); }

// Constant arrays compute even while specializing, since the program may go on to need their values.
bool Array::is_at_hand(const Data& data) const {
  return data.is_known() && (py::staging ? is_constant_class(cls()) : !is_recorded(data));
}

const DataRef& Array::base_data(const ViewMap& map) {
  root().did_read();
  const DataRef& data = root().data_;
  const bool is_resized =
      base_ && data->is_known() && map.is_known() &&
      product(map.frame).known() * ir::size_of(map.unit) != ir::count_of(data->shape()) * ir::size_of(data->dtype());
  if (is_resized || data->dtype() != map.source)
    py::raise("RuntimeError", "this is a view of a tensor that has since been given another dtype or size");
  return data;
}

DataRef Array::read_raw(const ViewMap& map) {
  const DataRef& data = base_data(map);
  if (!is_at_hand(*data) || !map.is_known()) return read_mapped(DataRef(data), map);
  try {
    return data_of(read_strided(data->peek(), map));
  } catch (const ir::OpError& error) {
    raise(error);
  }
}

DataRef Array::read(const ViewMap& map) { return restricted(read_raw(map)); }

DataRef Array::read(const ViewMap& map, const Picks& picks) {
  return restricted(read_picked(DataRef(base_data(map)), map, picks));
}

DataRef Array::read() {
  did_read();
  if (!base_) return data_;
  if (!map_) return restricted(base_->read());
  base_->did_read();
  if (data_ && version_ == base_->version_) return data_;
  DataRef data = read(*map_);
  // A whole view shares the base's storage, which keeping it would stop the base from updating in place.
  if (is_at_hand(*base_->data_) && data->is_known() && !map_->is_whole()) {
    data_ = data;
    version_ = base_->version_;
  }
  return data;
}

DataRef Array::try_element(std::span<const py::Value> indices) {
  if (is_tracing() || indices.size() != rank() ||
      (map_ && (map_->unit != map_->dtype || map_->dtype == ir::DType::Bool)))
    return {};
  const ir::Tensor& tensor = (map_ ? base_data(*map_) : root().data_)->peek();
  std::int64_t offset = map_ ? map_->offset().known() : 0;
  for (std::size_t axis = 0; axis < indices.size(); ++axis) {
    const std::int64_t extent = map_ ? map_->axes[axis].extent.known() : tensor.shape()[axis];
    if (!indices[axis].is_int() || indices[axis].as_int() < -extent || indices[axis].as_int() >= extent) return {};
    const std::int64_t index = indices[axis].as_int() + (indices[axis].as_int() < 0 ? extent : 0);
    offset = map_ ? offset + index * map_->stride(map_->axes[axis]).known() : offset * extent + index;
  }
  ir::Tensor element = ir::Tensor::uninitialized(dtype(), {});
  std::copy_n(tensor.data() + offset * element.bytes(), element.bytes(), element.mutable_data());
  return data_of(std::move(element));
}

void Array::check_store(const Data& value) {
  if (is_read_only()) py::raise("ValueError", "assignment destination is read-only");
  if (restrictions_.is_detached) require_no_derivative(value);
}

void Array::change_data(FunctionRef<DataRef(DataRef&)> change) {
  did_read();
  will_write();
  if (py::staging) {  // Specializing may stop anywhere, and must leave the array whole.
    DataRef data = data_;
    data_ = change(data);
  } else {
    data_ = change(data_);
  }
  ++version_;
}

void Array::write(DataRef data) {
  check_store(*data);
  if (map_ && data->dtype() == map_->dtype && data->rank() == map_->axes.size()) {
    const auto may_agree = [](std::int64_t extent, const ViewMap::Axis& axis) {
      return extent == ir::kSymbolic || !axis.extent.is_known() || axis.extent.is(extent);
    };
    if (std::ranges::equal(data->shape(), map_->axes, may_agree)) return write_raw(*map_, data);
  }
  if (map_) {
    will_write();
    base_ = {};
    map_ = {};
  }
  root().change_data([&](DataRef&) { return std::move(data); });
}

void Array::write(const ViewMap& map, const DataRef& elements) {
  check_store(*elements);
  write_raw(map, elements);
}

void Array::write_raw(const ViewMap& map, const DataRef& elements) {
  Array& base = root();
  if (base_) data_ = {};
  if (!is_at_hand(*base_data(map)) || !is_at_hand(*elements) || !map.is_known())
    return base.change_data(
        [&](DataRef& data) { return write_mapped(is_tracing() ? data : std::move(data), map, elements); });
  base.will_write();
  ir::Tensor tensor = Trace::consume(*base.data_);
  std::optional<ir::OpError> failure;
  try {
    write_strided(tensor, map, elements->peek());
  } catch (ir::OpError& error) {
    failure = std::move(error);
  }
  base.data_ = data_of(std::move(tensor));
  ++base.version_;
  if (failure) raise(*failure);
}

void Array::write(const ViewMap& map, const Picks& picks, const DataRef& elements) {
  check_store(*elements);
  base_data(map);
  root().change_data(
      [&](DataRef& data) { return write_picked(is_tracing() ? data : std::move(data), map, picks, elements); });
}

void Array::modify(const Data& value, FunctionRef<DataRef(DataRef&)> change) {
  check_store(value);
  if (!map_) return root().change_data(change);
  DataRef data = read_raw(*map_);
  write_raw(*map_, change(data));
}

void Array::set_map(ViewMap map) {
  if (base_ || born < py::interpreter.clock.start)
    py::require_host("it sets the shape of a view, or of an older array");
  if (has_aliases_)
    py::raise("NotImplementedError", "msc cannot set the shape of an array that a Tensor shares: use reshape()");
  if (!base_) return change_data([&](DataRef& data) { return reshape(data, map.dims()); });
  map_ = std::make_shared<const ViewMap>(std::move(map));
  data_ = {};
}

void Array::set_read_only(bool is_read_only) {
  py::require_host("it sets the flags of an array");
  if (!is_read_only && base_ && base_->restrictions_.is_read_only)
    py::raise("ValueError", "cannot set WRITEABLE flag to True of this array");
  restrictions_.is_read_only = is_read_only;
}

const void* Array::layout_of_base(bool is_read_only) { return is_read_only ? &kReadOnlyLayout : nullptr; }

void Array::save(py::Contents& contents) const {
  if (!base_) {
    contents.layout = layout_of_base(restrictions_.is_read_only);
    contents.fields = {data_};
    return;
  }
  std::string structure{static_cast<char>(restrictions_.is_read_only), static_cast<char>(restrictions_.is_detached)};
  contents.layout = &kViewLayout;
  contents.fields = {base_, {}};
  if (map_) map_->save(structure, contents.fields);
  contents.fields[1] = py::make<py::Bytes>(std::move(structure));
}

void Array::load(py::Contents& contents) {
  base_ = contents.fields[0].as<Array>();
  data_ = contents.fields[0].as<Data>();
  map_ = {};
  restrictions_ = {contents.layout == &kReadOnlyLayout};
  ++version_;
  if (!base_) return;
  const std::string_view structure = contents.fields[1].as<py::Bytes>()->data();
  restrictions_ = {structure[0] != 0, structure[1] != 0};
  if (structure.size() > 2)
    map_ = std::make_shared<const ViewMap>(ViewMap::load(structure.substr(2), std::span(contents.fields).subspan(2)));
  if (base_->base_) rebase();
}

// Compiled code may have returned a view of what it took for a base, and is itself a view.
void Array::rebase() {
  const py::Ref<Array> outer = std::exchange(base_, base_->base_);
  restrictions_.is_detached = restrictions_.is_detached || outer->restrictions_.is_detached;
  if (!map_ || !outer->map_) {
    if (!map_) map_ = outer->map_;
  } else if (std::optional<ViewMap> map = map_->through(*outer->map_)) {
    map_ = std::make_shared<const ViewMap>(std::move(*map));
  } else {
    base_ = py::make<Array>(outer->cls(), outer->read());
  }
}

}  // namespace msc::tracing
