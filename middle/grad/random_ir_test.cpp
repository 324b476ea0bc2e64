// Differentiates random IR in every mode, and checks the modes against each other and against finite differences.
// MSC_RANDOM_PROGRAMS sets how many programs.
#include <doctest/doctest.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <random>

#include "backend/interpret/interpret.h"
#include "middle/bufferize/bufferize.h"
#include "middle/grad/emit.h"
#include "middle/grad/grad.h"
#include "middle/ir/walk.h"
#include "middle/ops/verify.h"
#include "middle/renormalize/renormalize.h"
#include "middle/serialize/parse.h"
#include "middle/serialize/print.h"

namespace msc::grad {
namespace {

using namespace ir;
using enum Opcode;

const Type* scalar_type() { return Type::scalar(DType::F64); }
const Type* index_type() { return Type::scalar(DType::I64); }
const Type* vector_type(std::int64_t extent) { return Type::tensor(DType::F64, Extents{extent}); }

// Writes functions of a vector and a scalar. All vectors have one length, and all values stay bounded.
class Writer {
 public:
  Writer(Function& function, std::mt19937& random, const Type* vector)
      : b_(function), random_(random), vector_(vector) {}

  void write_main() {
    scope_ = {{b_.add_parameter(vector_)}, {b_.add_parameter(scalar_type())}, {b_.index(1)}};
    depth_left_ = b_.index(2);
    block(8);
    b_.finish({(total(scope_.vectors.back()) + Term(b_, scope_.scalars.back()) * scalar() + total(vector().value()))
                   .value()});
  }

  // (changing vector, scalar, unchanged vector, depth) -> (vector, scalar)
  void write_recursive() {
    const Values p = add_parameters(b_, {vector_, scalar_type(), vector_, index_type()});
    scope_ = {{p[2], p[0]}, {p[1]}, {p[3]}};
    std::vector<Region> arms;
    for (const bool recurses : {false, true}) {
      arms.push_back(region([&] {
        if (recurses) depth_left_ = b_.apply(Sub, {p[3], b_.index(1)});
        shared_ = p[2];
        block(2);
        if (recurses) call();
        block(2);
        return Values{vector().value(), scalar().value()};
      }));
    }
    const Types types{vector_, scalar_type()};
    finish_as(b_, results_of(b_, If, {b_.apply(Lt, {b_.index(0), p[3]})}, types, {}, std::move(arms)), types);
  }

 private:
  struct Scope {
    Values vectors;
    Values scalars;
    Values indices;
  };

  std::size_t below(std::size_t count) { return random_() % count; }
  ValueId recent(const Values& values) { return values[std::max(below(values.size()), below(values.size()))]; }
  Term vector() { return {b_, recent(scope_.vectors)}; }
  Term scalar() { return {b_, recent(scope_.scalars)}; }
  Term any() { return below(2) == 0 ? vector() : scalar(); }
  ValueId position() { return b_.apply(Mod, {recent(scope_.indices), b_.dim(scope_.vectors[0], 0)}); }
  Term total(ValueId x) { return emit(Reshape, {emit(Sum, {Term(b_, x)}, {}, {.ints = {0}})}); }
  Term as_vector(Term x) { return emit(Reshape, {x}, Values{b_.index(1)}); }
  void keep(Term x) { (x.rank() == 0 ? scope_.scalars : scope_.vectors).push_back(x.value()); }

  ValueId condition() {
    const Term wave = emit(Sin, {3 * scalar()});
    return emit(Lt, {wave, wave.like(0.3)}).value();
  }

  Region region(FunctionRef<Values()> write) {
    const Scope outer = scope_;
    b_.open();
    ++nesting_;
    Values yields = write();
    --nesting_;
    scope_ = outer;
    return b_.close(std::move(yields));
  }

  void block(std::size_t most) {
    for (std::size_t count = 1 + below(most); count > 0; --count) nesting_ < 3 && below(4) == 0 ? compound() : simple();
  }

