// Random initial weights. They are drawn when they are first read, which a model that loads a checkpoint never does.
#include <cmath>
#include <numbers>

#include "frontend/objects/iterators.h"
#include "library/native/arrays/promotion.h"
#include "library/native/random/natives.h"
#include "middle/special/special.h"
#include "middle/tensor/element.h"
#include "middle/tensor/postponed.h"
#include "middle/tensor/random/samplers.h"
#include "middle/tensor/scalar.h"

namespace msc::random {
namespace {

struct Weights {
  bool is_normal;
  double low;
  double high;
  double scale;
  double shift;

  double draw(Stream& stream) const {
    if (scale == 0) return shift;
    return (is_normal ? truncated_normal(stream) : between(low, high, stream)) * scale + shift;
  }

 private:
  static double between(double from, double to, Stream& stream) { return from + (to - from) * stream.uniform(); }

  // Inversion is slow, but unlike a second try it is sure to land between the bounds.
  double truncated_normal(Stream& stream) const {
    using std::numbers::sqrt2;
    if (const double plain = standard_normal(stream); low <= plain && plain <= high) return plain;
    const double inverted = sqrt2 * special::erfinv(between(std::erf(low / sqrt2), std::erf(high / sqrt2), stream));
    return std::min(std::max(inverted, low), high);
  }
};

void fill(std::byte* out, DType dtype, std::size_t count, std::uint64_t key, const Weights& weights) {
  std::array<std::uint64_t, 8> seed{};
  for (std::size_t i = 0; i < seed.size(); ++i) seed[i] = static_cast<std::uint32_t>(ir::scalar::random_bits(key, i));
  std::vector<std::uint64_t> state(state_length(Generator::Pcg64));
  Stream stream(state.data(), Generator::Pcg64, /*is_legacy=*/false);
  stream.seed(seed);
  std::array<double, 512> block{};
  for (std::size_t done = 0; done < count; done += block.size()) {
    const std::span part = std::span(block).first(std::min(block.size(), count - done));
    for (double& value : part) value = weights.draw(stream);
    ir::convert_elements(dtype, out + done * size_of(dtype), DType::F64, part.data(), part.size());
  }
}

}  // namespace

Value random_weights(const py::Args& args) {
  const auto key =
      static_cast<std::uint64_t>(arrays::array_argument(args[0], "random_weights").read()->tensor().int_at(0));
  const DType dtype = arrays::dtype_from(args[2]);
  const Weights weights{py::is_true(args[3]), py::to_float(args[4]), py::to_float(args[5]), py::to_float(args[6]),
                        py::to_float(args[7])};
  std::vector<std::int64_t> shape;
  for (const Value& extent : py::collect(args[1])) shape.push_back(py::to_int(extent));
  if (shape.size() > ir::kMaxRank || std::ranges::any_of(shape, [](std::int64_t extent) { return extent < 0; }))
    py::raise("ValueError", "a tensor cannot have the shape {}", py::repr(args[1]));
  try {
    const std::size_t count = Tensor::uninitialized(dtype, shape).count();  // Refuses what would not fit.
    const auto draw = [=](std::byte* out) { fill(out, dtype, count, key, weights); };
    return arrays::make_array(arrays::Family::Tensor, tracing::data_of(ir::postponed(dtype, shape, draw)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace msc::random
