// Walks the primitive table, and checks each primitive's rules against its own evaluation.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

#include "backend/interpret/interpret.h"
#include "middle/bufferize/bufferize.h"
#include "middle/grad/grad.h"
#include "middle/ops/rows.h"
#include "middle/ops/verify.h"
#include "middle/passes/split_complex.h"

namespace msc::ir {
namespace {

using enum Opcode;
using Terms = std::vector<Term>;
using Formula = std::function<Term(const Terms&)>;

// A use of a primitive, on float64 inputs drawn from (0.2, 0.9).
struct Sample {
  Opcode code;
  std::vector<Extents> shapes;
  Formula formula;
};

Tensor drawn(Shape shape, unsigned seed) {
  std::mt19937 bits(seed);
  Tensor tensor = Tensor::uninitialized(DType::F64, shape);
  std::generate_n(tensor.mutable_data<double>(), tensor.count(),
                  [&] { return 0.2 + 0.7 * static_cast<double>(bits()) * 0x1p-32; });
  return tensor;
}

Term use(Opcode code, const Terms& tensors, const std::vector<std::int64_t>& rest = {},
         std::vector<std::int64_t> ints = {}) {
  Builder& b = tensors[0].builder();
  Values operands;
  for (const Term& tensor : tensors) operands.push_back(tensor.value());
  for (const std::int64_t number : rest) operands.push_back(b.index(number));
  return {b, b.apply(code, operands, {.ints = std::move(ints)})};
}

Sample plain(Opcode code, std::vector<Extents> shapes, std::vector<std::int64_t> rest = {},
             std::vector<std::int64_t> ints = {}) {
  return {code, std::move(shapes), [=](const Terms& x) { return use(code, x, rest, ints); }};
}

Term whole(Term x, double scale) { return cast(emit(Floor, {scale * x}), DType::I64); }
Term gram(Term x) { return matmul(swap_axes(x, 1, 2), x); }

// Adds 2 to the diagonals of a batch of 3 x 3 matrices, which keeps them far from singular.
Term regular(Term x) {
  Tensor shift = Tensor::zeros(DType::F64, Extents{2, 3, 3});
  for (const int i : {0, 4, 8, 9, 13, 17}) shift.mutable_data<double>()[i] = 2 + 0.2 * i;
  return x + Term(x.builder(), x.builder().constant(shift));
}

void add_elementwise(std::vector<Sample>& samples) {
  const Extents shape{2, 3};
  samples.insert(
      samples.end(),
      {
          {Abs, {shape}, [](const Terms& x) { return use(Abs, {x[0] - 0.5}); }},
          {Acosh, {shape}, [](const Terms& x) { return use(Acosh, {1 + x[0]}); }},
          {Polygamma, {shape}, [](const Terms& x) { return use(Polygamma, {1 + x[0]}, {}, {1}); }},
          {Special,
           {shape, shape, shape},
           [](const Terms& x) {
             return emit(Special, {x[0], x[1], x[2]}, {}, {.ints = {0, 0, 0}, .name = "betainc"});
           }},
          {Cast, {shape}, [](const Terms& x) { return cast(x[0], DType::Bool); }},
          {Select, {shape, shape}, [](const Terms& x) { return select(use(Lt, x), x[0] * x[0], x[1]); }},
          {StopGradient, {shape}, [](const Terms& x) { return x[0] * use(StopGradient, {use(Ceil, x)}); }},
          {Complex,
           {shape, shape},
           [](const Terms& x) { return use(Imag, {use(CumSum, {use(Complex, x)}, {}, {1})}); }},
          {Real, {shape, shape}, [](const Terms& x) { return use(Real, {-use(Complex, x)}); }},
          {Imag, {shape, shape}, [](const Terms& x) { return use(Imag, {use(Complex, x) - cast(x[0], DType::C128)}); }},
          {Retie, {shape}, [](const Terms& x) { return use(Retie, {use(StopGradient, x), x[0]}); }},
      });
  // The rest take their sample from their row.
  for (const Primitive* row : primitives()) {
    const Opcode code = row->code;
    if (!row->is(kElementwise) || std::ranges::count(samples, code, &Sample::code) > 0) continue;
    samples.push_back(plain(code, std::vector<Extents>(row->signature.tensors, shape)));
    if ((row->domain & kFloats) != 0) continue;
    samples.back().formula = [=](Terms x) {
      for (std::size_t i = 0; i < x.size(); ++i) x[i] = whole(x[i], i == 0 ? 9 : 4);
      return use(code, x);
    };
  }
}

void add_movement(std::vector<Sample>& samples) {
  samples.insert(
      samples.end(),
      {
          plain(Dim, {{2, 3}}, {}, {1}),
          {Iota, {{4}}, [](const Terms& x) { return x[0] * cast(use(Iota, {use(Dim, x, {}, {0})}), DType::F64); }},
          {RandomBits, {{}}, [](const Terms& x) { return use(RandomBits, {cast(whole(x[0], 9), DType::U64)}, {3}); }},
          plain(Broadcast, {{1, 3}}, {2, 3}),
          plain(Broadcast, {{}}, {2, 3}),
          plain(SumTo, {{2, 3}}, {2, 1}),
          plain(Reshape, {{2, 3}}, {3, 2}),
          plain(Transpose, {{2, 3, 2}}, {}, {1, 2, 0}),
          plain(Slice, {{3, 5}}, {2, 1, 2, 2}, {-1, 2}),
          plain(Update, {{3, 5}, {2, 2}}, {2, 1}, {-1, 2}),
          plain(AddAt, {{3, 5}, {2, 2}}, {0, 4}, {2, -3}),
          plain(Concat, {{2, 1}, {2, 3}}, {}, {1}),
          plain(Unfold, {{2, 8}}, {}, {1, 2, 2, 3}),
          plain(Fold, {{2, 2, 3}}, {8}, {1, 2, 3}),
          {Gather, {{3, 2}, {5}}, [](const Terms& x) { return use(Gather, {x[0], whole(x[1], 3)}); }},
          {Scatter, {{3, 2}, {5}, {5, 2}}, [](const Terms& x) { return use(Scatter, {x[0], whole(x[1], 3), x[2]}); }},
          {ScatterAdd,
           {{3, 2}, {5}, {5, 2}},
           [](const Terms& x) { return use(ScatterAdd, {x[0], whole(x[1], 3), x[2]}); }},
          {SearchSorted,
           {{2, 4}, {2, 3}},
           [](const Terms& x) { return use(SearchSorted, {use(CumSum, {0.5 * x[0]}, {}, {1}), x[1]}, {}, {1}); }},
          {Nonzero, {{6}, {6}}, [](const Terms& x) { return use(Gather, {x[0], use(Nonzero, {use(Lt, x)})}); }},
      });
}

void add_reductions_and_matrices(std::vector<Sample>& samples) {
  for (const Opcode code : {Sum, Prod, ReduceMax, ReduceMin}) samples.push_back(plain(code, {{2, 2, 3}}, {}, {0, 2}));
  for (const Opcode code : {ArgMax, ArgMin, CumSum, CumProd, CumMax, CumMin, ArgSort})
    samples.push_back(plain(code, {{2, 4, 2}}, {}, {1}));
  const Extents square{2, 3, 3};
  for (const Opcode code : {Det, LogDet, Cofactor, Qr, Svd, Eig, Lu, Sqrtm})
    samples.push_back({code, {square}, [=](const Terms& x) { return use(code, {0.5 * regular(x[0])}); }});
  for (const Opcode code : {Cholesky, Eigh})
    samples.push_back({code, {square}, [=](const Terms& x) { return use(code, {0.25 * gram(regular(x[0]))}); }});
  for (const std::int64_t structure : {0, 1, 2})
    samples.push_back({Solve, {square, {2, 3, 2}}, [=](const Terms& x) {
                         return use(Solve, {regular(x[0]), x[1]}, {}, {structure});
                       }});
  for (const std::int64_t is_transposed : {0, 1})
    samples.push_back({SparseSolve, {{6}, {3, 2}}, [=](const Terms& x) {
                         Builder& b = x[0].builder();
                         const Term places = Term(b, b.apply(Iota, {b.index(6)}));
                         const Term rows = emit(Mod, {places, places.like(3)});
                         const Term is_diagonal = emit(Lt, {places, places.like(3)});
                         const Term columns = select(is_diagonal, rows, emit(FloorDiv, {rows, rows.like(2)}));
                         return use(SparseSolve, {select(is_diagonal, x[0] + 2, x[0]), rows, columns, x[1]}, {},
                                    {is_transposed});
                       }});
  for (const Opcode code : {Qr, Svd, Eig, Lu, Sqrtm})
    samples.push_back({code, {square, square}, [=](const Terms& x) { return use(code, {0.5 * regular(x[0]), x[1]}); }});
  for (const std::int64_t band_use : {0, 1})
    samples.push_back({SolveBanded, {{2, 3, 4}, {2, 4, 2}}, [=](const Terms& x) {
                         return use(SolveBanded, {1 + x[0], 0.01 * x[1]}, {}, {band_use, 0, 2});
                       }});
  const std::vector<Extents> equation{square, {2, 2, 2}, {2, 3, 2}, square, {2, 2, 2}, {2, 3, 2}};
  for (const int count : {3, 6})
    samples.push_back({Sylvester, {equation.begin(), equation.begin() + count}, [](Terms x) {
                         x[0] = regular(x[0]);
                         return use(Sylvester, x);
                       }});
  samples.insert(samples.end(), {plain(Recurrence, {{2, 4}, {2, 4}}, {}, {1}), plain(MatMul, {{2, 3}, {3, 2}}),
                                 plain(MatMul, {{2, 1, 3}, {2, 3, 2}}), plain(Cofactor, {{4, 4}, {4, 4}}),
                                 plain(Qr, {{4, 2}}), plain(Svd, {{4, 2}}), plain(Svd, {{2, 3}}), plain(Lu, {{3, 2}}),
                                 plain(Lu, {{2, 3}}), plain(Fft, {{2, 6, 2}}, {}, {-1})});
}

const std::vector<Sample>& samples() {
  static const std::vector<Sample> all = [] {
    std::vector<Sample> list;
    add_elementwise(list);
    add_movement(list);
    add_reductions_and_matrices(list);
    return list;
  }();
  return all;
}

Term total(Term x) {
  std::vector<std::int64_t> axes;
  for (std::size_t axis = 0; axis < x.rank(); ++axis) axes.push_back(static_cast<std::int64_t>(axis));
  return reshape(axes.empty() ? x : sum(x, axes), {});
}

// A scalar that is not linear in any element of the sample's result, and tells the elements apart.
Term score(const Sample& sample, const Terms& x) {
  Term y = cast(sample.formula(x), DType::F64);
  Term phase = y.like(1);
  for (std::size_t axis = 0; axis < y.rank(); ++axis)
    phase = use(CumSum, {0.7 * phase}, {}, {static_cast<std::int64_t>(axis)});
  return total(emit(Sin, {y + phase}));
}

Tensor direction(const Sample& sample, std::size_t input, std::size_t order) {
  return drawn(sample.shapes[input], 100 * order + input);
}

// Differentiates the score once for each mode, Grad or Jvp, each time along another direction.
Term derivative(const Sample& sample, std::span<const Opcode> modes, const Terms& x) {
  if (modes.empty()) return score(sample, x);
  Builder& b = x[0].builder();
  Values operands;
  Terms inner;
  b.open();
  for (const Term& input : x) {
    operands.push_back(input.value());
    inner.emplace_back(b, b.add_argument(input.type()));
  }
  const Term y = derivative(sample, modes.first(modes.size() - 1), inner);
  const bool is_reverse = modes.back() == Grad;
  Region region = b.close(is_reverse ? Values{y.value(), y.like(1).value()} : Values{y.value()});
  Values directions;
  for (std::size_t i = 0; i < x.size(); ++i) directions.push_back(b.constant(direction(sample, i, modes.size())));
  const std::vector<const Type*> types = is_reverse ? types_of(b.function(), operands) : std::vector{y.type()};
  if (!is_reverse) operands.insert(operands.end(), directions.begin(), directions.end());
  const Values results =
      b.function()[b.append(modes.back(), operands, types, {.ints = {1}}, {std::move(region)})].results;
  if (!is_reverse) return {b, results[0]};
  Term along;
  for (std::size_t i = 0; i < x.size(); ++i) along = along + total(Term(b, results[i]) * Term(b, directions[i]));
  return along;
}

class Compiled {
 public:
  Compiled(const std::vector<Extents>& shapes, bool symbolic, const Formula& formula) {
    Module module;
    Builder b(module.functions.emplace_back(Function{.name = "main"}));
    Terms x;
    for (Extents shape : shapes) {
      for (std::size_t axis = 0; axis < shape.size(); ++axis)
        if (symbolic && shape[axis] > 1) shape[axis] = kSymbolic;
      x.emplace_back(b, b.add_parameter(Type::tensor(DType::F64, shape)));
    }
    b.finish({formula(x).value()});
    verify(module);
    passes::split_complex(module);
    grad::expand_transformations(module, {.force_reverse = true});
    verify(module);
    bufferize::bufferize(module, Target::Reference);
    program_ = interpret::load(std::move(module));
  }

