// The generator, and the module `_twister`, through which `random` uses it.
#include "frontend/builtins/twister.h"

#include "frontend/builtins/natives.h"

namespace msc::builtins {

MersenneTwister::MersenneTwister(std::uint32_t seed) {
  for (std::uint32_t i = 0; i < kWords; ++i) {
    words_[i] = seed;
    seed = 1812433253U * (seed ^ (seed >> 30)) + i + 1;
  }
}

MersenneTwister::MersenneTwister(std::span<const std::uint32_t> key) : MersenneTwister(19650218U) {
  std::uint32_t i = 1;
  const auto stir = [&](std::uint32_t factor, std::uint32_t addend) {
    words_[i] = (words_[i] ^ ((words_[i - 1] ^ (words_[i - 1] >> 30)) * factor)) + addend;
    if (++i < kWords) return;
    words_[0] = words_[kWords - 1];
    i = 1;
  };
  for (std::size_t k = 0; k < std::max<std::size_t>(kWords, key.size()); ++k)
    stir(1664525U, key[k % key.size()] + static_cast<std::uint32_t>(k % key.size()));
  for (std::uint32_t k = 1; k < kWords; ++k) stir(1566083941U, -i);
  words_[0] = 0x80000000U;
}

void MersenneTwister::refill() {
  constexpr std::uint32_t kShift = 397;
  const auto twist = [](std::uint32_t word, std::uint32_t next) {
    return ((word & 0x80000000U) | (next & 0x7fffffffU)) >> 1 ^ (-(next & 1) & 0x9908b0dfU);
  };
  std::uint32_t i = 0;
  for (; i < kWords - kShift; ++i) words_[i] = words_[i + kShift] ^ twist(words_[i], words_[i + 1]);
  for (; i < kWords - 1; ++i) words_[i] = words_[i + kShift - kWords] ^ twist(words_[i], words_[i + 1]);
  words_[i] = words_[kShift - 1] ^ twist(words_[i], words_[0]);
  position_ = 0;
}

std::uint32_t MersenneTwister::next() {
  if (position_ >= kWords) refill();
  std::uint32_t word = words_[position_++];
  word ^= word >> 11;
  word ^= (word << 7) & 0x9d2c5680U;
  word ^= (word << 15) & 0xefc60000U;
  return word ^ (word >> 18);
}

double MersenneTwister::uniform() {
  const std::int64_t high = next() >> 5;
  return static_cast<double>(high << 26 | next() >> 6) * 0x1p-53;
}

std::vector<std::uint32_t> MersenneTwister::state() const {
  std::vector<std::uint32_t> words(words_.begin(), words_.end());
  words.push_back(position_);
  return words;
}

void MersenneTwister::set_state(std::span<const std::uint32_t> words) {
  std::ranges::copy(words.first(kWords), words_.begin());
  position_ = words[kWords];
}

namespace {

class Twister : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Other; }
  Twister(Class* cls, std::span<const std::uint32_t> key) : Object(Kind::Other, cls), engine_(key) {}
  bool is_mutable() const override { return false; }

  MersenneTwister& engine() {
    require_host("a random number is drawn");
    return engine_;
  }

 private:
  MersenneTwister engine_;
};

std::vector<std::uint32_t> words_of(const Value& numbers) {
  std::vector<std::uint32_t> words;
  for (const Value& number : collect(numbers)) words.push_back(static_cast<std::uint32_t>(to_int(number)));
  return words;
}

Value state(Twister& self, const Args& /*args*/) {
  std::vector<Value> numbers;
  for (const std::uint32_t word : self.engine().state()) numbers.push_back(Value::integer(word));
  return make_tuple(std::move(numbers));
}

void restore(Twister& self, const Args& args) {
  const std::vector<std::uint32_t> words = words_of(args[0]);
  if (words.size() != MersenneTwister::kWords + 1) raise("ValueError", "state vector is the wrong size");
  self.engine().set_state(words);
}

}  // namespace

void fill_twister(Module& module) {
  Class* cls = Class::create("Twister"_name);
  cls->static_method("__new__", [cls](const Args& args) -> Value {
    args.expect("Twister", 2, 2);
    require_host("a random number is drawn");
    const std::vector<std::uint32_t> key = words_of(args[1]);
    if (key.empty()) raise("ValueError", "the key is empty");
    return make<Twister>(cls, key);
  });
  const Methods<Twister> methods(cls);
  methods.add("word", 0, 0, [](Twister& self, const Args&) { return count_value(self.engine().next()); });
  methods.add("fraction", 0, 0, [](Twister& self, const Args&) { return Value::real(self.engine().uniform()); });
  methods.add("state", 0, 0, state);
  methods.add("restore", 1, 1, restore);
  module.set("Twister", cls);
}

}  // namespace msc::builtins
