#include "middle/specialize/cache/inputs.h"

#include <bit>

#include "frontend/objects/identity.h"
#include "middle/specialize/trace/environment.h"
#include "middle/specialize/values/mixed.h"
#include "middle/specialize/values/mutable_number.h"
#include "support/hash.h"

namespace msc::specialize {
namespace {

using Expected = Guard::Expected;
using Read = Guard::Read;

constexpr std::size_t kFirstArgument = 2;  // In a packed call.
constexpr std::int64_t kUnshared = -1;     // In a Signature. Below it are promoted extents, negated.

// Whether all that a program can learn of the object passes through the read barrier.
bool is_transparent(const Object& object) {
  switch (object.kind()) {
    case Kind::Property:
    case Kind::ClassMethod:
    case Kind::StaticMethod:
    case Kind::Super: return false;
    default: return !is_atom(object) && object.blank();
  }
}

// The library's functions and classes are taken to stay where they are, which keeps guards short. A patch of one
// changes Class::user_edits.
bool is_library_definition(const Object& object) {
  if (object.kind() != Kind::Cell) return false;
  const auto& cell = static_cast<const py::Cell&>(object);
  if (!cell.in_library || cell.owner == py::Cell::Owner::Function) return false;
  const Value& value = cell.peek();
  if (const auto* function = value.as<py::Function>()) return function->code->source->is_library;
  if (const auto* cls = value.as<py::Class>()) return cls->in_library;
  return !value.is_bound() || value.is(Kind::Native) || value.is(Kind::Module) || value.is(Kind::Property) ||
         value.is(Kind::ClassMethod) || value.is(Kind::StaticMethod);
}

bool is_numpy_scalar(const Array& array, const Data& data) {
  return data.rank() == 0 && is_numpy_scalar_class(array.cls());
}

// Unsigned ints are more likely pixels, or a generator's state.
bool may_hold_labels(const Array& array, const Data& data) {
  const DType dtype = data.dtype();
  const bool is_signed = dtype == DType::I8 || dtype == DType::I16 || dtype == DType::I32 || dtype == DType::I64;
  return (is_signed || dtype == DType::Bool) && data.rank() > 0 && is_numpy_class(array.cls()) &&
         !is_constant_class(array.cls());
}

std::uint64_t fingerprint(const ir::Tensor& tensor) {
  return std::hash<std::string_view>()({tensor.data<char>(), tensor.bytes()});
}

}  // namespace

bool History::varies(std::size_t path, std::uint64_t value, const Object* owner) {
  constexpr int kEnough = 3;
  Seen& seen = seen_.try_emplace(path, Seen{value, owner}).first->second;
  if (seen.value != value) seen = {value, owner, seen.changes + (owner == seen.owner ? kEnough : 1)};
  seen.owner = owner;
  return seen.changes >= kEnough;
}

Inputs::Inputs(Trace& trace, const Value& call, Options options) : trace_(trace), options_(options) {
  // The path does not start at 0, from which the hashes of an argument's position and of an axis can cancel.
  add_register(*call.object(), {.path = hash_combine(0, 1)});
  const py::Tuple& packed = *call.as<py::Tuple>();
  if (options.signature) declare_arguments(packed);
  read_whole(0);
  if (!options.arguments_only) return;
  for (const Value& argument : std::span(packed.peek()).subspan(kFirstArgument)) read_tensors_in(argument);
  takes_tensors_ = false;
}

Inputs::~Inputs() {
  for (; !originals_.empty(); originals_.pop_back())
    originals_.back().object->restore(std::move(originals_.back().contents));
}

void Inputs::declare_arguments(const py::Tuple& call) {
  const std::span arguments = std::span(call.peek()).subspan(kFirstArgument);
  for (std::size_t i = 0; i < std::min(arguments.size(), options_.signature->size()); ++i)
    if (arguments[i].is(Kind::Array)) declared_[arguments[i].object()] = (*options_.signature)[i];
}

void Inputs::read_tensors_in(const Value& tree) {
  if (!tree.is(Kind::Tuple) && !tree.is(Kind::List) && !tree.is(Kind::Dict) && !as_tensor(tree)) return;
  read(*tree.object(), nullptr);
  for (const Value& item : tree.object()->contents().fields) read_tensors_in(item);
}

int Inputs::add_register(Object& object, Route route) {
  const int index = static_cast<int>(registers_.size());
  registers_.push_back({&object, route});
  index_.emplace(&object, index);
  guard_.register_count = registers_.size();
  return index;
}

// An object that no noted read led to was reached through the code itself, and is the same in every call.
int Inputs::register_of(Object& object) {
  if (const auto found = index_.find(&object); found != index_.end()) return found->second;
  const bool is_users = object.kind() == Kind::Cell && !static_cast<py::Cell&>(object).in_library;
  const int index = add_register(object, {std::hash<const void*>()(&object), nullptr, !is_users});
  registers_[index].is_pinned = true;
  guard_.reads.push_back({.kind = Read::Kind::Pin, .source = index, .object = &object});
  return index;
}

void Inputs::read(Object& object, py::Name attribute) {
  if (attribute == py::address_attribute()) return read_address(object);
  if (is_library_definition(object) || (!object.is_mutable() && !index_.contains(&object))) return;
  const int source = register_of(object);
  const bool is_narrow = attribute != nullptr && py::Instance::has_kind(object.kind());
  if (!registers_[source].is_read) is_narrow ? read_attribute(source, attribute) : read_whole(source);
  // The library's own variables and containers are caches.
  const bool is_cache = registers_[source].route.in_library && !py::Instance::has_kind(object.kind());
  if (options_.hidden_state && *options_.hidden_state && !is_cache) (*options_.hidden_state)->read(object, attribute);
}

void Inputs::read_fresh(Object& object, py::Name attribute) {
  if (attribute == py::address_attribute()) addressed_.emplace_back(&object);
}

void Inputs::read_address(Object& object) {
  const auto found = index_.find(&object);
  if (found == index_.end() || std::exchange(registers_[found->second].is_pinned, true)) return;
  guard_.reads.push_back({.kind = Read::Kind::Identity, .source = found->second, .object = &object});
}

// Each call makes its own objects, at other addresses than this one saw.
void Inputs::check_addresses(const Pattern& pattern) const {
  for (const Pattern::Node& node : pattern.nodes) {
    const auto is_like = [&](const Ref<Object>& object) { return object->cls() == node.cls; };
    if (node.kind == Pattern::Node::Kind::Object && node.value.is_bound() && std::ranges::any_of(addressed_, is_like))
      py::escape("it takes the id() of an object that it makes, and that may outlive the call");
  }
}

// What is written back is the object's whole contents, so all of them must be as they were.
void Inputs::write(Object& object) {
  if (written_.insert(&object).second)
    if (const int source = register_of(object); !registers_[source].is_read) read_whole(source);
  if (options_.hidden_state && *options_.hidden_state) (*options_.hidden_state)->write(object);
}

py::List& Inputs::tail_of(py::List& list) {
  if (const auto found = tails_.find(&list); found != tails_.end()) return *found->second;
  const int source = register_of(list);
  const Route route = registers_[source].route;
  if (!options_.used_lists || options_.used_lists->contains(route.path) || registers_[source].is_read ||
      route.in_library || list.cls() != py::types.list)
    return list;
  const py::Unstaged unstaged;  // So that it counts as the caller's.
  py::List& tail = *(tails_[&list] = py::make<py::List>());
  guard_.reads.push_back({.kind = Read::Kind::Tail, .source = source, .slot = add_register(tail, route)});
  registers_.back().is_read = true;
  return tail;
}

void Inputs::read_attribute(int source, py::Name name) {
  Register& holder = registers_[source];
  if (std::ranges::find(holder.attributes_read, name) != holder.attributes_read.end()) return;
  holder.attributes_read.push_back(name);
  auto& instance = static_cast<py::Instance&>(*holder.object);
  const int slot = instance.layout->find(name);
  Value value = slot < 0 ? Value() : instance.slots[slot];
  const Route route{hash_combine(holder.route.path, name->hash()), &instance, false};
  Expected expected = expect(value, route, true);
  if (expected.kind == Expected::Kind::Number) {
    Contents contents = instance.contents();
    contents.fields[slot] = value;
    replace(instance, std::move(contents));
  }
  add_read({Read::Kind::Attribute, source, {std::move(expected)}, instance.layout, name, slot});
}

void Inputs::read_whole(int source) {
  Register& holder = registers_[source];
  holder.is_read = true;
  Object& object = *holder.object;
  if (tails_.contains(&object)) {
    options_.used_lists->insert(holder.route.path);
    throw Restart{};
  }
  const Kind kind = object.kind();
  if (kind == Kind::Array) {
    const Guard::Views views = trace_.has_exact_views && takes_tensors_ ? Guard::Views::None
                               : is_numpy_class(object.cls())           ? Guard::Views::Dense
                                                                        : Guard::Views::Any;
    if (Guard::passes_for_base(static_cast<Array&>(object), views)) return read_array(source, views);
  }

  Contents contents = object.contents();
  Read read{Read::Kind::Whole, source, {}, contents.layout};
  bool is_changed = false;
  for (std::size_t i = 0; i < contents.fields.size(); ++i) {
    Route route{hash_combine(holder.route.path, i), holder.route.owner, holder.route.in_library};
    if (py::Instance::has_kind(kind))
      route = {hash_combine(holder.route.path, static_cast<py::Instance&>(object).layout->name_at(i)->hash()), &object,
               false};
    if (kind == Kind::Function) route.in_library = static_cast<py::Function&>(object).code->source->is_library;
    const bool is_key = kind == Kind::Set || (kind == Kind::Dict && i % 2 == 0);
    read.fields.push_back(expect(contents.fields[i], route, !is_key));
    is_changed = is_changed || read.fields.back().kind == Expected::Kind::Number;
  }
  if (is_changed) replace(object, std::move(contents));
  add_read(std::move(read));
}

// A function's code can be learnt with no barrier, so it is read as soon as it is met.
void Inputs::add_read(Read read) {
  guard_.reads.push_back(std::move(read));
  while (!unread_functions_.empty()) {
    const int next = unread_functions_.back();
    unread_functions_.pop_back();
    read_whole(next);
  }
}

bool Inputs::varies(const Route& route, std::size_t step, std::uint64_t value) {
  if (!options_.history || !options_.history->varies(hash_combine(route.path, step), value, route.owner)) return false;
  return has_promoted_ = true;
}

Expected Inputs::expect(Value& value, const Route& route, bool may_promote) {
  if (value.is(Kind::Unknown)) return {Expected::Kind::Any};  // An earlier read has bound it.
  const auto number_varies = [&] {
    if (route.in_library || !(value.is_int() || value.is_float())) return false;
    const auto bits = value.is_int() ? value.as_int() : std::bit_cast<std::int64_t>(value.as_float());
    return varies(route, static_cast<std::size_t>(value.tag()), static_cast<std::uint64_t>(bits));
  };
  if (may_promote && !options_.arguments_only && (is_mutable_number(value) || number_varies())) {
    Expected expected{.kind = Expected::Kind::Number, .cls = py::class_of(value)};
    expected.target = static_cast<int>(guard_.parameter_count);
    const DType dtype = number_dtype(value.is_object() ? plain_number(value) : value);
    const DataRef data = trace_.data_of(add_parameter(ir::Type::scalar(dtype)), /*is_inactive=*/true);
    value = value.is_object() ? Value(py::make<MutableNumber>(data)) : Value(py::make<Unknown>(data));
    return expected;
  }
  if (!value.is_object() || !is_transparent(*value.object())) return {Expected::Kind::Same, value};

  Object& object = *value.object();
  if (const auto found = index_.find(&object); found != index_.end())
    return {.kind = Expected::Kind::Alias, .target = found->second};
  Expected expected{Expected::Kind::Object, {}, object.cls(), &typeid(object), add_register(object, route)};
  if (py::Instance* side = object.attributes(); side && side != &object) expected.side = add_register(*side, route);
  if (value.is(Kind::Function) || value.is(Kind::Method)) unread_functions_.push_back(expected.target);
  return expected;
}

void Inputs::read_array(int source, Guard::Views views) {
  Register& holder = registers_[source];
  auto& array = static_cast<Array&>(*holder.object);
  holder.root = &array.root();
  ++arrays_by_root_[holder.root];
  DataRef data = [&] {
    const py::Unstaged unstaged;
    // A view's base may be standing in for a parameter by now.
    const auto base = std::ranges::find(originals_, Ref<Object>(array.base()), &Snapshot::object);
    if (base == originals_.end()) return array.read();
    Contents standing_in = base->object->contents();
    base->object->restore(base->contents);
    DataRef concrete = array.read();
    base->object->restore(std::move(standing_in));
    return concrete;
  }();
  Read read{.kind = Read::Kind::Constant, .source = source, .views = views, .is_read_only = array.is_read_only()};
  const bool has_labels = may_hold_labels(array, *data) && !(options_.arguments_only && takes_tensors_);
  has_read_labels_ = has_read_labels_ || has_labels;
  // A NumPy scalar is known until it varies, as a Python number is.
  const bool is_constant = is_constant_class(array.cls()) || (has_labels && options_.knows_labels) ||
                           (is_numpy_scalar(array, *data) && !options_.arguments_only);
  const bool may_promote = options_.history && !holder.route.in_library && (!has_labels || options_.promotes_labels);
  const bool is_operand = !is_constant || (may_promote && varies(holder.route, 0, fingerprint(data->tensor())));
  if (is_operand && takes_tensors_) {
    data = tensor_parameter(read, *data, symbolic_axes(holder, *data));
  } else {
    read.object = data;
  }
  replace(array, {array.cls(), Array::layout_of_base(read.is_read_only), {data}, array.attributes()});
  add_read(std::move(read));
}

// The array's entry of a Signature: as declared, or else with the extents that have varied promoted.
// Promoted axes that are equal now are taken to stay equal. Extents 0 and 1 stay static, as they broadcast otherwise.
std::vector<std::int64_t> Inputs::symbolic_axes(const Register& array, const Data& data) {
  const auto declared = declared_.find(array.object.get());
  if (declared != declared_.end() && declared->second.size() == data.rank())
    return {declared->second.begin(), declared->second.end()};
  std::vector<std::int64_t> axes(data.rank());
  if (tracing::is_weight_class(array.object->cls())) return axes;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::int64_t extent = data.shape()[axis];
    if (extent > 1 && varies(array.route, hash_combine(axes.size(), axis), extent)) axes[axis] = -extent;
  }
  return axes;
}

