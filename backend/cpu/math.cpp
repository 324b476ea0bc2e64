#include "backend/cpu/math.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "backend/cpu/symbols.h"
#include "support/isa.h"

namespace msc::cpu {
namespace {

constexpr int kLargestMultipliedPower = 4;

Value multiply_add(Code& code, const Value& a, const Value& b, const Value& c) {
  return code.intrinsic("fmuladd", {a, b, c});
}

// The coefficients start with the highest power's.
Value polynomial(Code& code, const Value& x, std::span<const double> coefficients) {
  Value sum = real(x.type, coefficients[0]);
  for (const double coefficient : coefficients.subspan(1)) sum = multiply_add(code, sum, x, real(x.type, coefficient));
  return sum;
}

// NaN passes through.
Value at_most(Code& code, const Value& x, double limit) {
  const Value bound = real(x.type, limit);
  return code.select(code.compare("olt", bound, x), bound, x);
}

// exp(x) = 2^n * (1 + excess), for float32.
struct Exponential {
  Value n;
  Value n_bits;  // An integer whose low bits are n.
  Value excess;
};

Exponential split_exponential(Code& code, const Value& x) {
  constexpr double kRounder = 0x1.8p23;  // Adding it leaves an integer in the low bits.
  constexpr double kLn2High = 0x1.62e4p-1;
  // (exp(r) - 1 - r) / r^2, fitted for |r| <= ln(2) / 2.
  static constexpr double kSeries[] = {0.00138825073, 0.00836658012, 0.0416672006, 0.166665435, 0.49999997};
  const auto number = [&](double value) { return real(x.type, value); };
  const Value shifted = multiply_add(code, x, number(std::numbers::log2e), number(kRounder));
  const Value n = code.binary("fsub", shifted, number(kRounder));
  const Value rough = multiply_add(code, n, number(-kLn2High), x);
  const Value r = multiply_add(code, n, number(kLn2High - std::numbers::ln2), rough);
  const Value series = polynomial(code, r, kSeries);
  const Value excess = multiply_add(code, series, code.binary("fmul", r, r), r);
  return {n, code.convert("bitcast", shifted, Scalar::I32), excess};
}

// From the low nine bits of n.
Value power_of_two(Code& code, const Value& n) {
  const Value exponent = code.binary("shl", n, integer(n.type, 23));
  return code.convert("bitcast", code.add(exponent, integer(n.type, 127 << 23)), Scalar::Float);
}

// Applies the map to each half of the lanes.
Value by_halves(Code& code, const Values& operands, FunctionRef<Value(const Values&)> map) {
  const int lanes = operands[0].type.lanes;
  const auto half = [&](int first) {
    Values parts;
    for (const Value& whole : operands)
      parts.push_back(code.shuffle(whole, whole, lanes / 2, [&](int lane) { return first + lane; }));
    return map(parts);
  };
  const Value low = half(0);
  return code.shuffle(low, half(lanes / 2), lanes, [](int lane) { return lane; });
}

// x * 2^n, with AVX-512.
Value scaled(Code& code, const Value& x, const Value& n) {
  if (x.type.lanes > 16)
    return by_halves(code, {x, n}, [&](const Values& parts) { return scaled(code, parts[0], parts[1]); });
  const Value all = integer(Scalar::I16, -1), current_rounding = integer(Scalar::I32, 4);
  return code.call(x.type, "llvm.x86.avx512.mask.scalef.ps.512", {x, n, real(x.type, 0), all, current_rounding});
}

Value exp_of_floats(Code& code, const Value& x) {
  // Arithmetic that underflows is very slow, so a result that must be zero is not computed.
  const Value zero = real(x.type, 0);
  const Value is_nonzero = code.compare("ugt", x, real(x.type, -104));
  const Exponential e = split_exponential(code, code.select(is_nonzero, at_most(code, x, 89), zero));
  Value result = code.binary("fadd", e.excess, real(x.type, 1));
  if (host_isa() == Isa::Avx512 && x.type.lanes >= 16) {
    result = scaled(code, result, e.n);
  } else {
    // In two steps, since 2^n may not be a float.
    const Value half = code.binary("ashr", e.n_bits, integer(e.n_bits.type, 1));
    result = code.binary("fmul", result, power_of_two(code, half));
    result = code.binary("fmul", result, power_of_two(code, code.binary("sub", e.n_bits, half)));
  }
  return code.select(is_nonzero, result, zero);
}

// tanh(x) = m / (m + 2), where m = exp(2x) - 1.
Value tanh_of_floats(Code& code, const Value& x) {
  const Value size = at_most(code, code.intrinsic("fabs", {x}), 10);
  const Exponential e = split_exponential(code, code.binary("fadd", size, size));
  const Value scale = power_of_two(code, e.n_bits);
  const Value m = multiply_add(code, scale, e.excess, code.binary("fsub", scale, real(x.type, 1)));
  return code.intrinsic("copysign", {code.binary("fdiv", m, code.binary("fadd", m, real(x.type, 2))), x});
}

std::optional<Value> power_by_arithmetic(Code& code, const Value& x, double exponent) {
  const Value one = real(x.type, 1);
  if (exponent == -1) return code.binary("fdiv", one, x);
  if (exponent == 2) return code.binary("fmul", x, x);
  if (x.type.lanes == 1) return std::nullopt;
  if (std::abs(exponent) == 0.5) {
    // Unlike sqrt, pow gives 0 for -0 and infinity for -infinity.
    const Value root = code.intrinsic("fabs", {code.intrinsic("sqrt", {x})});
    const Value power = code.select(code.compare("oeq", x, real(x.type, -HUGE_VAL)), real(x.type, HUGE_VAL), root);
    return exponent > 0 ? power : code.binary("fdiv", one, power);
  }
  if (exponent < 1 || exponent > kLargestMultipliedPower || exponent != std::floor(exponent)) return std::nullopt;
  Value power = x;
  for (int i = 1; i < static_cast<int>(exponent); ++i) power = code.binary("fmul", power, x);
  return power;
}

Value call_for_each_lane(Code& code, const std::string& name, const Values& operands) {
  const Type type = operands[0].type;
  Value result{type, "poison"};
  for (int lane = 0; lane < type.lanes; ++lane) {
    Values arguments;
    for (const Value& operand : operands) arguments.push_back(code.lane(operand, lane));
    result = code.emit(type, "insertelement ", result, ", ", code.call(type.scalar, name, arguments), ", i64 ", lane);
  }
  return result;
}

// The function's name in the vector function ABI, for one register's worth of elements.
std::string vector_name(const std::string& name, Type type, std::size_t arity) {
  const int bytes = type.lanes * type.scalar_bytes();
  return concat("_ZGV",
                bytes == 64   ? "e"
                : bytes == 32 ? "d"
                              : "b",
                "N", type.lanes, std::string(arity, 'v'), "_", name);
}

Value call_library(Code& code, const std::string& name, const Values& operands) {
  const Type type = operands[0].type;
  if (type.lanes == 1) return code.call(type, name, operands);
  if (type.lanes > native_lanes(type.scalar_bytes()))
    return by_halves(code, operands, [&](const Values& parts) { return call_library(code, name, parts); });
  if (type.lanes * type.scalar_bytes() < 16) {
    Values doubled;
    for (const Value& x : operands)
      doubled.push_back(code.shuffle(x, x, 2 * type.lanes, [&](int lane) { return lane % type.lanes; }));
    const Value result = call_library(code, name, doubled);
    return code.shuffle(result, result, type.lanes, [](int lane) { return lane; });
  }
  const std::string vector = vector_name(name, type, operands.size());
  return find_symbol(vector) ? code.call(type, vector, operands) : call_for_each_lane(code, name, operands);
}

}  // namespace

int native_lanes(int element_bytes) { return (16 << static_cast<int>(host_isa())) / element_bytes; }

Values sine_and_cosine_of_small(Code& code, const Value& x) {
  // Estrin's scheme on the Taylor series from the power `first` on, which is as short a chain as there can be.
  const Value square = code.binary("fmul", x, x), fourth = code.binary("fmul", square, square);
  const Value eighth = code.binary("fmul", fourth, fourth);
  const auto series = [&](int first) {
    Values terms;
    double coefficient = 1;
    for (int power = 1; std::ssize(terms) < 8; ++power) {
      coefficient /= power % 2 == 0 ? -power : power;
      if (power >= first && (power - first) % 2 == 0) terms.push_back(real(x.type, coefficient));
    }
    for (const Value& step : {square, fourth, eighth}) {
      for (std::size_t i = 0; i < terms.size(); i += 2) terms[i / 2] = multiply_add(code, terms[i + 1], step, terms[i]);
      terms.resize(terms.size() / 2);
    }
    return terms[0];
  };
  const Value sine = multiply_add(code, code.binary("fmul", x, square), series(3), x);
  // What rounding takes from 1 - x^2 / 2 is added back.
  const Value one = real(x.type, 1), half = code.binary("fmul", square, real(x.type, 0.5));
  const Value head = code.binary("fsub", one, half);
  const Value lost = code.binary("fsub", code.binary("fsub", one, head), half);
  return {sine, code.binary("fadd", head, multiply_add(code, fourth, series(4), lost))};
}

Value math_function(Code& code, std::string_view libm, const Values& operands) {
  constexpr std::string_view kInstructions[] = {"fabs", "copysign", "sqrt", "floor", "ceil", "rint", "trunc"};
  if (std::ranges::count(kInstructions, libm) > 0) return code.intrinsic(libm, operands);
  const Value& x = operands[0];
  const bool is_single = x.type.scalar == Scalar::Float;
  if (libm == "exp" && is_single && x.type.lanes > 1) return exp_of_floats(code, x);
  if (libm == "tanh" && is_single && x.type.lanes > 1) return tanh_of_floats(code, x);
  if (libm == "pow" && operands[1].number)
    if (std::optional<Value> power = power_by_arithmetic(code, x, *operands[1].number)) return *power;
  return call_library(code, concat(libm, is_single ? "f" : ""), operands);
}

}  // namespace msc::cpu
