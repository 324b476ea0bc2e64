// The discrete Fourier transform, in float64.
#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

#include "middle/ops/rows.h"

namespace msc::ir {
namespace {

using Number = std::complex<double>;

// Without the standard product's care for infinities, which costs a call.
Number times(Number a, Number b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

// exp(2 pi i k / n), exact on the axes.
Number root_of_unity(std::int64_t k, std::int64_t n) {
  constexpr Number kQuarterTurns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  const std::int64_t quarters = (8 * k + n) / (2 * n);
  const double angle = std::numbers::pi / 2 * static_cast<double>(4 * k - quarters * n) / static_cast<double>(n);
  return times(kQuarterTurns[quarters % 4], std::polar(1.0, angle));
}

// Cooley and Tukey's method over the prime factors. A length with a large one is a convolution, as Bluestein showed.
class Transform {
 public:
  Transform(std::int64_t length, bool is_inverse) : length_(length) {
    const auto root = [&](std::int64_t k, std::int64_t n) {
      return is_inverse ? root_of_unity(k, n) : std::conj(root_of_unity(k, n));
    };
    std::int64_t rest = length;
    for (std::int64_t factor = 2; factor <= kLargestFactor; ++factor)
      while (rest % factor == 0) rest /= factor;
    const std::int64_t period =
        rest == 1 ? length : static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(2 * length));
    for (std::int64_t k = 0; k < period; ++k) roots_.push_back(root(k, period));
    if (rest == 1) return;

    std::vector<Number> filter(period);
    for (std::int64_t k = 0, square = 0; k < length; square = (square + 2 * k + 1) % (2 * length), ++k) {
      chirp_.push_back(root(square, 2 * length));
      filter[k] = filter[(period - k) % period] = std::conj(chirp_[k]) / static_cast<double>(period);
    }
    response_.resize(period);
    split(response_.data(), filter.data(), 1);
  }

  void run(Number* out, const Number* in) const {
    if (chirp_.empty()) return split(out, in, 1);
    std::vector<Number> signal(roots_.size());
    std::vector<Number> spectrum(roots_.size());
    std::transform(in, in + length_, chirp_.begin(), signal.begin(), times);
    split(spectrum.data(), signal.data(), 1);
    for (std::size_t k = 0; k < spectrum.size(); ++k) spectrum[k] = std::conj(times(spectrum[k], response_[k]));
    split(signal.data(), spectrum.data(), 1);
    for (std::int64_t k = 0; k < length_; ++k) out[k] = times(std::conj(signal[k]), chirp_[k]);
  }

 private:
  static constexpr std::int64_t kLargestFactor = 31;

  // Transforms every `stride`-th element of a period.
  void split(Number* out, const Number* in, std::int64_t stride) const {
    const std::int64_t period = std::ssize(roots_);
    const std::int64_t count = period / stride;
    if (count == 1) {
      *out = *in;
      return;
    }
    std::int64_t radix = 2;
    while (count % radix != 0) ++radix;
    const std::int64_t part = count / radix;
    for (std::int64_t r = 0; r < radix; ++r) split(out + r * part, in + r * stride, stride * radix);
    if (radix == 2) {
      for (std::int64_t k = 0; k < part; ++k) {
        const Number turned = times(out[part + k], roots_[k * stride]);
        out[part + k] = out[k] - turned;
        out[k] += turned;
      }
      return;
    }
    std::array<Number, kLargestFactor> terms;
    for (std::int64_t k = 0; k < part; ++k) {
      for (std::int64_t r = 0; r < radix; ++r) terms[r] = out[r * part + k];
      for (std::int64_t q = k; q < count; q += part) {
        out[q] = terms[0];
        for (std::int64_t r = 1; r < radix; ++r) out[q] += times(terms[r], roots_[r * q * stride % period]);
      }
    }
  }

  std::int64_t length_;
  std::vector<Number> roots_;
  std::vector<Number> chirp_;
  std::vector<Number> response_;
};

Form fft_type(Opcode code, Operands x, const Attributes& attributes) {
  require_domain(code, x[0].dtype, kFloats);
  if (x[0].shape.size() < 2 || x[0].shape.back() != 2 ||
      (attributes.exponent_sign() != 1 && attributes.exponent_sign() != -1))
    fail("ValueError", "'fft' needs a sign and a tensor of pairs, but got {} and shape {}", attributes.exponent_sign(),
         shape_text(x[0].shape));
  return {x[0].dtype, x[0].shape};
}

Tensor eval_fft(Opcode /*code*/, Tensors operands, const Attributes& attributes, const Form& result) {
  if (operands[0].count() == 0) return operands[0];
  const Tensor x = operands[0].cast(DType::F64);
  Tensor output = Tensor::uninitialized(DType::F64, result.shape);
  const std::int64_t length = x.shape()[x.rank() - 2];
  const Transform transform(length, attributes.exponent_sign() > 0);
  for (std::int64_t first = 0; 2 * first < x.count(); first += length)
    transform.run(output.mutable_data<Number>() + first, x.data<Number>() + first);
  return output.cast(result.dtype);
}

constexpr Primitive kRows[] = {{
    .code = Opcode::Fft,
    .name = "fft",
    .traits = kLinear,
    .signature = {1, Rest::None, Attribute::Int},
    .type = fft_type,
    .eval = eval_fft,
    .extent = extent_of_first,
    .transpose =
        [](TransposeContext& c) { c.add(0, emit(Opcode::Fft, {c.dy}, {}, {.ints = {-c.attributes.exponent_sign()}})); },
    .batch = batch_every_operand,
}};
static_assert(are_complete(kRows));

}  // namespace

Rows fourier_rows() { return kRows; }

}  // namespace msc::ir
