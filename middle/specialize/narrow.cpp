#include "middle/specialize/narrow.h"

#include <unordered_map>

#include "frontend/python/evaluate.h"

namespace msc::specialize {
namespace {

class Narrower {
 public:
  Narrower(State& state, const Joining& joining, const void* site) : state_(state), joining_(joining), site_(site) {
    for (const Written& written : state.heap) written_[written.object.get()] = &written.contents;
    for (const Written& written : state.heap)
      if (!is_fresh(*written.object)) count_holders(written.contents);
  }

  void run() && {
    for (Written& written : state_.heap) {
      for (Value& field : written.contents.fields) {
        if (!field.is(py::Kind::Choice)) continue;
        auto& [before, after] = narrowed_[field.object()];
        if (!before.is_bound()) after = narrow(before = field);
        field = after;
      }
    }
  }

 private:
  bool is_fresh(const Object& object) const { return joining_.journal.birth(object) >= joining_.epoch; }

  Contents contents_of(const Object& object) const {
    const auto found = written_.find(&object);
    return found == written_.end() ? object.contents() : *found->second;
  }

  void count_holders(const Contents& contents) {
    for (const Value& field : contents.fields) count_holder(field, /*is_written=*/true);
    count_holder(contents.attributes, /*is_written=*/false);
  }

  // A Choice that cannot be replaced everywhere counts as two holders of its alternatives.
  void count_holder(const Value& value, bool is_written) {
    if (!value.is_object() || !is_fresh(*value.object())) return;
    py::check_native_stack();
    const bool is_new = ++holders_[value.object()] == 1;
    if (const auto* choice = value.as<Choice>()) {
      for (const Value& each : choice->alternatives)
        for (int times = is_written ? is_new : 2; times > 0; --times) count_holder(each, /*is_written=*/false);
    } else if (is_new && written_.contains(value.object())) {
      count_holders(contents_of(*value.object()));
    } else if (is_new && !is_atom(*value.object())) {
      const Contents contents = value.object()->contents();
      for (const Value& field : contents.fields) count_holder(field, /*is_written=*/false);
      count_holder(contents.attributes, /*is_written=*/false);
    }
  }

  // Null unless the value is a plain tensor that only its Choice holds.
  DataRef private_data(const Value& value) {
    const Array* tensor = as_tensor(value);
    if (!tensor || holders_[tensor] != 1 || tracing::plain_class(tensor->cls()) != tensor->cls()) return {};
    const Contents contents = contents_of(*tensor);
    return contents.attributes.is_bound() ? nullptr : contents.fields[0].as<Data>();
  }

  Value narrow(const Value& value) {
    const Choice& choice = *value.as<Choice>();
    const std::vector<Value>& items = choice.alternatives;
    for (std::size_t second = 1; second < items.size(); ++second) {
      const DataRef b = private_data(items[second]);
      for (std::size_t first = 0; b && first < second; ++first) {
        const DataRef a = private_data(items[first]);
        if (a && ir::join(a->type(), b->type())) return narrow(merged(choice, first, *a, second, *b));
      }
    }
    return items.size() == 1 ? items[0] : value;
  }

  Value merged(const Choice& choice, std::size_t first, const Data& a, std::size_t second, const Data& b) {
    Trace& trace = joining_.trace;
    ir::Builder& builder = trace.builder;
    std::vector<Value> items = choice.alternatives;
    ValueId tag = choice.tag;
    within(state_.region, builder, [&] {
      const auto position = [&](std::size_t index) { return builder.index(static_cast<std::int64_t>(index)); };
      const ValueId is_second = builder.apply(Opcode::Eq, {tag, position(second)});
      const ValueId moves_up = builder.apply(Opcode::Lt, {position(second), tag});
      tag = builder.apply(Opcode::Select, {moves_up, builder.apply(Opcode::Sub, {tag, position(1)}), tag});
      tag = builder.apply(Opcode::Select, {is_second, position(first), tag});

      const ir::Type* const type = ir::join(a.type(), b.type());
      std::vector<ir::Region> arms{{.yields = {trace.value_of(a)}}, {.yields = {trace.value_of(b)}}};
      const ir::OpId either = builder.append(Opcode::If, {is_second}, {&type, 1}, {}, std::move(arms));
      items[first] = make_like(*items[first].as<Array>(), trace.data_of(trace.function[either].results[0]));
    });
    for (const std::size_t index : {first, second})
      if (Object& source = *choice.alternatives[index].object(); joining_.aliases.is_tracked(source))
        joining_.aliases.link(*items[first].object(), source, site_, /*in_cycle=*/true);
    holders_[kept_.emplace_back(items[first]).object()] = 1;
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(second));
    return py::make<Choice>(tag, std::move(items));
  }

  State& state_;
  const Joining& joining_;
  const void* site_;
  std::unordered_map<const Object*, const Contents*> written_;
  std::unordered_map<const Object*, int> holders_;
  std::unordered_map<const Object*, std::pair<Value, Value>> narrowed_;
  std::vector<Value> kept_;  // So that addresses stay distinct.
};

}  // namespace

void narrow_choices(State& state, const Joining& joining, const void* site) { Narrower(state, joining, site).run(); }

}  // namespace msc::specialize
