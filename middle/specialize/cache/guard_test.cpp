#include "middle/specialize/cache/attempts.h"
#include "middle/specialize/fixture_test.h"

namespace msc::specialize {
namespace {

Guard guard_of(const Value& call, Inputs::Options options = {}) {
  Policy policy;
  return std::get<Specialization>(specialize(call, policy, options)).guard;
}

bool passes(const Guard& guard, const Value& call) {
  Binding binding;
  return guard.bind(call, binding);
}

TEST_CASE("a guard checks what was read of an object, and nothing else") {
  const Script script(R"(
class Model:
    def __init__(self, size, name): self.size, self.name = size, name
class Other(Model): pass
first, renamed, resized, retyped, other = Model(1, "a"), Model(1, "b"), Model(2, "a"), Model(1.0, "a"), Other(1, "a")
def f(model): return model.size
)");
  const Guard guard = guard_of(script.call("f", {script["first"]}));
  for (const char* name : {"first", "renamed"}) CHECK(passes(guard, script.call("f", {script[name]})));
  for (const char* name : {"resized", "retyped", "other"}) CHECK_FALSE(passes(guard, script.call("f", {script[name]})));
}

TEST_CASE("a guard sees a global rebound, and a closure by its contents") {
  const Script script(R"(
scale = 2
def make(shift): return lambda: scale + shift
one, another, two = make(1), make(1), make(2)
def rebind():
    global scale
    scale = 3
)");
  const Guard guard = guard_of(script.call("one"));
  CHECK(passes(guard, script.call("another")));
  CHECK_FALSE(passes(guard, script.call("two")));
  py::call(script["rebind"]);
  CHECK_FALSE(passes(guard, script.call("one")));
}

TEST_CASE("a guard checks which objects alias") {
  const Script script("a, b, c = [1], [1], [1]\ndef f(xs, ys):\n  xs.append(2)\n  return len(ys)");
  const auto call = [&](const char* xs, const char* ys) { return script.call("f", {script[xs], script[ys]}); };
  const Guard apart = guard_of(call("a", "b")), shared = guard_of(call("a", "a"));
  CHECK(passes(apart, call("c", "a")));
  CHECK_FALSE(passes(apart, call("c", "c")));
  CHECK(passes(shared, call("c", "c")));
  CHECK_FALSE(passes(shared, call("c", "a")));
}

TEST_CASE("an object whose address was read is matched by identity") {
  const Script script("a, b = [], []\ndef f(xs): return id(xs)");
  const Guard guard = guard_of(script.call("f", {script["a"]}));
  CHECK(passes(guard, script.call("f", {script["a"]})));
  CHECK_FALSE(passes(guard, script.call("f", {script["b"]})));
}

// The guard of a call that reads both of its tensors.
Guard guard_reading(const Script& script, const Value& x, const Value& y, Inputs::Options options) {
  Trace trace(Trace::Mode::Staged);
  Inputs inputs(trace, script.call("f", {x, y}), options);
  for (const Value& tensor : {x, y}) inputs.read(*tensor.object(), nullptr);
  return inputs.guard();
}

TEST_CASE("a tensor is matched by its type, and passed as an argument") {
  const Script script("f = None");
  const Value x = zero_array(DType::F32, {2}), y = zero_array(DType::F32, {2});
  const Guard guard = guard_reading(script, x, y, {});
  Binding binding;
  REQUIRE(guard.bind(script.call("f", {y, x}), binding));
  CHECK(binding.arguments.at(0).storage() == y.as<Array>()->read()->tensor().storage());
  CHECK_FALSE(passes(guard, script.call("f", {x, zero_array(DType::F32, {3})})));
  CHECK_FALSE(passes(guard, script.call("f", {x, zero_array(DType::F64, {2})})));
}

TEST_CASE("symbolic extents of one name must be equal") {
  const Script script("f = None");
  const auto vector = [](std::int64_t length) { return zero_array(DType::F32, {length}); };
  const Signature signature{{1}, {1}};
  const Guard guard = guard_reading(script, vector(2), vector(2), {.signature = &signature});
  CHECK(passes(guard, script.call("f", {vector(5), vector(5)})));
  CHECK_FALSE(passes(guard, script.call("f", {vector(5), vector(6)})));
}

TEST_CASE("a number that has varied becomes an argument") {
  const Script script("def f(n): return n + 1");
  const auto call = [&](const Value& n) { return script.call("f", {n}); };
  History history;
  CHECK_FALSE(passes(guard_of(call(Value::integer(1)), {.history = &history}), call(Value::integer(2))));
  const Guard general = guard_of(call(Value::integer(2)), {.history = &history});
  Binding binding;
  REQUIRE(general.bind(call(Value::integer(7)), binding));
  CHECK(binding.arguments.at(0).int_at(0) == 7);
  CHECK_FALSE(passes(general, call(Value::real(7))));
}

}  // namespace
}  // namespace msc::specialize
