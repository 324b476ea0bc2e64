// Finds a function by its name, and maps it over arrays in the cheapest number type that has the derivative.
#include "middle/special/special.h"

#include <numeric>
#include <unordered_map>

#include "middle/special/methods.h"
#include "middle/special/table.h"
#include "support/threads.h"

namespace msc::special {
namespace {

constexpr std::size_t kElementsOfTask = 1024;

// `seed` makes a number of an operand, and `read` takes the answer from the result.
template <class T, class Seed, class Read>
void map(T (*formula)(const T*), std::span<const Column> operands, std::span<double> results, Seed seed, Read read) {
  const auto run = [&](std::size_t task) {
    std::array<T, kMostOperands> numbers;
    for (std::size_t i = task * kElementsOfTask; i < std::min((task + 1) * kElementsOfTask, results.size()); ++i) {
      bool has_nan = false;
      for (std::size_t position = 0; position < operands.size(); ++position) {
        const double x = operands[position].elements[i * operands[position].step];
        has_nan |= std::isnan(x);
        numbers[position] = seed(x, position);
      }
      const T y = has_nan ? T(kNan) : formula(numbers.data());
      results[i] = std::isnan(value_of(y)) ? kNan : read(y);
    }
  };
  if (results.size() <= kElementsOfTask) return run(0);
  parallel_for(static_cast<std::int64_t>((results.size() - 1) / kElementsOfTask + 1), run);
}

}  // namespace

std::span<const Node> gauss_legendre() {
  constexpr int kCount = 32;
  static const auto nodes = [] {
    std::array<Node, kCount> found{};
    for (int i = 0; i < kCount; ++i) {
      long double x = cos(kPi * (i + 0.75) / (kCount + 0.5)), slope = 0;
      for (int step = 0; step < 5; ++step) {
        long double legendre = 1, before = 0;
        for (int n = 1; n <= kCount; ++n)
          before = std::exchange(legendre, ((2 * n - 1) * x * legendre - (n - 1) * before) / n);
        slope = kCount * (x * legendre - before) / (x * x - 1);
        x -= legendre / slope;
      }
      found[i] = {static_cast<double>((1 + x) / 2), static_cast<double>(1 / ((1 - x * x) * slope * slope))};
    }
    return found;
  }();
  return nodes;
}

const Function* function_named(std::string_view name) {
  static const auto functions = [] {
    std::unordered_map<std::string_view, const Function*> all;
    for (const auto list : {gamma_functions, error_functions, bessel_functions, incomplete_functions,
                            integral_functions, elliptic_functions, hypergeometric_functions, orthogonal_functions})
      for (const Function& function : list()) all.emplace(function.name, &function);
    return all;
  }();
  const auto found = functions.find(name);
  return found == functions.end() ? nullptr : found->second;
}

std::size_t operand_count(const Function& function) { return function.operand_count; }

void evaluate(const Function& function, std::span<const std::int64_t> orders, std::span<const Column> operands,
              std::span<double> results) {
  const std::int64_t degree = std::reduce(orders.begin(), orders.end());
  if (degree == 0) {
    const auto seed = [](double x, std::size_t /*position*/) { return x; };
    map(function.of_doubles, operands, results, seed, [](double y) { return y; });
  } else if (degree == 1) {
    const auto seed = [&](double x, std::size_t position) { return Dual(x, static_cast<double>(orders[position])); };
    map(function.of_duals, operands, results, seed, [](Dual y) { return y.slope; });
  } else {
    const Jet::Layout layout(orders);
    const auto seed = [&](double x, std::size_t position) { return Jet(x, layout, position); };
    map(function.of_jets, operands, results, seed,
        [&](const Jet& y) { return y[layout.size - 1] * layout.factorials; });
  }
}

}  // namespace msc::special
