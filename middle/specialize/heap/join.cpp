#include "middle/specialize/heap/join.h"

#include <map>
#include <typeinfo>
#include <unordered_set>

#include "middle/specialize/cache/inputs.h"
#include "middle/specialize/heap/budget.h"
#include "middle/specialize/values/lists.h"
#include "middle/specialize/values/mixed.h"

namespace msc::specialize {
namespace {

using Node = Pattern::Node;
using Source = Joined::Source;

// What each state has at one position, such as a field. It is empty for a state in which the position does not exist.
template <class T>
using PerState = std::vector<std::optional<T>>;

template <class T>
const T& first_of(const PerState<T>& items) {
  return **std::ranges::find_if(items, [](const std::optional<T>& item) { return item.has_value(); });
}

template <class T, class Test>
bool all_present(const PerState<T>& items, Test test) {
  return std::ranges::all_of(items, [&](const std::optional<T>& item) { return !item || test(*item); });
}

bool all_of_one_length(const PerState<Contents>& lists) {
  return all_present(lists, [&](const Contents& list) { return have_one_length(first_of(lists), list); });
}

bool has_one_element(ir::Shape shape) { return shape.empty() || (shape.size() == 1 && shape[0] == 1); }

// Whether objects of one C++ type and class have the same keys, or whatever else cannot be left to run time.
bool same_structure(Kind kind, const Contents& a, const Contents& b) {
  if (a.layout != b.layout || a.fields.size() != b.fields.size()) return false;
  const std::size_t stride = kind == Kind::Dict || kind == Kind::Method ? 2 : kind == Kind::Set ? 1 : 0;
  for (std::size_t i = 0; stride > 0 && i < a.fields.size(); i += stride)
    if (!same_atom(a.fields[i], b.fields[i])) return false;
  return true;
}

bool may_hold_data(const Object& object) {
  const Kind kind = object.kind();
  return kind == Kind::Tuple || kind == Kind::List || kind == Kind::Dict || kind == Kind::Set ||
         kind == Kind::Instance || kind == Kind::Array;
}

bool raised_alike(const py::Exception& a, const py::Exception& b) {
  return std::ranges::equal(a.places, b.places, [](const py::Place& x, const py::Place& y) {
    return x.source == y.source && x.span.begin == y.span.begin;
  });
}

// Gives instances that got different attributes one layout, in which an absent attribute is unbound.
void align_attributes(PerState<Contents>& items) {
  const auto layout_of = [](const Contents& contents) { return static_cast<const py::Layout*>(contents.layout); };
  const py::Layout* all = layout_of(first_of(items));
  if (all_present(items, [&](const Contents& contents) { return contents.layout == all; })) return;
  for (const std::optional<Contents>& contents : items) {
    for (std::size_t slot = 0; contents && slot < contents->fields.size(); ++slot)
      if (const py::Name name = layout_of(*contents)->name_at(slot); all->find(name) < 0) all = all->with(name);
  }
  for (std::optional<Contents>& contents : items) {
    if (!contents) continue;
    std::vector<Value> fields(all->size());
    for (std::size_t slot = 0; slot < contents->fields.size(); ++slot)
      fields[all->find(layout_of(*contents)->name_at(slot))] = contents->fields[slot];
    contents->fields = std::move(fields);
    contents->layout = all;
  }
}

// The dtype that stands for all of the real scalars among the alternatives. Nothing if they are not several, or if they
// are all known, and may be needed so.
std::optional<DType> common_dtype(std::span<const PerState<Value>> alternatives) {
  std::vector<DType> dtypes;
  bool are_known = true;
  for (const PerState<Value>& alternative : alternatives) {
    const std::optional<DType> dtype = scalar_dtype(first_of(alternative));
    if (!dtype) continue;
    dtypes.push_back(*dtype);
    are_known = are_known && all_present(alternative, [&](const Value& value) {
                  return ready_scalar_value(value, *dtype)->is_known();
                });
  }
  if (dtypes.size() < 2 || are_known) return std::nullopt;
  const auto [narrowest, widest] = std::ranges::minmax(dtypes);
  return widest == DType::F64 || narrowest == widest ? std::optional(widest) : std::nullopt;
}

class Joiner {
 public:
  // `shared` holds fresh objects that must keep their identity. If one turns out to have two holders only after it
  // has been copied, it is added there, and the join must be repeated.
  Joiner(std::span<const State> states, const JoinContext& context, const JoinOptions& options,
         std::set<const Object*>& shared)
      : states_(states),
        context_(context),
        options_(options),
        shared_(shared),
        builder_(context.trace.builder),
        indices_(states.size()) {
    for (std::size_t state = 0; state < states.size(); ++state)
      for (const Snapshot& written : states[state].heap)
        indices_[state].contents[written.object.get()] = &written.contents;
  }