DataRef Inputs::tensor_parameter(Read& read, const Data& data, std::span<const std::int64_t> axes) {
  ir::Extents shape(data.shape());
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    if (axes[axis] != 0) shape[axis] = ir::kSymbolic;
  read.kind = Read::Kind::Tensor;
  read.type = ir::Type::tensor(data.dtype(), shape);
  read.parameter = static_cast<int>(guard_.parameter_count);
  const ValueId parameter = add_parameter(read.type);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis] == 0) continue;
    std::size_t number = symbols_.size();
    if (axes[axis] != kUnshared) number = symbol_numbers_.try_emplace(axes[axis], number).first->second;
    if (number == symbols_.size()) symbols_.push_back(extent_in_prologue(parameter, axis));
    trace_.builder.assume_dim(parameter, axis, symbols_[number]);
    read.symbols.push_back({axis, number, axes[axis] < kUnshared ? 2 : 0});
  }
  return trace_.data_of(parameter);
}

ValueId Inputs::extent_in_prologue(ValueId tensor, std::size_t axis) {
  ir::Builder& builder = trace_.builder;
  const ir::Type* const types[] = {ir::Type::scalar(DType::I64)};
  builder.open();
  prologue_.push_back(builder.append(Opcode::Dim, {tensor}, types, {.ints = {static_cast<std::int64_t>(axis)}}));
  builder.close();
  return *parameters_.insert(trace_.function[prologue_.back()].results[0]).first;
}