  Tensor operator()(std::vector<Tensor> inputs) const {
    struct : Host {
      std::vector<Tensor> perform(Opcode, const Attributes& attributes, const Location*,
                                  std::span<const Tensor>) override {
        throw OpError{attributes.name, attributes.text};
      }
    } host;
    std::vector<Tensor> results;
    program_->run(inputs, results, host);
    return results[0];
  }

 private:
  std::unique_ptr<Program> program_;
};

// The sample's inputs, moved by `step` along the directions of an order.
std::vector<Tensor> point(const Sample& sample, std::size_t order = 0, double step = 0) {
  std::vector<Tensor> inputs;
  for (std::size_t i = 0; i < sample.shapes.size(); ++i) {
    const Tensor shift = evaluate(Mul, {direction(sample, i, order), Tensor::of_float(DType::F64, step)});
    inputs.push_back(evaluate(Add, {drawn(sample.shapes[i], 7 + i), shift}));
  }
  return inputs;
}

void check_orders(const Sample& sample, const std::vector<Opcode>& modes, bool symbolic) {
  const auto compile = [&](std::size_t order) {
    return Compiled(sample.shapes, symbolic,
                    [&](const Terms& x) { return derivative(sample, std::span(modes).first(order), x); });
  };
  constexpr double kStep = 1e-5;
  Compiled lower = compile(0);
  for (std::size_t order = 1; order <= modes.size(); ++order) {
    CAPTURE(order);
    const double rise =
        lower(point(sample, order, kStep)).float_at(0) - lower(point(sample, order, -kStep)).float_at(0);
    lower = compile(order);
    CHECK(lower(point(sample)).float_at(0) == doctest::Approx(rise / (2 * kStep)).epsilon(2e-6));
  }
}

// Maps the sample's score over two lanes of the inputs that `is_mapped` picks. The others are their first lane.
Term mapped_score(const Sample& sample, const Terms& x, const std::function<bool(std::size_t)>& is_mapped) {
  Builder& b = x[0].builder();
  Values operands{b.index(2)};
  Terms inner;
  for (const Term& lanes : x) inner.push_back(use(Gather, {lanes}, {0}));
  b.open();
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (!is_mapped(i)) continue;
    operands.push_back(x[i].value());
    inner[i] = {b, b.add_argument(inner[i].type())};
  }
  Region region = b.close({score(sample, inner).value()});
  const Type* type = Type::tensor(DType::F64, Extents{2});
  return {b, b.function()[b.append(Map, operands, {&type, 1}, {}, {std::move(region)})].results[0]};
}

void check_lanes(const Sample& sample, const std::function<bool(std::size_t)>& is_mapped) {
  std::vector<Extents> shapes;
  std::vector<Tensor> stacked;
  std::vector<Tensor> second;
  for (std::size_t i = 0; i < sample.shapes.size(); ++i) {
    Extents& shape = shapes.emplace_back(Extents{2});
    for (const std::int64_t extent : sample.shapes[i]) shape.push_back(extent);
    stacked.push_back(drawn(shape, 40 + i));
    second.push_back(evaluate(Gather, {stacked[i], Tensor::of_int(DType::I64, is_mapped(i) ? 1 : 0)}));
  }
  const Compiled together(shapes, false, [&](const Terms& x) { return mapped_score(sample, x, is_mapped); });
  const Compiled alone(sample.shapes, false, [&](const Terms& x) { return score(sample, x); });
  CHECK(together(stacked).float_at(1) == doctest::Approx(alone(second).float_at(0)).epsilon(1e-12));
}

void for_each_sample(const std::function<void(const Sample&)>& check) {
  for (const Sample& sample : samples()) {
    const std::string name(name_of(sample.code));
    CAPTURE(name);
    try {
      check(sample);
    } catch (const OpError& error) {
      FAIL_CHECK(error.message);
    }
  }
}

TEST_CASE("every tensor primitive has a sample") {
  for (const Primitive* row : primitives()) {
    const std::string name(row->name);
    CAPTURE(name);
    CHECK(row->is_tensor_primitive() == (std::ranges::count(samples(), row->code, &Sample::code) > 0));
  }
}

TEST_CASE("orders 1 to 3 match finite differences") {
  const std::vector<std::vector<Opcode>> nests = {
      {Grad, Grad, Grad}, {Jvp, Jvp, Jvp}, {Grad, Jvp, Grad}, {Jvp, Grad, Jvp}};
  for (std::size_t nest = 0; nest < nests.size(); ++nest) {
    CAPTURE(nest);
    for_each_sample([&](const Sample& sample) { check_orders(sample, nests[nest], /*symbolic=*/false); });
  }
}

TEST_CASE("orders 1 to 3 match finite differences when the extents are symbolic") {
  for_each_sample([](const Sample& sample) {
    // A transform's pairs and a window's size are always static.
    if (sample.code != Fft && sample.code != Fold) check_orders(sample, {Grad, Grad, Jvp}, /*symbolic=*/true);
  });
}

TEST_CASE("a mapped primitive computes what each lane would alone") {
  for_each_sample([](const Sample& sample) {
    check_lanes(sample, [](std::size_t) { return true; });
    for (std::size_t only = 0; only < sample.shapes.size(); ++only)
      check_lanes(sample, [=](std::size_t i) { return i == only; });
  });
}

}  // namespace
}  // namespace msc::ir
