#include "middle/specialize/control/slots.h"

#include <unordered_set>

#include "middle/specialize/specializer.h"
#include "middle/specialize/values/columns.h"

namespace msc::specialize {

// The renaming of one class of tensor, at one back edge.
class Slots::Gathering {
 public:
  Gathering(Slots& slots, State& state, const JoinOptions& options, const AliasClass& alias_class)
      : slots_(slots), state_(state), options_(options), alias_class_(alias_class) {}

  void run() && {
    for (const Snapshot& written : state_.heap) contents_.emplace(written.object.get(), written.contents);
    for (const Snapshot& written : state_.heap)
      if (!is_fresh(*written.object)) find_holders(*written.object);
    if (!std::ranges::all_of(slots_.all_, [&](const Object* slot) { return can_refill(*slot); })) return;

    HeapDelta changes;
    within(state_.region, builder_, [&] {
      for (Holder& holder : holders_) move(holder, changes);
    });
    for (const Holder& holder : holders_)
      if (holder.slot) changes.push_back({holder.container, contents_of(*holder.container)});
    state_.heap = combine(std::move(state_.heap), std::move(changes));
  }

 private:
  // A field that holds a tensor or a Choice.
  struct Holder {
    Ref<Object> container;
    std::size_t field;
    Ref<Array> slot;              // Null if it has nothing to move.
    std::vector<Object*> moving;  // By alternative; null for those that stay.
    ValueId identity{};           // Equal in two holders exactly when they hold one tensor that moves.
  };

  bool is_fresh(const Object& object) const { return context_.journal.birth(object) >= options_.epoch; }

  Contents& contents_of(const Object& object) {
    const auto found = contents_.find(&object);
    return found != contents_.end() ? found->second : contents_[&object] = object.contents();
  }

  // Natives expect the fields of other objects, and a dict's keys, to be what they made them.
  bool may_hold_choice(const Object& container, std::size_t field) {
    const Kind kind = container.kind();
    if (kind == Kind::Dict) return field % 2 == 1;
    if (kind == Kind::List) return !is_run_time_list(contents_of(container));
    return kind == Kind::Frame || kind == Kind::Cell || kind == Kind::Tuple || kind == Kind::Instance;
  }

  void find_holders(Object& container) {
    py::check_native_stack();
    const Contents& contents = contents_of(container);
    for (std::size_t field = 0; field < contents.fields.size(); ++field) {
      const Value& value = contents.fields[field];
      const bool may_move = may_hold_choice(container, field);
      if (may_move && (value.is(Kind::Choice) || value.is(Kind::Array))) holders_.push_back({&container, field});
      visit(value, may_move);
    }
    visit(contents.attributes, false);
  }

  void visit(const Value& value, bool may_move) {
    if (const auto* choice = value.as<Choice>()) {
      for (const Value& each : choice->alternatives) visit(each, may_move);
    } else if (value.is_object()) {
      Object& object = *value.object();
      if (!may_move) pinned_.insert(&object);
      if (is_fresh(object) && !is_atom(object) && seen_.insert(&object).second) find_holders(object);
    }
  }

  // Whether the slot may be given another tensor's data. Its alias links would not move with the data, which is
  // harmless as long as the program writes to no tensor of this class.
  bool can_refill(const Object& slot) {
    if (pinned_.contains(&slot)) return false;
    if (!context_.aliases.is_tracked(slot) || AliasClass::of(slot) != alias_class_) return true;
    Specializer& specializer = Specializer::current();
    if (specializer.policy.written.contains(alias_class_)) return false;
    specializer.untraced.insert(alias_class_);
    return true;
  }

  bool moves(const Value& value) {
    const Array* tensor = as_tensor(value);
    if (!tensor || tensor->base() || pinned_.contains(tensor)) return false;
    if (!slots_.all_.contains(tensor) && (!is_fresh(*tensor) || context_.aliases.is_tracked(*tensor))) return false;
    return tensor->cls() == plain_class(tensor->cls()) && !contents_of(*tensor).attributes.is_bound() &&
           AliasClass::of(*tensor) == alias_class_;
  }

  Data* data_in(const Object& tensor) { return contents_of(tensor).fields[0].as<Data>(); }

  // The contents of a slot that no variable holds.
  DataRef no_data(const ir::Type* type) {
    if (type->is_static()) return context_.trace.data_of(builder_.undef(type));
    ir::Extents shape;
    for (const std::int64_t extent : type->shape) shape.push_back(std::max<std::int64_t>(extent, 0));
    return tracing::data_of(ir::Tensor::uninitialized(type->dtype, shape));
  }

  Ref<Array> next_slot(const Object& model, const ir::Type* type) {
    Ref<Array>& slot = slots_.by_holder_[{type, taken_[type]++}];
    if (!slot) {
      slot = py::make<Array>(model.cls(), no_data(type));
      slot->born = slot->saved = slots_.birth_;
      slots_.all_.insert(slot.get());
    }
    return slot;
  }

