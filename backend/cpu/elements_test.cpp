#include <algorithm>
#include <limits>

#include "backend/cpu/differential_test.h"
#include "middle/ops/scalar_code.h"
#include "middle/serialize/parse.h"

namespace msc::cpu {
namespace {

using enum ir::Opcode;

// Every pair of special values: `period` says how slowly they change.
Tensor special_values(DType dtype, std::int64_t period) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  constexpr double kFloats[] = {0, -0.0, 1, -1, 0.5, -2.5, 3, 7.25, 1e-3, 70, -300, 3e9, 1e19, HUGE_VAL, kNan};
  constexpr std::int64_t kIntegers[] = {0,   1,    -1,     2,         -3,        7,         31,       64,
                                        127, -128, 40'000, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX};
  Tensor all = Tensor::uninitialized(ir::is_float(dtype) ? DType::F64 : DType::I64, Extents{225});
  for (std::int64_t i = 0; i < all.count(); ++i) {
    if (ir::is_float(dtype)) all.mutable_data<double>()[i] = kFloats[i / period % 15];
    if (!ir::is_float(dtype)) all.mutable_data<std::int64_t>()[i] = kIntegers[i / period % 15];
  }
  return all.cast(dtype);
}

ir::Values apply_every_primitive(ir::Builder& b, DType dtype, Extents shape) {
  const ValueId x = argument(b, dtype, shape), y = argument(b, dtype, shape);
  const auto number = [&](std::int64_t value) { return b.constant(Tensor::of_int(dtype, value)); };
  const ValueId divisor = b.apply(Select, {b.apply(Eq, {y, number(0)}), number(1), y});
  ir::Values results;
  const auto add = [&](ir::Opcode code, const ir::Values& operands, const ir::Attributes& attributes = {}) {
    try {
      results.push_back(b.apply(code, operands, attributes));
    } catch (const ir::OpError& error) {
      REQUIRE(error.type == "TypeError");
    }
  };
  for (const ir::Primitive* row : ir::primitives()) {
    if (!ir::can_expand(row->code, dtype) || row->code == Cast) continue;
    if (row->signature.tensors == 1) add(row->code, {x});
    if (row->signature.tensors != 2) continue;
    const bool divides = (row->code == FloorDiv || row->code == Mod) && !ir::is_float(dtype);
    if (!divides && ir::precondition(row->code, dtype)) continue;  // It would overflow, and end the whole run.
    add(row->code, {x, divides ? divisor : y});
    add(row->code, {x, number(-3)});
  }
  for (auto to = DType::Bool; to <= DType::F64; to = static_cast<DType>(static_cast<int>(to) + 1))
    add(Cast, {x}, {.dtype = to});
  return results;
}

using Exact = long double (*)(long double);

template <class T>
double error_in_ulps(double actual, long double expected) {
  const auto size = static_cast<T>(std::abs(expected));
  const long double error =
      std::abs(actual - expected) / (std::nextafter(size, std::numeric_limits<T>::infinity()) - size);
  return std::isnan(error) ? HUGE_VAL : static_cast<double>(error);
}

// Against the C library's long double, at points spread evenly over the range.
template <class T>
double largest_error_in_ulps(ir::Opcode code, Exact exact, double low, double high) {
  constexpr std::int64_t kCount = 100'000;
  constexpr DType kDType = sizeof(T) == 4 ? DType::F32 : DType::F64;
  Tensor x = Tensor::uninitialized(kDType, Extents{kCount});
  for (std::int64_t i = 0; i < kCount; ++i) x.mutable_data<T>()[i] = static_cast<T>(low + (high - low) * i / kCount);
  const auto body = [&](ir::Builder& b) { return ir::Values{b.apply(code, {argument(b, kDType, {kCount})})}; };
  const Tensor y = run(*compile_fused(build(body)), {x}).results.at(0);
  double largest = 0;
  for (std::int64_t i = 0; i < kCount; ++i)
    largest = std::max(largest, error_in_ulps<T>(y.float_at(i), exact(x.float_at(i))));
  return largest;
}

template <class T>
void check_vector_math(double exp_bound, double quotient_bound) {
  constexpr double kExpRange = sizeof(T) == 4 ? 88.7 : 709;
  const auto sigmoid = [](long double x) { return 1 / (1 + std::exp(-x)); };
  CHECK(largest_error_in_ulps<T>(Exp, std::exp, sizeof(T) == 4 ? -103 : -744, kExpRange) <= exp_bound);
  CHECK(largest_error_in_ulps<T>(Tanh, std::tanh, -20, 20) <= quotient_bound);
  CHECK(largest_error_in_ulps<T>(Tanh, std::tanh, -1e-2, 1e-2) <= quotient_bound);
  CHECK(largest_error_in_ulps<T>(Sigmoid, sigmoid, -80, 20) <= quotient_bound);
  CHECK(largest_error_in_ulps<T>(Log, std::log, 1e-3, 30) <= 4);
  CHECK(largest_error_in_ulps<T>(Log, std::log, 1, 1e30) <= 4);
  CHECK(largest_error_in_ulps<T>(Erf, std::erf, -6, 6) <= 4);
  const auto check = [](ir::Opcode code, long double (*exact)(long double), double low, double high) {
    INFO(std::string(ir::name_of(code)));
    CHECK(largest_error_in_ulps<T>(code, exact, low, high) <= 4);
  };
  check(Log1p, std::log1p, -0.99, 10);
  check(Expm1, std::expm1, -5, 20);
  check(Erfc, std::erfc, -3, 9);
  check(Tan, std::tan, -100, 100);
  check(Asin, std::asin, -1, 1);
  check(Acos, std::acos, -1, 1);
  check(Atan, std::atan, -20, 20);
  check(Sinh, std::sinh, -20, 20);
  check(Cosh, std::cosh, -20, 20);
  check(Asinh, std::asinh, -20, 20);
  check(Acosh, std::acosh, 1, 20);
  check(Atanh, std::atanh, -0.99, 0.99);
  for (const double range : {100.0, 1e9}) {
    CHECK(largest_error_in_ulps<T>(Sin, std::sin, -range, range) <= 4);
    CHECK(largest_error_in_ulps<T>(Cos, std::cos, -range, range) <= 4);
  }
}

}  // namespace

TEST_CASE("elementwise primitives agree with the reference, as vectors and as scalars") {
  for (auto dtype = DType::Bool; dtype <= DType::F64; dtype = static_cast<DType>(static_cast<int>(dtype) + 1)) {
    INFO(std::string(ir::name_of(dtype)));
    const double tolerance = dtype == DType::F64 ? 1e-14 : dtype == DType::F32 ? 1e-6 : 1e-2;
    const Tensor x = special_values(dtype, 1), y = special_values(dtype, 15);
    for_each_isa([&] {
      check_agreement(build([&](ir::Builder& b) { return apply_every_primitive(b, dtype, {225}); }), {{x, y}},
                      tolerance);
    });
    std::vector<Tensors> pairs;
    for (std::int64_t i = 0; i < x.count(); ++i) {
      const Tensor position = Tensor::of_int(DType::I64, i);
      pairs.push_back({ir::evaluate(Gather, {x, position}), ir::evaluate(Gather, {y, position})});
    }
    check_agreement(build([&](ir::Builder& b) { return apply_every_primitive(b, dtype, {}); }), pairs, tolerance);
  }
}

TEST_CASE("the sine and cosine of one scalar in a loop are within 1 ULP, on both sides of the series' range") {
  const ir::Module module = ir::from_text(R"(
    function main(%x: float64) -> (float64, float64) {
      %sine: float64, %cosine: float64 = loop %x (%angle: float64) {
        %s: float64 = sin %angle
        %c: float64 = cos %angle
        test false, %s, %c
        yield %angle
      }
      yield %sine, %cosine
    })",
                                          "");
  for_each_isa([&] {
    const auto program = compile_fused(module);
    const auto at = [&](double x) { return run(*program, {Tensor::of_float(DType::F64, x)}).results; };
    std::mt19937_64 random(1);
    double largest = 0;
    for (int i = 0; i < 100'000; ++i) {
      const long double x = std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random), i % 10 == 0 ? -i / 95 : 0);
      const Tensors y = at(static_cast<double>(x));
      largest = std::max({largest, error_in_ulps<double>(y[0].float_at(0), std::sin(x)),
                          error_in_ulps<double>(y[1].float_at(0), std::cos(x))});
    }
    CHECK(largest <= 1);
    CHECK(std::signbit(at(-0.0)[0].float_at(0)));
    CHECK(at(0)[1].float_at(0) == 1);
    CHECK(std::isnan(at(HUGE_VAL)[0].float_at(0)));
  });
}

TEST_CASE("vector math is within the stated error") {
  for_each_isa([] {
    check_vector_math<float>(1.5, 3);
    check_vector_math<double>(4, 4);
  });
}

}  // namespace msc::cpu
