// The saved form of the IR, and the verifier that stands behind it.
#include "middle/serialize/json.h"

#include <doctest/doctest.h>

#include <fstream>
#include <limits>
#include <sstream>

#include "backend/interpret/interpret.h"
#include "middle/bufferize/bufferize.h"
#include "middle/ops/builder.h"
#include "middle/ops/primitive.h"
#include "middle/serialize/parse.h"
#include "middle/serialize/print.h"

namespace msc::ir {
namespace {

std::string sample() {
  std::stringstream text;
  text << std::ifstream(MSC_TESTDATA "/ir/halve.json").rdbuf();
  return text.str();
}

std::string complaint(std::string_view text) {
  try {
    from_json(text);
  } catch (const OpError& error) {
    return error.message;
  }
  return "";
}

TEST_CASE("the sample loads and runs") {
  StagedModule staged = from_json(sample());
  CHECK(staged.stage == "specialize");
  struct : Host {
    std::vector<Tensor> perform(Opcode, const Attributes&, const Location*, std::span<const Tensor>) override {
      return {};
    }
  } host;
  std::vector<Tensor> arguments{Tensor::zeros(DType::F32, Extents{2})};
  arguments[0].mutable_data<float>()[1] = 6;
  std::vector<Tensor> results;
  bufferize::bufferize(staged.module, Target::Reference);
  interpret::load(std::move(staged.module))->run(arguments, results, host);
  CHECK(results[0].float_at(1) == 0.75);
  CHECK(results[1].int_at(0) == 3);
}

TEST_CASE("what is written reads back as the same program") {
  const Module module = from_json(sample()).module;
  const std::string saved = to_json(module, "grad");
  CHECK(to_json(from_json(saved).module, "grad") == saved);
  CHECK(to_text(from_json(saved).module) == to_text(module));
  CHECK(to_json(from_json("\xEF\xBB\xBF" + saved + "\r\n").module, "grad") == saved);
}

TEST_CASE("constants keep every bit") {
  using Doubles = std::numeric_limits<double>;
  for (std::size_t code = 0; code <= static_cast<std::size_t>(DType::C128); ++code) {
    const auto dtype = static_cast<DType>(code);
    std::vector<Tensor> constants{Tensor::zeros(dtype, Extents{0, 2})};
    for (const double value : {-0.0, 0.1, -1.0, 1e19, 1e-40, Doubles::denorm_min(), Doubles::max(),
                               -Doubles::infinity(), Doubles::quiet_NaN()})
      constants.push_back(Tensor::of_float(dtype, value));
    Module module;
    Builder b(module.functions.emplace_back(Function{.name = "a \"name\"\n"}));
    Values results;
    for (const Tensor& constant : constants) results.push_back(b.constant(constant));
    b.finish(results);
    const Module loaded = from_json(to_json(module, "specialize")).module;
    CHECK(loaded.entry().name == module.entry().name);
    for (std::size_t i = 0; i < constants.size(); ++i) {
      CAPTURE(code);
      CAPTURE(i);
      CHECK(loaded.entry()[loaded.entry().body.yields[i]].constant.same_bits(constants[i]));
    }
  }
}

TEST_CASE("each kind of damage is named") {
  struct Damage {
    std::string_view before, after, message;
  };
  constexpr Damage kDamages[] = {
      {R"("version": 2)", R"("version": 9)", "it has version 9"},
      {R"("stage")", R"("phase")", "key 'stage' not found"},
      {R"("op": "sum")", R"("op": "sun")", "(/functions/0/body/ops/0/regions/0/ops/0) there is no operation 'sun'"},
      {R"("type": "bool[1]")", R"("type": "bool[1")", "'bool[1' is not a type"},
      {R"("data": [0.5])", R"("data": [0.5, 1])", "not the data of a float32"},
      {R"("data": [1])", R"("data": [1.5])", "'1.5' is not a value of int64"},
      {R"("id": 13)", R"("id": 12)", "value 12 is defined twice"},
      {R"("operands": [4, 12])", R"("operands": [4, 14])", "value 14 is not defined"},
      {R"("location": 2)", R"("location": 3)", "no such location"},
      {R"("yields": [2, 3])", R"("yields": [13, 3])", "yield 0 is not in scope"},
      {R"("yields": [13, 14])", R"("yields": [14, 13])", "its next values: value 0 is int64"},
      {R"("yields": [2, 3])", R"("yields": [2])", "expected 2 values, but got 1"},
      {R"("operands": [4, 12])", R"("operands": [4, 5])", "one dtype"},
      {R"("operands": [4, 12])", R"("operands": [4, 11])", "differ in rank"},
      {R"("operands": [9, 4, 5])", R"("operands": [7, 4, 5])", "must be a bool scalar"},
      {R"("op": "test")", R"("op": "print")", "needs one test, but has 0"},
      {R"("op": "loop")", R"("op": "grad")", "directly in a loop"},
      {R"("op": "add_exact")", R"("op": "call")", "there is no function"},
      {R"("ints": [0])", R"("ints": [1])", "axis 1"},
      {R"("ints": [0])", R"("ints": [0], "purpose": "fun")", "there is no purpose 'fun'"},
      {R"("ints": [0])", R"("ints": [0], "purpose": "division")", "cannot have the purpose 'division'"},
  };
  for (const Damage& damage : kDamages) {
    std::string text = sample();
    text.replace(text.find(damage.before), damage.before.size(), damage.after);
    const std::string message = complaint(text);
    CAPTURE(message);
    CHECK(message.find(damage.message) != std::string::npos);
  }
}

TEST_CASE("a purpose is kept, and version 1's names become purposes") {
  const Module module = from_text(R"(
    function f(%x: int32[2], %i: int64) -> (float32[1]) {
      %y: float32[2] = cast [division] %x
      %z: float32[1] = slice<1> [indexing] %y, %i, 1
      %s: stack<float32[1]> = push [tape_variable] undef<stack<float32[1]>>, %z
      %t: stack<float32[1]>, %top: float32[1] = pop %s
      yield %top
    })",
                                  "f.ir");
  std::string json = to_json(module, "fuse");
  CHECK(to_text(from_json(json).module) == to_text(module));
  const auto replace = [&](std::string_view before, std::string_view after) {
    json.replace(json.find(before), before.size(), after);
  };
  replace(R"("version": 2)", R"("version": 1)");
  replace(R"("purpose": "division")", R"("name": "division")");
  replace(R"("purpose": "indexing")", R"("name": "gather")");
  replace(R"("purpose": "tape_variable")", R"("name": "variable")");
  CHECK(to_text(from_json(json).module) == to_text(module));
}

TEST_CASE("a file that is cut short is refused") {
  const std::string text = sample();
  for (std::size_t size = 0; size + 2 < text.size(); size += 7)
    CHECK(complaint(text.substr(0, size)).starts_with("invalid JSON"));
}

TEST_CASE("any other operation in any place loads or is refused") {
  const std::string text = sample();
  std::size_t refused = 0;
  constexpr std::string_view kKey = R"("op": ")";
  for (std::size_t at = text.find(kKey); at != std::string::npos; at = text.find(kKey, at + 1)) {
    const std::size_t start = at + kKey.size();
    for (const Primitive* row : primitives())
      refused += complaint(std::string(text).replace(start, text.find('"', start) - start, row->name)).empty() ? 0 : 1;
  }
  CHECK(refused > 8 * primitives().size());
}

}  // namespace
}  // namespace msc::ir