  Joined run() && {
    std::unordered_set<const Object*> seen;
    for (const State& state : states_) {
      for (const auto& [object, contents] : state.heap)
        if (!is_fresh(*object) && seen.insert(object.get()).second) join_root(*object);
    }
    PerState<Value> values;
    for (const State& state : states_) values.emplace_back(state.value);
    pattern_.value = join(values);
    if (options_.for_host && context_.aliases.identities)
      for (const Ref<Object>& host : context_.aliases.identities->hosts())
        pattern_.hosts.push_back(add({Node::Kind::Exact, host}));
    // A list that was stacked after one of its items had been copied has frozen that item.
    for (const StateIndex& index : indices_) {
      for (const auto& [object, node] : index.copied_by)
        if (context_.aliases.is_frozen(*object)) stand_for(node, *object);
    }
    return std::move(joined_);
  }

 private:
  struct StateIndex {
    std::unordered_map<const Object*, const Contents*> contents;
    std::unordered_map<Object*, int> copied_by;  // The first node that stands for a fresh mutable object.
  };

  bool is_fresh(const Object& object) const {
    return context_.journal.birth(object) >= options_.epoch || (options_.copies_written && holds_written(object));
  }

  // Whether the host would see stale data in it, until the call ends and its writes are made.
  bool holds_written(const Object& root) const {
    std::unordered_set<const Object*> seen{&root};
    for (std::vector<const Object*> unread{&root}; !unread.empty();) {
      const Object& object = *unread.back();
      unread.pop_back();
      if (context_.inputs.is_written(object)) return true;
      if (!may_hold_data(object)) continue;
      for (const Value& field : object.contents().fields) {
        if (field.is_object() && may_hold_data(*field.object()) && seen.insert(field.object()).second)
          unread.push_back(field.object());
      }
    }
    return false;
  }

  // What a loop makes cannot be told apart by identity, since each trip would add an alternative.
  bool is_transient(const Object& object) const {
    return is_fresh(object) || context_.journal.birth(object) >= options_.loop_epoch;
  }

  bool is_outer(ValueId value) const {
    if (context_.trace.function[value].constant) return true;
    return !options_.for_host &&
           (static_cast<std::size_t>(value) < options_.first_value || context_.inputs.is_parameter(value));
  }

  Contents contents_in(std::size_t state, Object& object) {
    if (const auto found = indices_[state].contents.find(&object); found != indices_[state].contents.end())
      return *found->second;
    context_.budget.charge_comparison();
    if (context_.journal.is_host(object)) context_.inputs.read(object, nullptr);
    if (options_.for_host) context_.aliases.note_use(object);
    return object.contents();
  }

  int add(Node node) {
    pattern_.nodes.push_back(std::move(node));
    return static_cast<int>(pattern_.nodes.size() - 1);
  }

  // Whether the value means the same after the join.
  bool outlives(const Value& value) const {
    if (!value.is_object()) return true;
    if (value.is(Kind::Data) || value.is(Kind::Unknown)) return false;
    if (options_.all_tensors && value.is(Kind::Array)) return false;
    return !is_fresh(*value.object()) || is_atom(*value.object());
  }

