// Using a Choice, which is a branch on its tag, and making one by a run-time index. This is all of defunctionalization:
//
//   layers[i](x)        %y = if %i { first layer's IR } { second layer's IR }
#include "frontend/objects/choices.h"

#include "middle/specialize/specializer.h"
#include "middle/specialize/values/lists.h"
#include "middle/specialize/values/mixed.h"

namespace msc::specialize {
namespace {

bool are_alike_tensors(std::span<const Value> items) {
  return std::ranges::all_of(items, [&](const Value& item) {
    Array* tensor = as_tensor(item);
    return tensor && tensor->cls() == plain_class(tensor->cls()) && tensor->read()->type()->is_static() &&
           tensor->read()->type() == as_tensor(items[0])->read()->type();
  });
}

Value pick_number(const Value& position, std::span<const Value> items) {
  const Reader read = [](Object& scalar) { return scalar.contents(); };
  std::optional<Element> element;
  admit_items(element, {py::types.tuple, nullptr, {items.begin(), items.end()}}, read);
  const tracing::FoldEverything table_is_constant;
  return item_at(tree_of(*element, items, read), position);
}

// A long sequence of few different strings, such as the bases of a gene or a column of labels.
struct Categories {
  std::vector<Value> names;
  std::vector<Value> codes;  // Of each item, its place among the names.
};

std::optional<Categories> as_categories(std::span<const Value> items) {
  constexpr std::size_t kMostNames = 32;
  constexpr std::size_t kFewestItems = 32;
  if (items.size() < kFewestItems) return std::nullopt;
  Categories found;
  for (const Value& item : items) {
    if (!item.is(Kind::Str)) return std::nullopt;
    const auto name = std::ranges::find_if(found.names, [&](const Value& each) { return same_atom(each, item); });
    found.codes.push_back(Value::integer(name - found.names.begin()));
    if (name == found.names.end()) found.names.push_back(item);
    if (found.names.size() > std::min(kMostNames, items.size() / 2)) return std::nullopt;
  }
  return found;
}

}  // namespace

Exit Specializer::fork_choice(const Value& choice, FunctionRef<Exits(const Value&)> use) {
  const Ref<Choice> held = choice.as<Choice>();  // An arm may overwrite the slot that `choice` is.
  choice_tags_.insert(held->tag);
  return fork(held->tag, held->alternatives.size(), [&](std::size_t each) { return use(held->alternatives[each]); });
}

Value Specializer::split(const Value& choice, FunctionRef<Value(const Value&)> use) {
  return fork_choice(choice, [&](const Value& each) { return Exits::only(Flow::Next, use(each)); }).value;
}

Flow Specializer::split_flow(const Value& choice, FunctionRef<Flow(const Value&)> use) {
  return fork_choice(choice, [&](const Value& each) { return Exits::only(use(each)); }).flow;
}

Value Specializer::bound(const Value& choice, FunctionRef<void()> raise_unbound) {
  const Choice& options = *choice.as<Choice>();
  if (std::ranges::all_of(options.alternatives, &Value::is_bound) && !known_arm(options.tag)) return choice;
  return split(choice, [&](const Value& each) {
    if (!each.is_bound()) raise_unbound();
    return each;
  });
}

bool Specializer::guess(const Value& condition) {
  constexpr const char* kReason = "the dtype of a result depends on a value";
  if (const std::optional<std::size_t> known = known_arm(trace.value_of(*from_number(condition, DType::Bool))))
    return *known == 1;
  if (!policy.allowed.usual_dtypes) throw py::Undecided{{kReason, py::current_places()}, condition};
  policy.taken.usual_dtypes = true;
  tracing::assume(condition, "TypeError", kReason);
  return true;
}

Value Specializer::pick(const Value& position, std::span<const Value> items) {
  constexpr std::size_t kMostArms = 16;
  constexpr std::int64_t kMostTripsForPicks = 512;
  const auto branch_on = [&](const Value& index, std::span<const Value> options) {
    const auto arm = [&](std::size_t each) { return Exits::only(Flow::Next, options[each]); };
    return fork(trace.value_of(*from_index(index)), options.size(), arm).value;
  };
  if (const std::optional<Categories> few = as_categories(items))
    return few->names.size() == 1 ? few->names[0] : branch_on(pick_number(position, few->codes), few->names);
  const bool are_numbers = std::ranges::all_of(items, is_real_scalar);
  // Escaping makes the loop around this unroll. That beats an arm for each object, unless it makes far more code.
  if (!are_numbers && rolled_trips &&
      (*rolled_trips <= kMostTripsForPicks || (*rolled_trips <= std::ssize(items) && !are_alike_tensors(items))))
    py::escape("it indexes a sequence of objects");
  if (items.empty()) throw Unreachable{};
  if (are_numbers) return pick_number(position, items);
  if (items.size() <= kMostArms || !are_alike_tensors(items)) return branch_on(position, items);
  give_up_identities();
  std::vector<DataRef> stacked;
  for (const Value& item : items) stacked.push_back(as_tensor(item)->read());
  const Ref<Array> picked = make_like(*as_tensor(items[0]), subtensor_at(stack_tensors(stacked), position));
  for (const Value& item : items) aliases.link(*picked, *item.object(), nullptr, false);
  return picked;
}

}  // namespace msc::specialize
