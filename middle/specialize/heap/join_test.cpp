#include "middle/specialize/fixture_test.h"

namespace msc::specialize {
namespace {

// A pattern as text, with %0 for leaf 0: `tuple('a', %0: int64)`, `choice %0 {1, None}`.
std::string text_of(const Pattern& pattern, int index) {
  using enum Pattern::Node::Kind;
  const Pattern::Node& node = pattern.nodes[index];
  if (node.kind == Exact) return node.value.is(py::Kind::Data) ? "constant" : py::repr(node.value);
  if (node.kind == Number || node.kind == Data)
    return fmt::format("%{}: {}", node.leaf, pattern.leaves[node.leaf].type->text());
  std::string children;
  for (const int child : node.children) children += (children.empty() ? "" : ", ") + text_of(pattern, child);
  return node.kind == Choice ? fmt::format("choice %{} {{{}}}", node.leaf, children)
                             : fmt::format("{}({})", node.cls->name->text(), children);
}

struct Arms : Attempt {
  using Attempt::Attempt;

  // Joins the states in which the script's `arm(False)` and `arm(True)` end.
  Joined join_arms() {
    std::vector<State> states;
    for (const bool taken : {false, true}) {
      const Value value = py::call(script["arm"], {Value::boolean(taken)});
      states.push_back({journal.written_since(scope.mark), value});
      journal.undo(scope.mark);
    }
    return join(states, specializer.context, options);
  }

  std::string join_values(const Value& a, const Value& b) {
    const State states[] = {{{}, a}, {{}, b}};
    const Pattern pattern = join(states, specializer.context, options).pattern;
    return text_of(pattern, pattern.value);
  }

  Scope scope = specializer.open_scope();
  JoinOptions options{.epoch = scope.mark.epoch, .first_value = scope.first_value};
};

std::string joined(std::string_view a, std::string_view b) {
  Arms arms(fmt::format("def arm(taken):\n  return ({}) if taken else ({})", b, a));
  const Pattern pattern = arms.join_arms().pattern;
  return text_of(pattern, pattern.value);
}

TEST_CASE("what is the same in every state stays known") {
  CHECK(joined("1", "1") == "1");
  CHECK(joined("'ab'", "'a' + 'b'") == "'ab'");
  CHECK(joined("1, 'a'", "2, 'a'") == "tuple(%0: int64, 'a')");
  CHECK(joined("{'k': 0.5}", "{'k': 1.5}") == "dict('k', %0: float64)");
}

TEST_CASE("what cannot merge becomes a choice") {
  CHECK(joined("1", "1.0") == "choice %0 {1, 1.0}");
  CHECK(joined("None", "'a'") == "choice %0 {None, 'a'}");
  CHECK(joined("{'a': 1}", "{'b': 1}") == "choice %0 {dict('a', 1), dict('b', 1)}");
  CHECK(joined("1,", "1, 2") == "choice %0 {tuple(1), tuple(1, 2)}");
}

TEST_CASE("positions that agree in every state share a leaf") {
  CHECK(joined("1, 1, 2", "3, 3, 3") == "tuple(%0: int64, %0: int64, %1: int64)");
}

TEST_CASE("tensors keep the extents on which they agree") {
  Arms arms("");
  const auto of = [&](DType dtype, ir::Extents shape) {
    return arms.join_values(zero_array(DType::F32, {2, 3}), zero_array(dtype, shape));
  };
  CHECK(of(DType::F32, {5, 3}) == "Array(%0: float32[?,3])");
  CHECK(of(DType::F32, {6}).starts_with("choice"));
  CHECK(of(DType::F64, {2, 3}).starts_with("choice"));
}

TEST_CASE("lists of different lengths become one of run-time length, unless a choice is asked for") {
  Arms arms("def arm(taken):\n  return [1, 2] if taken else [3]");
  CHECK(arms.join_arms().made_list);
  arms.options.keeps_lists = true;
  const Pattern pattern = arms.join_arms().pattern;
  CHECK(text_of(pattern, pattern.value) == "choice %0 {list(3), list(1, 2)}");
}

TEST_CASE("an older object that one arm writes is joined with what it held") {
  Arms arms("xs = [1, 'a']\ndef arm(taken):\n  if taken: xs[0] = 7");
  const Joined result = arms.join_arms();
  REQUIRE(result.pattern.roots.size() == 1);
  CHECK(result.pattern.roots[0].object.get() == arms.script["xs"].object());
  CHECK(text_of(result.pattern, result.pattern.roots[0].node) == "list(%0: int64, 'a')");
  ir::Builder& builder = arms.specializer.trace.builder;
  CHECK(builder.known_int(result.leaves(0, builder).at(0)) == 1);
  CHECK(builder.known_int(result.leaves(1, builder).at(0)) == 7);
}

TEST_CASE("an older dict whose keys differ cannot be joined") {
  Arms arms("table = {}\ndef arm(taken):\n  if taken: table['k'] = 1");
  CHECK_THROWS_AS(arms.join_arms(), py::Escape);
}

TEST_CASE("sharing and cycles survive a join") {
  Arms arms("def arm(taken):\n  xs = [int(taken)]\n  xs.append(xs)\n  return xs, xs");
  const Joined result = arms.join_arms();
  const ir::Values leaves = result.leaves(1, arms.specializer.trace.builder);
  const Value pair = instantiate(result.pattern, leaves, arms.specializer.instantiation(nullptr)).value;
  const std::vector<Value>& items = pair.as<py::Tuple>()->items();
  CHECK(items[0].identical(items[1]));
  CHECK(items[0].as<py::List>()->items()[1].identical(items[0]));
}

TEST_CASE("a join of a pattern with what it covers is a fixed point") {
  Arms arms("def arm(taken):\n  return int(taken), 'a'");
  const Pattern first = arms.join_arms().pattern;
  const ir::Values unknown{arms.specializer.trace.builder.add_parameter(first.leaves.at(0).type)};
  const auto widened_by = [&](const char* text) {
    const State states[] = {instantiate(first, unknown, arms.specializer.instantiation(nullptr)),
                            {{}, py::make_tuple({Value::integer(9), py::make_str(text)})}};
    return join(states, arms.specializer.context, arms.options).pattern;
  };
  CHECK(widened_by("a").same_as(first));
  CHECK_FALSE(widened_by("b").same_as(first));
}

TEST_CASE("a write to a join's copy is a conflict, and its refinement makes the join a choice") {
  Arms arms("a, b = [1], [2]\ndef arm(taken):\n  return b if taken else a");
  const Joined merged = arms.join_arms();
  CHECK(text_of(merged.pattern, merged.pattern.value) == "list(%0: int64)");
  const ir::Values leaves = merged.leaves(0, arms.specializer.trace.builder);
  const Value copy = instantiate(merged.pattern, leaves, arms.specializer.instantiation(&arms)).value;
  CHECK_FALSE(arms.specializer.aliases.find_conflict());

  copy.as<py::List>()->writable_items().clear();
  const std::optional<Aliases::Conflict> conflict = arms.specializer.aliases.find_conflict();
  REQUIRE(conflict);
  arms.options.no_merge = conflict->refinement.at(&arms);
  const Pattern refined = arms.join_arms().pattern;
  CHECK(text_of(refined, refined.value) == "choice %0 {[1], [2]}");
}

}  // namespace
}  // namespace msc::specialize