  // Gives the node for one position.
  int join(const PerState<Value>& values) {
    const Value& first = first_of(values);
    if (outlives(first) && all_present(values, [&](const Value& value) { return same_atom(first, value); })) {
      if (options_.for_host && first.is_object()) context_.aliases.note_use(*first.object());
      return add({Node::Kind::Exact, first});
    }
    py::check_native_stack();
    if (first.is(Kind::Data)) return join_data(values);
    if (const std::optional<PerState<Value>> simpler = simplified(values)) return join(*simpler);

    // Values that can merge gather in one alternative. Choices are flattened, so none holds another.
    std::vector<PerState<Value>> alternatives;
    std::vector<Source> tags(values.size());
    for (std::size_t state = 0; state < values.size(); ++state) {
      if (!values[state]) continue;
      if (const auto* choice = values[state]->as<Choice>()) {
        tags[state].value = choice->tag;
        for (const Value& each : choice->alternatives) tags[state].tags.push_back(place(alternatives, state, each));
      } else {
        tags[state].value = builder_.index(place(alternatives, state, *values[state]));
      }
    }
    if (alternatives.size() == 1) return merge(alternatives[0]);

    Node node{Node::Kind::Choice, {}, leaf_of({ir::Type::scalar(DType::I64)}, std::move(tags))};
    if (!options_.for_host) node.common = share_value(values, alternatives);
    for (const PerState<Value>& alternative : alternatives) {
      if (const Value& each = first_of(alternative); each.is(Kind::Cell) || each.is(Kind::Frame))
        py::escape("which variable a closure shares depends on a run-time condition");
      // The tag may pick another alternative, so nothing else may take its extents from this one.
      const ScopedValue own_extents(extents_, extents_);
      node.children.push_back(join(alternative));
    }
    return add(std::move(node));
  }

  // Gives every alternative of the scalars' common dtype the value of whichever scalar each state has, so that they
  // take one leaf. The result is the position of one of them.
  int share_value(const PerState<Value>& values, std::vector<PerState<Value>>& alternatives) {
    const std::optional<DType> dtype = common_dtype(alternatives);
    if (!dtype) return Pattern::kNone;
    std::vector<DataRef> common(values.size());
    for (std::size_t state = 0; state < values.size(); ++state) {
      if (!values[state] || (common[state] = ready_scalar_value(*values[state], *dtype))) continue;
      within(states_[state].region, builder_, [&] { common[state] = scalar_value(*values[state], *dtype); });
    }
    int position = Pattern::kNone;
    for (PerState<Value>& alternative : alternatives) {
      const Value model = first_of(alternative);
      if (scalar_dtype(model) != dtype) continue;
      position = static_cast<int>(&alternative - alternatives.data());
      for (std::size_t state = 0; state < values.size(); ++state)
        if (common[state]) alternative[state] = kept_.emplace_back(scalar_like(model, common[state]));
    }
    return position;
  }

  std::optional<PerState<Value>> simplified(const PerState<Value>& values) {
    const auto is_cell = [](const std::optional<Value>& value) { return value && value->is(Kind::Cell); };
    const auto is_unbound = [](const std::optional<Value>& value) { return value && !value->is_bound(); };
    if (std::ranges::none_of(values, is_cell) || std::ranges::none_of(values, is_unbound))
      return stacked_tuples(values);
    // A frame lacks the Cell of a variable only on paths that will not look for it.
    PerState<Value> cells = values;
    std::ranges::replace_if(cells, is_unbound, std::nullopt);
    return cells;
  }

  // Tuples of different lengths, as tuples of run-time length. Nothing if they are to stay as they are.
  std::optional<PerState<Value>> stacked_tuples(const PerState<Value>& values) {
    const auto is_plain = [](const Value& value) { return py::class_of(value) == py::types.tuple; };
    const auto is_tuple = [&](const Value& value) {
      return value.is_object() && (is_plain(value) || py::class_of(value) == run_time_tuple);
    };
    if (!all_present(values, is_tuple) || all_present(values, std::not_fn(is_plain))) return std::nullopt;
    if (!options_.stacks_tuples && all_present(values, is_plain)) return std::nullopt;
    PerState<Contents> tuples(values.size());
    for (std::size_t state = 0; state < values.size(); ++state)
      if (values[state]) tuples[state] = contents_in(state, *values[state]->object());
    if (all_of_one_length(tuples) || !stack_lists(tuples)) return std::nullopt;
    PerState<Value> stacked(values.size());
    for (std::size_t state = 0; state < values.size(); ++state) {
      if (tuples[state])
        stacked[state] = kept_.emplace_back(copy_with(*py::make<py::List>(), std::move(*tuples[state])));
    }
    return stacked;
  }

