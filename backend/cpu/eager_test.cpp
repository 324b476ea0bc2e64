// ir::EagerKernels on this back end, against the primitives' own loops.
#include "middle/ops/eager.h"

#include <cfenv>

#include "backend/cpu/differential_test.h"
#include "support/threads.h"

namespace msc::cpu {
namespace {

using enum ir::Opcode;

constexpr std::int64_t kLarge = 140'001;
constexpr int kErrors = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;

struct Fixture : ir::Executor {
  std::unique_ptr<ir::Program> compile(ir::Module module) override {
    ++compilations;
    return compile_fused(std::move(module));
  }

  Tensor evaluate(ir::Opcode code, Tensors operands, const ir::Attributes& attributes = {}) {
    return kernels.evaluate(code, operands, attributes);
  }

  // Repeats an operation until it is compiled, which must be soon.
  Tensor by_kernel(ir::Opcode code, const Tensors& operands, const ir::Attributes& attributes = {}) {
    const int before = compilations;
    for (int calls = 0; calls < 200 && compilations == before; ++calls) evaluate(code, operands, attributes);
    REQUIRE(compilations == before + 1);
    return evaluate(code, operands, attributes);
  }

  Tensor numbers(DType dtype, Extents shape) { return random_tensor(dtype, shape, random); }

  int compilations = 0;
  ir::EagerKernels kernels{*this};
  std::mt19937 random;
};

// Halves, but for one element, which a worker is likely to get.
Tensor halves_and(double special, DType dtype) {
  Tensor x = ir::evaluate(Broadcast, {Tensor::of_float(DType::F64, 0.5), Tensor::of_int(DType::I64, kLarge)});
  x.mutable_data<double>()[kLarge - 100] = special;
  return x.cast(dtype);
}

int errors_of(FunctionRef<Tensor()> compute) {
  std::feclearexcept(FE_ALL_EXCEPT);
  compute();
  return std::fetestexcept(kErrors);
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "small operations, and a few large ones, compile nothing") {
  const Tensor small = numbers(DType::F32, {ir::EagerKernels::kFewestElements - 1}),
               large = numbers(DType::F64, {kLarge});
  for (int i = 0; i < 600; ++i) evaluate(Add, {small, small});
  for (int i = 0; i < 20; ++i) evaluate(Add, {large, large});
  evaluate(Exp, {small});
  evaluate(Exp, {small.cast(DType::F64)});
  CHECK(compilations == 0);
}

TEST_CASE_FIXTURE(Fixture, "one kernel serves every size and rank") {
  const Tensor half = Tensor::of_float(DType::F64, 0.5);
  by_kernel(Mul, {numbers(DType::F64, {kLarge}), half});
  for (const Extents& shape : {Extents{40'003}, Extents{301, 1, 211}, Extents{1, 50'000}}) {
    const Tensor x = numbers(DType::F64, shape), kept = x.cast(DType::F32);
    CHECK(evaluate(Mul, {x, half}).same_bits(ir::evaluate(Mul, {x, half})));
    CHECK(x.cast(DType::F32).same_bits(kept));
  }
  CHECK(compilations == 1);
  CHECK_THROWS_AS(evaluate(Add, {numbers(DType::F64, {300, 400}), numbers(DType::F64, {400, 300})}), ir::OpError);
}

TEST_CASE_FIXTURE(Fixture, "a kernel that replaces a loop during a run gives the same bits") {
  const auto check = [&](ir::Opcode code, const Tensors& operands, const ir::Attributes& attributes = {}) {
    INFO(std::string(ir::name_of(code)), " of ", operands.back().type()->text());
    Tensors copies = operands;
    CHECK(by_kernel(code, operands, attributes).same_bits(ir::evaluate(code, copies, attributes)));
  };
  const auto pair = [&](DType dtype) { return Tensors{numbers(dtype, {467, 300}), numbers(dtype, {467, 300})}; };
  const Tensor sevenths = ir::evaluate(Div, {numbers(DType::F32, {kLarge}), Tensor::of_float(DType::F32, 7)});
  check(Sub, pair(DType::U8));
  check(Lt, pair(DType::I64));
  check(Div, {Tensor::of_float(DType::F32, 3), sevenths});
  check(Mod, {sevenths, Tensor::of_float(DType::F32, 0.3)});
  check(Select, {numbers(DType::Bool, {kLarge}), Tensor::of_float(DType::F32, 1), sevenths});
  check(Cast, {sevenths}, {.dtype = DType::BF16});
  check(Cast, {sevenths}, {.dtype = DType::I16});
  check(ReduceMax, {numbers(DType::F32, {50'000, 3})}, {.ints = {1}});
  check(ReduceMax, {numbers(DType::F32, {3, 50'000})}, {.ints = {0}});
  check(Sum, {numbers(DType::I32, {500, 1, 300})}, {.ints = {0, 1}});
}

TEST_CASE_FIXTURE(Fixture, "what vectors would get wrong keeps its loop") {
  const Tensor x = halves_and(1000, DType::F32), zeros = Tensor::zeros(DType::I32, Extents{kLarge});
  for (int i = 0; i < 200; ++i) evaluate(Sum, {x}, {.ints = {0}});
  for (int i = 0; i < 10; ++i) {
    CHECK(evaluate(Log10, {x}).float_at(kLarge - 100) == 3);
    CHECK_THROWS_AS(evaluate(FloorDiv, {zeros, zeros}), ir::OpError);
  }
  CHECK(compilations == 0);
}

// NumPy's warnings depend on those flags; see library/native/arrays/float_errors.h.
TEST_CASE("vector math is used from the first call, and raises the flags that the C library raises") {
  const int threads = thread_count();
  set_thread_count(3);
  struct Case {
    ir::Opcode code;
    double x;
  };
  constexpr Case kCases[] = {{Exp, 1e3},  {Expm1, 1e3}, {Sinh, -1e3},    {Cosh, 1e3},     {Log, 0},        {Log, -1},
                             {Log1p, -1}, {Log1p, -2},  {Sin, HUGE_VAL}, {Cos, HUGE_VAL}, {Tan, HUGE_VAL}, {Asin, 2},
                             {Acos, 2},   {Acosh, 0},   {Atanh, 1},      {Atanh, 2}};
  for_each_isa([&] {
    Fixture eager;
    for (const DType dtype : {DType::F32, DType::F64}) {
      for (const Case& each : kCases) {
        INFO(std::string(ir::name_of(each.code)), " of ", each.x, " in ", std::string(ir::name_of(dtype)));
        const Tensor x = halves_and(each.x, dtype), first = eager.evaluate(each.code, {x});
        Tensor expected;
        const int errors = errors_of([&] { return expected = ir::evaluate(each.code, {x}); });
        CHECK(errors != 0);
        CHECK((errors_of([&] { return eager.evaluate(each.code, {x}); }) & errors) == errors);
        CHECK(difference(first, expected, dtype == DType::F32 ? 5e-7 : 1e-15) == "");
      }
    }
    CHECK(eager.compilations == 2 * 13);
  });
  set_thread_count(threads);
}

}  // namespace msc::cpu
