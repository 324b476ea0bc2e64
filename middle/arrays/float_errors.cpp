#include "middle/arrays/float_errors.h"

#include <algorithm>
#include <cfenv>
#include <cmath>

#include "frontend/python/frame.h"
#include "frontend/python/interpreter.h"
#include "middle/arrays/family.h"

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

bool may_have_failed(const tracing::Data& result, bool is_unary) {
  if (result.dtype() == DType::Bool) return false;
  if (!result.is_known()) return true;
  if (std::fetestexcept(kErrors) != 0) return true;
  // Rounding to float16 sets no flag, and nor may the vector code for a function of float32.
  return (result.dtype() == DType::F16 || (result.dtype() == DType::F32 && is_unary)) && !is_all_finite(result.peek());
}

// The library's formulas pass through infinities on purpose. Its special methods stand for the program's operators.
bool program_applies() {
  const py::Frame* frame = py::current_frame;
  if (frame && frame->code->source->is_library && frame->code->name->text().starts_with("__")) frame = frame->caller;
  return frame && !frame->code->source->is_library;
}

}  // namespace

void check_floats(std::string_view ufunc, const Value& result, const Value& where, std::span<const Value> operands,
                  bool swapped) {
  auto* array = result.as<Array>();
  if (!array || family_of(*array) != Family::NumPy) return;
  if (!program_applies() || !may_have_failed(*array->read(), operands.size() == 1)) return;
  std::vector<Value> arguments{py::make_str(std::string(ufunc)), result, where};
  arguments.insert(arguments.end(), operands.begin(), operands.end());
  if (swapped) std::swap(arguments[3], arguments[4]);
  std::feclearexcept(kErrors);
  py::call(py::get_attribute(py::import_module("numpy._errors"), "check"_name),
           py::Args{arguments.data(), arguments.size()});
  std::feclearexcept(kErrors);
}

}  // namespace msc::arrays