  // Puts the value in the first alternative that it can merge with, or else in a new one, and gives its position.
  // One that has the very same value is preferred, since that stays Exact.
  std::int64_t place(std::vector<PerState<Value>>& alternatives, std::size_t state, const Value& value) {
    context_.budget.check();
    const auto has_same = [&](const PerState<Value>& members) {
      context_.budget.charge_comparison();
      return std::ranges::any_of(members, [&](const auto& member) { return member && same_atom(*member, value); });
    };
    const auto accepts = [&](const PerState<Value>& members) {
      for (std::size_t other = 0; other < members.size(); ++other)
        if (members[other] && !can_merge(other, *members[other], state, value)) return false;
      return true;
    };
    auto found =
        std::ranges::find_if(alternatives, [&](const auto& m) { return !m[state] && has_same(m) && accepts(m); });
    if (found == alternatives.end())
      found = std::ranges::find_if(alternatives, [&](const auto& m) { return !m[state] && accepts(m); });
    if (found == alternatives.end()) found = alternatives.insert(found, PerState<Value>(states_.size()));
    (*found)[state] = value;
    return found - alternatives.begin();
  }

  bool can_merge(std::size_t state_a, const Value& a, std::size_t state_b, const Value& b) {
    context_.budget.charge_comparison();
    if (same_atom(a, b)) return true;
    if (is_scalar(a) || is_scalar(b)) return is_scalar(a) && is_scalar(b) && number_dtype(a) == number_dtype(b);
    return a.is_object() && b.is_object() && can_merge(state_a, *a.object(), state_b, *b.object());
  }

  bool is_no_merge(const Object& object) const {
    return !options_.no_merge.empty() && object.is_mutable() && options_.no_merge.contains(AliasClass::of(object));
  }

  bool must_stay(const Object& object) const {
    return is_no_merge(object) && (!is_fresh(object) || shared_.contains(&object));
  }

  bool can_merge(std::size_t state_a, Object& a, std::size_t state_b, Object& b) {
    if (typeid(a) != typeid(b) || is_atom(a) || must_stay(a) || must_stay(b)) return false;
    const Kind kind = a.kind();
    // Layers, functions and Parameters that already exist are told apart by identity.
    const bool is_data = kind == Kind::Tuple || kind == Kind::List || kind == Kind::Dict || kind == Kind::Cell ||
                         (kind == Kind::Array && (plain_class(a.cls()) == a.cls() || plain_class(b.cls()) == b.cls()));
    if (!is_data && !is_transient(a) && !is_transient(b)) return false;

    const Contents x = contents_in(state_a, a);
    const Contents y = contents_in(state_b, b);
    if (kind == Kind::Array && x.fields.size() > 1) {  // Two views of one structure, whose bases join.
      return x.cls == y.cls && x.fields.size() == y.fields.size() && same_atom(x.fields[1], y.fields[1]) &&
             can_merge(state_a, x.fields[0], state_b, y.fields[0]);
    }
    if (kind == Kind::Array) return can_merge_arrays(x, y);
    if (kind == Kind::List && !have_one_length(x, y)) {
      const bool may_stack = !options_.keeps_lists || is_run_time_list(x) || is_run_time_list(y);
      return may_stack && (x.cls == run_time_tuple) == (y.cls == run_time_tuple) &&
             common_element(x, reader(state_a), y, reader(state_b));
    }
    if (x.cls != y.cls) return false;
    if (kind == Kind::Exception && !raised_alike(static_cast<py::Exception&>(a), static_cast<py::Exception&>(b)))
      return false;
    if (kind == Kind::Instance || kind == Kind::Exception) return true;
    if (!same_structure(kind, x, y)) return false;
    for (std::size_t i = 0; kind == Kind::Function && i < x.fields.size(); ++i)
      if (x.fields[i].is(Kind::Cell) && !can_merge(state_a, x.fields[i], state_b, y.fields[i])) return false;
    return true;
  }

  bool can_merge_arrays(const Contents& x, const Contents& y) const {
    const auto* a = x.fields[0].as<Data>();
    const auto* b = y.fields[0].as<Data>();
    if (!a || !b || plain_class(x.cls) != plain_class(y.cls) || a->dtype() != b->dtype()) return false;
    return a->rank() == b->rank() ||
           (!options_.keeps_shapes && has_one_element(a->shape()) && has_one_element(b->shape()));
  }

  Reader reader(std::size_t state) {
    return [this, state](Object& object) { return contents_in(state, object); };
  }

  // Gives the node for values that can_merge has accepted.
  int merge(const PerState<Value>& values) {
    const Value& first = first_of(values);
    if (outlives(first) && all_present(values, [&](const Value& value) { return same_atom(first, value); }))
      return add({Node::Kind::Exact, first});
    return all_present(values, is_scalar) ? merge_numbers(values) : merge_objects(values);
  }

