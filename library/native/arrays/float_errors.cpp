#include "library/native/arrays/float_errors.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

#include "frontend/objects/frame.h"
#include "frontend/objects/interpreter.h"
#include "library/native/arrays/family.h"
#include "middle/ops/eager.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

constexpr int kErrors = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW;

bool is_all_finite(const ir::Tensor& tensor) {
  const ir::Tensor singles = tensor.cast(DType::F32);
  int others = 0;  // With no early exit, so that the loop is vectorized.
  for (const float x : std::span(singles.data<float>(), singles.count())) others |= std::isfinite(x) ? 0 : 1;
  return others == 0;
}

double magnitude_of(const Value& scalar) {
  auto* array = scalar.as<Array>();
  return std::abs(array ? array->read()->peek().float_at(0) : py::to_float(scalar));
}

// Integers set no flag. NumPy reports only scalars that wrap, for which these bounds must reach past the dtype's.
bool may_have_wrapped(std::string_view ufunc, DType dtype, std::span<const Value> operands) {
  const double a = magnitude_of(operands.front()), b = magnitude_of(operands.back());
  const auto limit = static_cast<double>(std::uint64_t{1} << (8 * ir::size_of(dtype) - 1));
  return (ufunc == "multiply" ? a * b : a + b) >= limit || (ir::is_unsigned(dtype) && ufunc == "subtract");
}

bool may_have_failed(std::string_view ufunc, bool is_operator, const tracing::Data& result,
                     std::span<const Value> operands) {
  if (result.dtype() == DType::Bool) return false;
  if (!result.is_known()) return true;
  const int flags = std::fetestexcept(kErrors);
  if ((flags & ~FE_UNDERFLOW) != 0) return true;
  // Underflow is common, and ignored by default. The vector code for exp gives its zeros without raising the flag.
  if (flags != 0 || (ufunc == "exp" && result.peek().count() >= ir::EagerKernels::kFewestElements)) {
    std::feclearexcept(FE_UNDERFLOW);
    if (py::is_true(py::call(py::import_from("numpy._errors", "reports_underflow")))) return true;
  }
  if (ir::is_integer(result.dtype()))
    return is_operator && result.rank() == 0 && !tracing::is_tracing() &&
           may_have_wrapped(ufunc, result.dtype(), operands);
  return result.dtype() == DType::F16 && !is_all_finite(result.peek());  // Rounding to it raises no flag.
}

// The library's formulas pass through infinities on purpose. Its special methods stand for the program's operators.
bool program_applies() {
  const py::Frame* frame = py::interpreter.frame;
  if (frame && frame->code->source->is_library && frame->code->name->text().starts_with("__")) frame = frame->caller;
  return frame && !frame->code->source->is_library;
}

}  // namespace

void check_floats(std::string_view ufunc, const Value& result, const Value& where, std::span<const Value> operands,
                  bool swapped) {
  auto* array = result.as<Array>();
  if (!array || family_of(*array) != Family::NumPy) return;
  if (!program_applies() || !may_have_failed(ufunc, where.is_none(), *array->read(), operands)) return;
  std::vector<Value> arguments{py::make_str(std::string(ufunc)), result, where};
  arguments.insert(arguments.end(), operands.begin(), operands.end());
  if (swapped) std::swap(arguments[3], arguments[4]);
  std::feclearexcept(kErrors);
  py::call(py::import_from("numpy._errors", "check"), py::Args{arguments.data(), arguments.size()});
  std::feclearexcept(kErrors);
}

}  // namespace msc::arrays
