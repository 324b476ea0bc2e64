// The special functions of real numbers that the C library lacks, with their partial derivatives of every order.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace msc::special {

constexpr std::size_t kMostOperands = 4;
// A derivative needs every lower one: the product of its orders, each plus one.
constexpr std::size_t kMostCoefficients = 160;

struct Function;

const Function* function_named(std::string_view name);
std::size_t operand_count(const Function& function);

// One operand's elements. A step of 0 repeats the first.
struct Column {
  const double* elements;
  std::size_t step;
};

// Fills `results` with the function, differentiated `orders[i]` times by operand i.
void evaluate(const Function& function, std::span<const std::int64_t> orders, std::span<const Column> operands,
              std::span<double> results);

double erfinv(double x);
double polygamma(double x, std::int64_t order);

}  // namespace msc::special