  ValueId id_of(const Data& data) { return data.is_known() ? builder_.constant(data.tensor()) : Trace::id_of(data); }

  int merge_numbers(const PerState<Value>& values) {
    const DType dtype = number_dtype(first_of(values));
    std::vector<Source> sources(values.size());
    for (std::size_t state = 0; state < values.size(); ++state)
      if (values[state]) sources[state].value = id_of(*from_number(*values[state], dtype));
    if (is_one_outer_value(sources)) return add({Node::Kind::Exact, first_of(values)});
    return add({Node::Kind::Number, {}, leaf_of({ir::Type::scalar(dtype)}, std::move(sources))});
  }

  // Whether every state has the same IR value, from before they parted. It then needs no leaf.
  bool is_one_outer_value(const std::vector<Source>& sources) const {
    std::optional<ValueId> one;
    for (const Source& source : sources) {
      if (source.value && one && one != source.value) return false;
      if (source.value) one = source.value;
    }
    return is_outer(*one);
  }

  int join_data(const PerState<Value>& values) {
    const Data& first = *first_of(values).as<Data>();
    const auto is_first = [&](const Value& value) { return value.object() == &first; };
    if (first.is_known() && !options_.all_tensors && all_present(values, is_first))
      return add({Node::Kind::Exact, first_of(values)});

    const ir::Type* type = nullptr;
    std::vector<Source> sources(values.size());
    for (std::size_t state = 0; state < values.size(); ++state) {
      if (!values[state]) continue;
      const Data& data = *values[state]->as<Data>();
      sources[state].value = id_of(data);
      const ir::Type* own = data.type();
      const bool widens = type && type->rank() + own->rank() == 1 && type->dtype == own->dtype;
      type = !type ? own : widens ? ir::Type::tensor(own->dtype, ir::Extents{1}) : ir::join(type, own);
      if (!type) py::escape("the dtype or rank of an array that is written depends on a run-time condition");
    }
    std::vector<std::vector<Source>> extents = extents_by_axis(values, *type);
    const auto is_settled = [&](const std::vector<Source>& axis) { return axis.empty() || is_one_outer_value(axis); };
    if (!options_.all_tensors && first.type() == type && is_one_outer_value(sources) &&
        std::ranges::all_of(extents, is_settled))
      return add({Node::Kind::Exact, first_of(values)});
    return add({Node::Kind::Data, {}, leaf_of({type}, std::move(sources), extents)});
  }

  std::vector<std::vector<Source>> extents_by_axis(const PerState<Value>& values, const ir::Type& type) {
    std::vector<std::vector<Source>> extents(type.is_static() ? 0 : type.rank());
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
      for (std::size_t state = 0; type.shape[axis] == ir::kSymbolic && state < values.size(); ++state) {
        Source& source = extents[axis].emplace_back();
        if (const Data* data = values[state] ? values[state]->as<Data>() : nullptr) {
          const std::int64_t known = data->shape()[axis];
          source.value = known == ir::kSymbolic ? Trace::extent_of(*data, axis) : builder_.index(known);
        }
      }
    }
    return extents;
  }

  // Positions that agree in every state share a leaf, and axes that agree share an extent.
  int leaf_of(Pattern::Leaf leaf, std::vector<Source> sources, const std::vector<std::vector<Source>>& extents = {}) {
    for (Source& source : sources) {
      std::int64_t position = 0;
      if (std::ranges::all_of(source.tags, [&](std::int64_t tag) { return tag == position++; })) source.tags.clear();
    }
    const int next = static_cast<int>(pattern_.leaves.size());
    const auto [entry, is_new] = leaves_.try_emplace({leaf.type, sources}, next);
    if (!is_new && !options_.all_tensors) return entry->second;
    for (std::size_t axis = 0; axis < extents.size(); ++axis) {
      Pattern::Extent& extent = leaf.extents.emplace_back();
      if (extents[axis].empty()) continue;
      if (is_one_outer_value(extents[axis])) {
        extent.outer = std::ranges::max(extents[axis]).value;
      } else if (const auto [like, is_first] = extents_.try_emplace(extents[axis], Pattern::Extent{{}, next, axis});
                 !is_first) {
        extent = like->second;
      }
    }
    pattern_.leaves.push_back(std::move(leaf));
    joined_.sources.push_back(std::move(sources));
    return next;
  }

