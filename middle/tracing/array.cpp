#include "middle/tracing/array.h"

#include "frontend/python/interpreter.h"
#include "frontend/python/staging.h"
#include "middle/tracing/trace.h"

namespace msc::tracing {
namespace {

using ir::Opcode;
using py::operator""_name;

DataRef follow(DataRef data, std::span<const ViewStep> steps) {
  for (const ViewStep& step : steps) {
    std::vector<DataRef> operands{std::move(data)};
    operands.insert(operands.end(), step.operands.begin(), step.operands.end());
    data = apply(step.code, operands, step.attributes);
  }
  return data;
}

// `whole`, with what the steps select of it replaced by `part`. It consumes `whole`, to update it in place.
DataRef replace(DataRef whole, std::span<const ViewStep> steps, DataRef part) {
  if (steps.empty()) return part;
  const ViewStep& step = steps.front();
  std::vector<DataRef> operands(1);
  if (step.code == Opcode::Slice) {
    if (steps.size() > 1) part = replace(follow(whole, steps.first(1)), steps.subspan(1), std::move(part));
    operands.push_back(std::move(part));
    operands.insert(operands.end(), step.operands.begin(), step.operands.begin() + std::ssize(whole->shape()));
    operands[0] = std::move(whole);
    return apply(Opcode::Update, operands, step.attributes);
  }
  ir::Attributes back = step.attributes;
  for (std::size_t axis = 0; axis < whole->rank(); ++axis) {
    if (step.code == Opcode::Reshape) operands.push_back(from_index(extent(whole, axis)));
    if (step.code == Opcode::Transpose) back.ints[step.attributes.ints[axis]] = static_cast<std::int64_t>(axis);
  }
  DataRef moved = follow(std::move(whole), steps.first(1));
  operands[0] = replace(std::move(moved), steps.subspan(1), std::move(part));
  return apply(step.code, operands, back);
}

// A reshape shares its storage, which a copy kept in the view would stop the base from updating in place.
bool copies(std::span<const ViewStep> steps) {
  return std::ranges::any_of(steps, [](const ViewStep& step) { return step.code != Opcode::Reshape; });
}

// Tells a view's contents from those of a plain array, with which they cannot be joined.
constexpr char kViewLayout = 0;

// A view's steps, as one value among its contents.
class SavedSteps : public py::Object {
 public:
  explicit SavedSteps(std::vector<ViewStep> steps) : Object(py::Kind::Other, nullptr), steps(std::move(steps)) {}
  bool is_mutable() const override { return false; }

  const std::vector<ViewStep> steps;
};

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

bool is_constant_class(py::Class* cls) {
  const py::Cell* cell = cls->lookup_cell("_is_constant"_name);
  return cell && cell->peek().is_bool() && cell->peek().as_bool();
}

py::Ref<Array> Array::view(py::Class* cls, const py::Ref<Array>& base, std::vector<ViewStep> steps) {
  if (!py::subscripting_for_store && (py::staging || (in_graph() && !is_constant_class(cls)))) {
    auto copy = py::make<Array>(cls, follow(base->read(), steps));
    if (py::staging && !in_graph()) Trace::current()->on_copied_view(*copy, *base);
    return copy;
  }
  auto view = py::make<Array>(cls, DataRef());
  if (base->base_ && !py::staging) {
    if (base->data_ && base->version_ == base->base_->version_ && !is_tracing())
      view->data_ = follow(base->data_, steps);
    view->version_ = base->version_;
  }
  base->did_read();  // Makes a view from the host into a base.
  view->base_ = &base->root();
  view->base_->is_viewed_ = true;
  view->steps_ = base->steps_;
  for (ViewStep& step : steps) {
    if (step.code == Opcode::Reshape && !view->steps_.empty() && view->steps_.back().code == Opcode::Reshape)
      view->steps_.pop_back();
    view->steps_.push_back(std::move(step));
  }
  return view;
}

DataRef Array::read() {
  did_read();
  return base_ ? read_view() : data_;
}

DataRef Array::read_view() {
  if (is_tracing() || !copies(steps_)) return follow(base_->read(), steps_);
  if (!data_ || version_ != base_->version_) {
    data_ = follow(base_->data_, steps_);
    version_ = base_->version_;
  }
  return data_;
}

void Array::write(DataRef data) {
  did_read();
  if (base_) {
    data_ = {};
    return base_->modify([&](DataRef& whole) { return replace(std::move(whole), steps_, std::move(data)); });
  }
  will_write();
  data_ = std::move(data);
  ++version_;
}

void Array::modify(FunctionRef<DataRef(DataRef&)> change) {
  did_read();
  if (base_) {
    DataRef data = read_view();
    data_ = {};
    return write(change(data));
  }
  will_write();
  if (py::staging) {  // Specializing may stop anywhere, and must leave the array whole.
    DataRef data = data_;
    data_ = change(data);
  } else {
    data_ = change(data_);
  }
  ++version_;
}

bool Array::reshape_in_place(ViewStep step) {
  if (!base_) {
    if (!is_viewed_) write(follow(read(), {&step, 1}));
    return !is_viewed_;
  }
  py::require_host("it sets the shape of a view");
  steps_.push_back(std::move(step));
  data_ = {};
  return true;
}

void Array::save(py::Contents& contents) const {
  if (base_) {
    contents.layout = &kViewLayout;
    contents.fields = {base_, py::make<SavedSteps>(steps_)};
  } else {
    contents.fields = {data_};
  }
}

void Array::load(py::Contents& contents) {
  base_ = contents.fields[0].as<Array>();
  data_ = contents.fields[0].as<Data>();
  steps_ = base_ ? static_cast<SavedSteps*>(contents.fields[1].object())->steps : std::vector<ViewStep>();
  ++version_;
}

}  // namespace msc::tracing