  void simple() {
    const Term x = any();
    const Term y = any();
    const Term v = vector();
    const Term s = scalar();
    switch (below(11)) {
      case 0: return keep(emit(Sin, {x}));
      case 1: return keep(emit(Tanh, {x + y}));
      case 2: return keep(emit(Cos, {x}) * y);
      case 3: return keep(x / (2 + y * y));
      case 4: return keep(0.3 * total(v.value()));
      case 5: return keep(s * emit(Gather, {v, Term(b_, position())}) * s.like(0.5));
      case 6: return keep(emit(Update, {v, as_vector(s)}, Values{position()}, {.ints = {1}}));
      case 7: return keep(emit(Sqrt, {1 + emit(Exp, {-(x * x)})}));
      case 8: {
        const Term column = emit(Reshape, {v}, Values{b_.dim(v.value(), 0), b_.index(1)});
        return keep(emit(Reshape, {emit(Gather, {column, Term(b_, position())})}));
      }
      case 9: return keep(select(Term(b_, condition()), x, x * emit(Sin, {x})));
      default: b_.append(Print, {s.value()}, {}, {.text = "{}"});
    }
  }

  void compound() {
    const std::size_t kind = below(6);
    if (kind < 2) return branch();
    if (kind < 4) return loop();
    kind == 4 && depth_left_ ? call() : growing_loop();
  }

  void keep_all(const Values& values) {
    for (const ValueId value : values) keep({b_, value});
  }

  void branch() {
    const ValueId tag = condition();
    std::vector<Region> arms;
    while (arms.size() < 2) {
      arms.push_back(region([&] {
        if (below(4) != 0) block(3);
        return Values{vector().value(), scalar().value()};
      }));
    }
    keep_all(results_of(b_, If, {tag}, {vector_, scalar_type()}, {}, std::move(arms)));
  }

  void loop() {
    const Values initial{b_.index(0), vector().value(), scalar().value(), scalar().like(0).value()};
    Region trip = region([&] {
      const Values carries = add_arguments(b_, {index_type(), vector_, scalar_type(), scalar_type()});
      scope_.indices.push_back(carries[0]);
      keep_all(part(carries, 1));
      if (below(3) == 0) block(2);
      ValueId go_on = b_.apply(Lt, {carries[0], b_.index(static_cast<std::int64_t>(below(5)))});
      if (below(3) == 0) go_on = b_.apply(And, {go_on, condition()});
      b_.append(Test, {go_on, vector().value(), scalar().value()}, {});
      block(4);
      return Values{b_.apply(Add, {carries[0], b_.index(1)}), vector().value(), scalar().value(), scalar().value()};
    });
    keep_all(results_of(b_, Loop, initial, {vector_, scalar_type()}, {}, {trip}));
  }

  void growing_loop() {
    const Values initial{b_.index(0), as_vector(scalar()).value()};
    Region trip = region([&] {
      const Values carries = add_arguments(b_, {index_type(), vector_type(kSymbolic)});
      b_.append(Test, {b_.apply(Lt, {carries[0], b_.index(3)}), carries[1]}, {});
      const Term grown =
          emit(Concat, {emit(Sin, {Term(b_, carries[1])}) * scalar(), as_vector(scalar())}, {}, {.ints = {0}});
      return Values{b_.apply(Add, {carries[0], b_.index(1)}), grown.value()};
    });
    keep(0.3 * total(results_of(b_, Loop, initial, {vector_type(kSymbolic)}, {}, {trip})[0]));
  }

  void call() {
    const Values operands{vector().value(), scalar().value(), shared_ ? *shared_ : vector().value(), *depth_left_};
    keep_all(results_of(b_, Call, operands, {vector_, scalar_type()}, {.name = "recursive"}));
  }

