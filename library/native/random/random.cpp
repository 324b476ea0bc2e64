#include "library/native/random/random.h"

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

#include "frontend/builtins/natives.h"
#include "frontend/objects/staging.h"
#include "library/native/random/natives.h"
#include "library/native/random/sampler.h"

namespace msc::random {
namespace {

class Stream : public py::Object {
 public:
  explicit Stream(std::unique_ptr<Bits> bits) : Object(py::Kind::Other, py::types.object), bits(std::move(bits)) {}

  std::unique_ptr<Bits> bits;
};

Bits& bits_argument(const Value& value) {
  py::require_host("NumPy's random generator");
  auto* stream = value.is_object() ? dynamic_cast<Stream*>(value.object()) : nullptr;
  if (!stream) py::raise("TypeError", "expected a stream of random bits");
  return *stream->bits;
}

std::vector<std::uint32_t> words_argument(const Value& value) {
  const Tensor words = tensor_argument(value).cast(DType::U32);
  return {words.data<std::uint32_t>(), words.data<std::uint32_t>() + words.count()};
}

// A parameter of `count` draws: one value for all, or one for each.
template <class T>
class Parameter {
 public:
  Parameter(Tensor values, std::int64_t count) : values_(std::move(values)), stride_(values_.count() == 1 ? 0 : 1) {
    if (stride_ == 1 && values_.count() != count) py::raise("ValueError", "a parameter does not fit the size");
  }
  T operator[](std::int64_t index) const { return values_.data<T>()[index * stride_]; }

 private:
  Tensor values_;
  std::int64_t stride_;
};

struct Distribution {
  std::string_view name;
  double (*draw)(Sampler&, double, double);
};

constexpr Distribution kDistributions[] = {
    {"uniform", [](Sampler& s, double low, double span) { return low + span * s.uniform(); }},
    {"uniform32", [](Sampler& s, double, double) { return s.uniform_float(); }},
    {"normal", [](Sampler& s, double mean, double scale) { return mean + scale * s.normal(); }},
    {"normal32", [](Sampler& s, double, double) -> double { return s.normal_float(); }},
    {"exponential", [](Sampler& s, double scale, double) { return scale * s.exponential(); }},
    {"gamma", [](Sampler& s, double shape, double scale) { return scale * s.gamma(shape); }},
    {"beta", [](Sampler& s, double a, double b) { return s.beta(a, b); }},
    {"student", [](Sampler& s, double freedom, double) { return s.student(freedom); }},
    {"poisson", [](Sampler& s, double mean, double) { return s.poisson(mean); }},
    {"binomial", [](Sampler& s, double trials, double chance) { return s.binomial(trials, chance); }},
    {"geometric", [](Sampler& s, double chance, double) { return s.geometric(chance); }},
};

Value draw(const py::Args& args) {
  Sampler sampler(bits_argument(args[0]), py::is_true(args[1]));
  const auto* distribution = std::ranges::find(kDistributions, py::text_of(args[2]), &Distribution::name);
  if (distribution == std::end(kDistributions)) py::raise("ValueError", "no distribution {}", py::text_of(args[2]));
  const std::int64_t count = py::to_int(args[3]);
  const Parameter<double> first(tensor_argument(args[4]).cast(DType::F64), count);
  const Parameter<double> second(tensor_argument(args[5]).cast(DType::F64), count);
  Tensor result = vector_of(DType::F64, count);
  auto* out = result.mutable_data<double>();
  for (std::int64_t i = 0; i < count; ++i) out[i] = distribution->draw(sampler, first[i], second[i]);
  return ndarray_of(std::move(result));
}

Value integers(const py::Args& args) {
  Sampler sampler(bits_argument(args[0]), py::is_true(args[1]));
  const std::int64_t count = py::to_int(args[2]);
  const Parameter<std::uint64_t> most(tensor_argument(args[3]).cast(DType::U64), count);
  const auto width = static_cast<int>(std::clamp<std::int64_t>(py::to_int(args[4]), 1, 64));
  Tensor result = vector_of(DType::U64, count);
  auto* out = result.mutable_data<std::uint64_t>();
  for (std::int64_t i = 0; i < count; ++i) out[i] = sampler.up_to(most[i], width);
  return ndarray_of(std::move(result));
}

Value permutation(const py::Args& args) {
  Sampler sampler(bits_argument(args[0]), /*is_legacy=*/true);
  Tensor result = vector_of(DType::I64, py::to_int(args[1]));
  auto* out = result.mutable_data<std::int64_t>();
  std::iota(out, out + result.count(), 0);
  for (std::int64_t i = result.count() - 1; i > 0; --i) std::swap(out[i], out[sampler.masked_up_to(i)]);
  return ndarray_of(std::move(result));
}

Value make_twister(const py::Args& args) {
  const std::vector<std::uint32_t> key = words_argument(args[0]);
  if (key.empty()) py::raise("ValueError", "Seed must be non-empty");
  const bool is_scalar = tensor_argument(args[0]).rank() == 0;
  using builtins::MersenneTwister;
  return py::make<Stream>(std::make_unique<Mt19937>(is_scalar ? MersenneTwister(key[0]) : MersenneTwister(key)));
}

Value make_pcg(const py::Args& args) {
  const std::vector<std::uint32_t> seed = words_argument(args[0]);
  if (seed.size() != 8) py::raise("ValueError", "PCG64 needs 8 words");
  return py::make<Stream>(std::make_unique<Pcg64>(std::span(seed).first<8>()));
}

Value get_state(const py::Args& args) {
  const Bits& bits = bits_argument(args[0]);
  const std::vector<std::uint32_t> words = bits.state();
  Tensor state = vector_of(DType::U32, std::ssize(words));
  std::ranges::copy(words, state.mutable_data<std::uint32_t>());
  return py::make_tuple(
      {ndarray_of(std::move(state)), bits.spare_normal ? Value::real(*bits.spare_normal) : Value::none()});
}

Value set_state(const py::Args& args) {
  Bits& bits = bits_argument(args[0]);
  const std::vector<std::uint32_t> words = words_argument(args[1]);
  if (words.size() != bits.state().size()) py::raise("ValueError", "the state has the wrong length");
  bits.set_state(words);
  bits.spare_normal = args[2].is_none() ? std::nullopt : std::optional(py::to_float(args[2]));
  return Value::none();
}

Value entropy(const py::Args& /*args*/) {
  py::require_host("NumPy's random generator");
  std::random_device device;
  Tensor words = vector_of(DType::U32, 4);
  std::generate_n(words.mutable_data<std::uint32_t>(), words.count(), std::ref(device));
  return ndarray_of(std::move(words));
}

}  // namespace

void define_natives(py::Module& module) {
  builtins::define(module, "random_weights", 8, 8, random_weights);
  builtins::define(module, "mt19937", 1, 1, make_twister);
  builtins::define(module, "pcg64", 1, 1, make_pcg);
  builtins::define(module, "get_state", 1, 1, get_state);
  builtins::define(module, "set_state", 3, 3, set_state);
  builtins::define(module, "entropy", 0, 0, entropy);
  builtins::define(module, "draw", 6, 6, draw);
  builtins::define(module, "integers", 5, 5, integers);
  builtins::define(module, "permutation", 2, 2, permutation);
}

}  // namespace msc::random