  void join_root(Object& object) {
    PerState<Contents> contents;
    for (std::size_t state = 0; state < states_.size(); ++state) {
      const ScopedValue storing(py::interpreter.reads_to_store, true);
      contents.emplace_back(contents_in(state, object));
    }
    const int index = add({Node::Kind::Object});
    join_contents(index, object, contents);
    pattern_.roots.push_back({&object, index});
  }

  int merge_objects(const PerState<Value>& values) {
    std::vector<Object*> objects;
    for (const std::optional<Value>& value : values) objects.push_back(value ? value->object() : nullptr);
    const int index = static_cast<int>(pattern_.nodes.size());
    if (const auto [entry, is_new] = merged_.try_emplace(objects, index); !is_new) return entry->second;
    Object& model = **std::ranges::find_if(objects, [](const Object* object) { return object != nullptr; });
    add({Node::Kind::Object, model.blank()});

    PerState<Contents> contents(values.size());
    bool keeps_class = true;
    for (std::size_t state = 0; state < values.size(); ++state) {
      if (!objects[state]) continue;
      contents[state] = contents_in(state, *objects[state]);
      keeps_class = keeps_class && is_fresh(*objects[state]) && contents[state]->cls == first_of(contents).cls;
      note_copy(state, *objects[state], index);
    }
    if (context_.aliases.identities && Identities::covers(model)) join_identities(index, objects);
    if (model.kind() != Kind::Array || keeps_class || first_of(contents).fields.size() > 1) {
      join_contents(index, model, contents);
      return index;
    }
    PerState<Value> data(values.size());
    for (std::size_t state = 0; state < values.size(); ++state)
      if (contents[state]) data[state] = contents[state]->fields[0];
    const int child = join_data(data);
    pattern_.nodes[index].cls = plain_class(model.cls());
    pattern_.nodes[index].children = {child};
    return index;
  }

  void join_identities(int index, std::span<Object* const> arrays) {
    for (std::size_t part = 0; part < std::tuple_size_v<Identity>; ++part) {
      PerState<Value> numbers(arrays.size());
      for (std::size_t state = 0; state < arrays.size(); ++state)
        if (arrays[state]) numbers[state] = context_.aliases.identities->of(*arrays[state])[part];
      const int child = join(numbers);
      pattern_.nodes[index].identity.push_back(child);
    }
  }

  void stand_for(int node, Object& object) {
    std::vector<Ref<Object>>& sources = pattern_.nodes[node].sources;
    if (std::ranges::find(sources, Ref(&object)) == sources.end()) sources.emplace_back(&object);
  }

  // Records what the copy at `node` stands for. A fresh object with one holder needs no record: nothing else can
  // reach the original.
  void note_copy(std::size_t state, Object& object, int node) {
    if (!object.is_mutable()) return;
    if (options_.for_host) {
      if (context_.aliases.is_tracked(object)) joined_.published.push_back(&object);
      return;
    }
    if (states_[state].goes_on) context_.aliases.note_use(object);
    if (!is_fresh(object) || context_.aliases.is_tracked(object)) return stand_for(node, object);
    if (const auto [other, is_first] = indices_[state].copied_by.try_emplace(&object, node); !is_first) {
      if (is_no_merge(object)) shared_.insert(&object);
      stand_for(other->second, object);
      stand_for(node, object);
    }
  }

  void join_contents(int index, const Object& model, PerState<Contents>& contents) {
    const Kind kind = model.kind();
    if (kind == Kind::Instance || kind == Kind::Exception) align_attributes(contents);
    if (kind == Kind::List && !all_of_one_length(contents) && !stack_lists(contents))
      py::escape("a list whose length depends on a run-time condition holds items of different types or shapes");
    const Contents& first = first_of(contents);
    if (options_.for_host && is_run_time_list(first) && has_mutable_items(first.fields[1])) joined_.copies_items = true;
    if (!all_present(contents,
                     [&](const Contents& each) { return each.cls == first.cls && same_structure(kind, first, each); }))
      py::escape(fmt::format("what a {} holds depends on a run-time condition",
                             first.cls ? first.cls->name->text() : "container"));

    std::vector<int> children;
    PerState<Value> values(contents.size());
    for (std::size_t field = 0; field < first.fields.size(); ++field) {
      for (std::size_t state = 0; state < contents.size(); ++state)
        if (contents[state]) values[state] = contents[state]->fields[field];
      children.push_back(join(values));
    }
    const int attributes = join_attributes(contents);
    Node& node = pattern_.nodes[index];
    node.cls = first.cls;
    node.layout = first.layout;
    node.children = std::move(children);
    node.attributes = attributes;
  }