  Builder b_;
  std::mt19937& random_;
  const Type* vector_;
  Scope scope_;
  int nesting_ = 0;
  std::optional<ValueId> depth_left_;
  std::optional<ValueId> shared_;
};

// Emits one tensor from the vector and the scalar.
using Body = std::function<ValueId(Builder&, const Values&)>;

ValueId call_main(Builder& b, const Values& x) { return results_of(b, Call, x, {scalar_type()}, {.name = "main"})[0]; }

Body gradient(const Body& body, std::size_t input) {
  return [=](Builder& b, Values x) {
    const ValueId at = x[input];
    b.open();
    x[input] = b.add_argument(b.type_of(at));
    const ValueId y = body(b, x);
    Region region = b.close({y, Term(b, y).like(1).value()});
    return results_of(b, Grad, {at}, {b.type_of(at)}, {.ints = {1}}, {region})[0];
  };
}

Body along_ones(const Body& body, std::size_t input) {
  return [=](Builder& b, Values x) {
    const Values operands{x[input], Term(b, x[input]).like(1).value()};
    b.open();
    x[input] = b.add_argument(b.type_of(operands[0]));
    const ValueId y = body(b, x);
    Region region = b.close({y});
    return results_of(b, Jvp, operands, {b.type_of(y)}, {.ints = {1}}, {region})[0];
  };
}

// The sum of squares over three lanes, which scale one input. They run under a Map, or else one after another.
Body over_lanes(const Body& body, std::size_t input, bool mapped) {
  return [=](Builder& b, const Values& x) {
    const Term scales = 0.7 * (1 + cast({b, b.apply(Iota, {b.index(3)})}, DType::F64));
    const auto lane = [&](Term scale) {
      Values scaled = x;
      scaled[input] = (scale * Term(b, x[input])).value();
      const Term y(b, body(b, scaled));
      return emit(SumTo, {y * y});
    };
    if (!mapped) {
      Term sum;
      for (std::int64_t i = 0; i < 3; ++i) sum = sum + lane(emit(Gather, {scales, Term(b, b.index(i))}));
      return sum.value();
    }
    b.open();
    Region region = b.close({lane({b, b.add_argument(scalar_type())}).value()});
    const Values lanes = results_of(b, Map, {b.index(3), scales.value()}, {vector_type(3)}, {}, {region});
    return b.apply(SumTo, lanes);
  };
}

struct Outcome final : Host {
  std::vector<Tensor> perform(Opcode /*code*/, const Attributes& /*attributes*/, const Location* /*location*/,
                              std::span<const Tensor> operands) override {
    printed.push_back(operands[0].float_at(0));
    return {};
  }

  std::vector<double> values;
  std::vector<double> printed;
};

class Sample {
 public:
  explicit Sample(unsigned seed)
      : length_(seed % 3 == 0 ? 3 : 5), vector_(vector_type(seed % 3 == 2 ? kSymbolic : length_)) {
    std::mt19937 random(seed);
    module_.functions.push_back({.name = "entry"});
    Writer(module_.functions.emplace_back(Function{.name = "main"}), random, vector_).write_main();
    Writer(module_.functions.emplace_back(Function{.name = "recursive"}), random, vector_).write_recursive();
  }

  // Without options, the IR runs as it is. One input is moved by `shift`.
  Outcome run(const Body& body, std::optional<Options> options = Options{}, std::size_t input = 0,
              double shift = 0) const {
    Module module = module_;
    {
      Builder b(module.entry());
      b.finish({body(b, add_parameters(b, {vector_, scalar_type()}))});
    }
    verify(module);
    if (options) {
      expand_transformations(module, *options);
      verify(module);
      renormalize::renormalize(module);
      verify(module);
    }
    // What runs is what the text form reads back.
    const std::string text = to_text(module);
    module = from_text(text, "");
    REQUIRE(to_text(module) == text);
    std::vector<Tensor> arguments{Tensor::zeros(DType::F64, Extents{length_}),
                                  Tensor::of_float(DType::F64, 0.83 + (input == 1 ? shift : 0))};
    for (std::int64_t i = 0; i < length_; ++i)
      arguments[0].mutable_data<double>()[i] = std::sin(static_cast<double>(i + 1)) + (input == 0 ? shift : 0);
    Outcome outcome;
    std::vector<Tensor> results;
    bufferize::bufferize(module, Target::Reference);
    interpret::load(std::move(module))->run(arguments, results, outcome);
    for (std::int64_t i = 0; i < results[0].count(); ++i) outcome.values.push_back(results[0].float_at(i));
    return outcome;
  }