  ValueId index(std::size_t value) { return builder_.index(static_cast<std::int64_t>(value)); }

  ValueId select(ValueId a, ValueId b, ValueId if_equal, ValueId otherwise) {
    return builder_.apply(Opcode::Select, {builder_.apply(Opcode::Eq, {a, b}), if_equal, otherwise});
  }

  // The data at this position among the sources, with none past their end.
  DataRef pick_data(ValueId position, std::span<const Object* const> sources, const ir::Type* type) {
    std::vector<DataRef> options;
    for (const Object* source : sources) options.emplace_back(data_in(*source));
    options.push_back(no_data(type));
    if (const std::optional<std::int64_t> known = builder_.known_int(position)) return options[*known];
    std::vector<ir::Region> arms;
    for (const DataRef& option : options) arms.push_back({.yields = {context_.trace.value_of(*option)}});
    const ir::OpId either = builder_.append(Opcode::If, {position}, {&type, 1}, {}, std::move(arms));
    return context_.trace.data_of(context_.trace.function[either].results[0]);
  }

  static bool may_share(const Holder& a, const Holder& b) {
    return std::ranges::any_of(a.moving, [&](Object* each) { return each && std::ranges::count(b.moving, each) > 0; });
  }

  // Gives the holder its slot, and appends the selects that pick its data and its new tag at run time.
  void move(Holder& holder, HeapDelta& changes) {
    const Value held = contents_of(*holder.container).fields[holder.field];
    const auto* choice = held.as<Choice>();
    const std::vector<Value> before = choice ? choice->alternatives : std::vector{held};
    const ValueId tag = choice ? choice->tag : index(0);

    std::vector<const Object*> sources;
    const ir::Type* type = nullptr;
    for (const Value& each : before) {
      if (!holder.moving.emplace_back(moves(each) ? each.object() : nullptr)) continue;
      const ir::Type* own = data_in(*sources.emplace_back(each.object()))->type();
      type = type ? ir::join(type, own) : own;
    }
    if (sources.empty()) return;
    if (Identities::covers(*sources[0])) Specializer::current().give_up_identities();
    holder.slot = next_slot(*sources[0], type);

    std::vector<Value> after;
    const ValueId none = index(sources.size());
    ValueId new_tag = index(before.size() - sources.size()), source = none;
    holder.identity = builder_.index(-1 - (&holder - holders_.data()));
    for (std::size_t old = 0, moved = 0; old < before.size(); ++old) {
      if (const Object* tensor = holder.moving[old]) {
        const std::size_t identity = identities_.try_emplace(tensor, identities_.size()).first->second;
        holder.identity = select(tag, index(old), index(identity), holder.identity);
        source = select(tag, index(old), index(moved++), source);
      } else {
        new_tag = select(tag, index(old), index(after.size()), new_tag);
        after.push_back(before[old]);
      }
    }
    after.emplace_back(holder.slot);
    // The first holder of a tensor keeps it, so that one is asked last.
    for (const Holder* earlier = &holder; earlier-- != holders_.data();) {
      if (!may_share(holder, *earlier)) continue;
      new_tag = select(holder.identity, earlier->identity, index(after.size()), new_tag);
      source = select(holder.identity, earlier->identity, none, source);
      after.emplace_back(earlier->slot);
    }

    Contents filled = holder.slot->contents();
    filled.fields = {pick_data(source, sources, type)};
    changes.push_back({holder.slot, std::move(filled)});
    const std::optional<std::int64_t> known = after.size() == 1 ? 0 : builder_.known_int(new_tag);
    contents_of(*holder.container).fields[holder.field] =
        known ? after[*known] : py::make<Choice>(new_tag, std::move(after));
    kept_.push_back(held);
  }

  Slots& slots_;
  State& state_;
  const JoinOptions& options_;
  const JoinContext& context_ = Specializer::current().context;
  const AliasClass& alias_class_;
  ir::Builder& builder_ = context_.trace.builder;
  std::unordered_map<const Object*, Contents> contents_;
  std::unordered_set<const Object*> seen_;
  std::unordered_set<const Object*> pinned_;  // Held where no Choice may stand.
  std::vector<Holder> holders_;
  std::unordered_map<const Object*, std::size_t> identities_;
  std::unordered_map<const ir::Type*, std::size_t> taken_;
  std::vector<Value> kept_;  // So that addresses stay distinct.
};

void Slots::gather(State& state, const JoinOptions& options) {
  for (const AliasClass& alias_class : options.no_merge)
    if (alias_class.kind == Kind::Array) Gathering(*this, state, options, alias_class).run();
}

}  // namespace msc::specialize
