// How a file of this folder lists its functions.
#pragma once

#include <utility>

#include "middle/special/jet.h"

namespace msc::special {

// No operand is NaN.
struct Function {
  std::string_view name;
  std::size_t operand_count;
  double (*of_doubles)(const double*);
  Dual (*of_duals)(const Dual*);
  Jet (*of_jets)(const Jet*);
};

template <auto kFormula, class T, std::size_t... kPositions>
T spread(const T* operands) {
  return kFormula(operands[kPositions]...);
}

// The formula is a generic lambda of so many operands.
template <std::size_t kCount, auto kFormula>
constexpr Function function(std::string_view name) {
  return [&]<std::size_t... kPositions>(std::index_sequence<kPositions...>) {
    return Function{name, kCount, spread<kFormula, double, kPositions...>, spread<kFormula, Dual, kPositions...>,
                    spread<kFormula, Jet, kPositions...>};
  }(std::make_index_sequence<kCount>());
}

using Functions = std::span<const Function>;
Functions gamma_functions();
Functions error_functions();
Functions incomplete_functions();
Functions bessel_functions();
Functions integral_functions();
Functions elliptic_functions();
Functions hypergeometric_functions();
Functions orthogonal_functions();

}  // namespace msc::special