  std::string text() const { return to_text(module_); }

 private:
  std::int64_t length_;
  const Type* vector_;
  Module module_;
};

void check_close(const std::vector<double>& actual, const std::vector<double>& expected, double tolerance = 1e-9) {
  REQUIRE(actual.size() == expected.size());
  double scale = 1;
  for (const double value : expected) scale = std::max(scale, std::abs(value));
  for (std::size_t i = 0; i < actual.size(); ++i)
    REQUIRE(actual[i] == doctest::Approx(expected[i]).epsilon(tolerance).scale(scale));
}

void for_each_sample(FunctionRef<void(const Sample&, std::size_t input)> check) {
  const char* count = std::getenv("MSC_RANDOM_PROGRAMS");
  for (unsigned seed = 0; seed < (count ? std::stoul(count) : 60); ++seed) {
    CAPTURE(seed);
    const Sample sample(seed);
    INFO(sample.text());
    try {
      check(sample, seed / 3 % 2);
    } catch (const OpError& error) {
      FAIL(error.message);
    }
  }
}

constexpr Options kReverse{.force_reverse = true};
constexpr Options kReplayed{.force_reverse = true, .tape_budget = 1};

TEST_CASE("renormalization keeps values and prints") {
  for_each_sample([](const Sample& sample, std::size_t) {
    const Outcome raw = sample.run(call_main, std::nullopt);
    const Outcome normal = sample.run(call_main);
    REQUIRE(raw.values == normal.values);
    REQUIRE(raw.printed == normal.printed);
  });
}

TEST_CASE("forward mode matches finite differences") {
  for_each_sample([](const Sample& sample, std::size_t input) {
    constexpr double kStep = 1e-6;
    Body body = call_main;
    for (int order = 1; order <= 3; ++order) {
      CAPTURE(order);
      const auto at = [&](double shift) { return sample.run(body, Options{}, input, shift).values[0]; };
      const double slope = (at(kStep) - at(-kStep)) / (2 * kStep);
      body = along_ones(body, input);
      check_close(sample.run(body).values, {slope}, 1e-5);
    }
  });
}

TEST_CASE("every mode gives the same gradients, and prints once") {
  for_each_sample([](const Sample& sample, std::size_t input) {
    const std::vector<double> printed = sample.run(call_main, std::nullopt).printed;
    Body body = call_main;
    Body forward = call_main;
    for (int order = 1; order <= 3; ++order) {
      CAPTURE(order);
      body = gradient(body, input);
      forward = along_ones(forward, input);
      const Outcome chosen = sample.run(body);
      REQUIRE(chosen.printed == printed);
      check_close({std::accumulate(chosen.values.begin(), chosen.values.end(), 0.0)}, sample.run(forward).values, 1e-8);
      for (const Options options : {kReverse, kReplayed}) {
        CAPTURE(options.tape_budget);
        const Outcome forced = sample.run(body, options);
        check_close(forced.values, chosen.values);
        REQUIRE(forced.printed == printed);
      }
    }
  });
}

TEST_CASE("mixed derivatives commute") {
  for_each_sample([](const Sample& sample, std::size_t input) {
    const std::vector<double> expected = sample.run(gradient(along_ones(call_main, 1 - input), input)).values;
    const Body other = along_ones(gradient(call_main, input), 1 - input);
    check_close(sample.run(other).values, expected);
    check_close(sample.run(other, kReverse).values, expected);
    check_close(sample.run(gradient(gradient(call_main, 1 - input), input)).values, expected);
  });
}

TEST_CASE("vmap matches its lanes, inside and outside a gradient") {
  for_each_sample([](const Sample& sample, std::size_t input) {
    for (const Body& inner : {Body(call_main), gradient(call_main, 0)}) {
      const Body mapped = over_lanes(inner, input, true);
      const Body listed = over_lanes(inner, input, false);
      check_close(sample.run(mapped).values, sample.run(listed).values);
      check_close(sample.run(gradient(mapped, 0)).values, sample.run(gradient(listed, 0)).values);
    }
  });
}

}  // namespace
}  // namespace msc::grad