ValueId Inputs::add_parameter(const ir::Type* type) {
  ++guard_.parameter_count;
  return *parameters_.insert(trace_.builder.add_parameter(type)).first;
}

void Inputs::replace(Object& object, Contents contents) {
  originals_.push_back({&object, object.contents()});
  object.restore(std::move(contents));
}

void Inputs::detach(Pattern& pattern) {
  check_addresses(pattern);
  for (Pattern::Node& node : pattern.nodes) {
    if (node.kind != Pattern::Node::Kind::Exact || !node.value.is_object()) continue;
    if (const auto found = index_.find(node.value.object()); found != index_.end()) {
      node.host = found->second;
      node.value = {};
    }
  }
  for (Pattern::Root& root : pattern.roots) {
    root.host = register_of(*root.object);
    if (root.object->kind() == Kind::Array) note_written_array(root.host);
    root.object = {};
  }
}

void Inputs::note_written_array(int source) {
  guard_.written_arrays.push_back(source);
  const Array* root = registers_[source].root;
  if (!root) return;
  if (arrays_by_root_[root] > 1) trace_.require_exact_views();
  // Only a base is updated in place. A NumPy view that passed for one would be copied in and out whole.
  const Object& array = *registers_[source].object;
  if (!is_numpy_class(array.cls())) return;
  if (root != &array) trace_.require_exact_views();
  for (Read& read : guard_.reads)
    if (read.source == source) read.views = Guard::Views::None;
}

void Inputs::finish_function() {
  std::vector<ir::OpId>& ops = trace_.function.body.ops;
  ops.insert(ops.begin(), prologue_.begin(), prologue_.end());
}

}  // namespace msc::specialize