  int join_attributes(const PerState<Contents>& contents) {
    PerState<Value> values(contents.size());
    py::Instance* model = nullptr;
    for (std::size_t state = 0; state < contents.size(); ++state) {
      if (contents[state]) values[state] = contents[state]->attributes;
      if (contents[state] && values[state]->is_bound()) model = values[state]->as<py::Instance>();
    }
    if (!model) return Pattern::kNone;
    for (std::optional<Value>& value : values)
      if (value && !value->is_bound()) value = kept_.emplace_back(py::make<py::Instance>(model->cls()));
    return merge(values);
  }

  // Gives lists of different lengths the one form of a run-time list, if their items allow it.
  bool stack_lists(PerState<Contents>& lists) {
    std::optional<Element> element;
    for (std::size_t state = 0; state < lists.size(); ++state)
      if (lists[state] && !admit_items(element, *lists[state], reader(state))) return false;
    for (std::size_t state = 0; state < lists.size(); ++state) {
      if (!lists[state]) continue;
      const Reader use = [&](Object& item) {
        context_.aliases.note_use(item);
        return contents_in(state, item);
      };
      within(states_[state].region, builder_, [&] { stack_list(*lists[state], *element, use); });
      kept_.push_back(lists[state]->fields[1]);
    }
    joined_.made_list = true;
    return true;
  }

  std::span<const State> states_;
  const JoinContext& context_;
  const JoinOptions& options_;
  std::set<const Object*>& shared_;
  ir::Builder& builder_;
  std::vector<StateIndex> indices_;
  Joined joined_;
  Pattern& pattern_ = joined_.pattern;
  std::vector<Value> kept_;  // Temporaries, held so that no later object reuses an address in `merged_`.
  std::map<std::vector<Object*>, int> merged_;
  std::map<std::pair<const ir::Type*, std::vector<Source>>, int> leaves_;
  std::map<std::vector<Source>, Pattern::Extent> extents_;
};

}  // namespace

ir::Values Joined::leaves(std::size_t state, ir::Builder& builder) const {
  ir::Values values;
  for (std::size_t leaf = 0; leaf < sources.size(); ++leaf) {
    const ir::Type* type = pattern.leaves[leaf].type;
    const Source& source = sources[leaf][state];
    ValueId value = source.value ? *source.value : builder.undef(type);
    for (std::size_t tag = 0; tag < source.tags.size(); ++tag) {
      const ValueId renumbered = builder.index(source.tags[tag]);
      const ValueId is_it = builder.apply(Opcode::Eq, {*source.value, builder.index(static_cast<std::int64_t>(tag))});
      value = tag == 0 ? renumbered : builder.apply(Opcode::Select, {is_it, renumbered, value});
    }
    if (builder.type_of(value)->dtype != type->dtype)  // A Choice's tag may be a bool.
      value = builder.apply(Opcode::Cast, {value}, {.dtype = type->dtype});
    if (builder.type_of(value)->rank() < type->rank())
      value = builder.apply(Opcode::Reshape, {value, builder.index(1)});
    values.push_back(value);
  }
  return values;
}

bool Joined::needs_operations(std::size_t state, const ir::Builder& builder) const {
  for (std::size_t leaf = 0; leaf < sources.size(); ++leaf) {
    const Source& source = sources[leaf][state];
    if (!source.tags.empty() ||
        (source.value && !ir::admits(pattern.leaves[leaf].type, builder.type_of(*source.value))))
      return true;
  }
  return false;
}

Joined join(std::span<const State> states, const JoinContext& context, const JoinOptions& options) {
  for (std::set<const Object*> shared;;) {
    const std::size_t known = shared.size();
    Joined joined = Joiner(states, context, options, shared).run();
    if (shared.size() == known) return joined;
  }
}

void within(ir::Region* region, ir::Builder& builder, FunctionRef<void()> emit) {
  if (!region) return emit();
  ir::Values yields = std::move(region->yields);
  builder.reopen(std::move(*region));
  emit();
  *region = builder.close(std::move(yields));
}

}  // namespace msc::specialize
