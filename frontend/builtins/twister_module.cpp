// `_twister`: the Mersenne Twister under `random`, seeded from a key as its authors' `init_by_array` does.
#include <array>
#include <random>
#include <sstream>

#include "frontend/builtins/natives.h"

namespace msc::builtins {
namespace {

using Words = std::array<std::uint32_t, std::mt19937::state_size>;

Class* twister_class;

class Twister : public Object {
 public:
  static bool has_kind(Kind kind) { return kind == Kind::Other; }
  Twister() : Object(Kind::Other, twister_class) {}
  bool is_mutable() const override { return false; }

  std::mt19937& engine() {
    require_host("a random number is drawn");
    return engine_;
  }

 private:
  std::mt19937 engine_;  // NOLINT(cert-msc51-cpp): the program seeds it.
};

// The seed sequence that makes std::mt19937 take the state of `init_by_array`.
struct Key {
  using result_type = std::uint32_t;

  template <class Output>
  void generate(Output first, Output /*last*/) const {
    Words state{19650218};
    const auto mixed = [&](std::size_t i, std::uint32_t factor) {
      return (state[i - 1] ^ state[i - 1] >> 30) * factor;
    };
    for (std::uint32_t i = 1; i < state.size(); ++i) state[i] = mixed(i, 1812433253) + i;
    std::uint32_t at = 1;
    const auto advance = [&] {
      if (++at < state.size()) return;
      state[0] = state.back();
      at = 1;
    };
    for (std::size_t i = 0; i < std::max(state.size(), words.size()); ++i, advance()) {
      const auto position = static_cast<std::uint32_t>(i % words.size());
      state[at] = (state[at] ^ mixed(at, 1664525)) + words[position] + position;
    }
    for (std::size_t i = 1; i < state.size(); ++i, advance()) state[at] = (state[at] ^ mixed(at, 1566083941)) - at;
    state[0] = 0x80000000;
    std::ranges::copy(state, first);
  }

  std::vector<std::uint32_t> words;
};

Value create(const Args& args) {
  args.expect("Twister", 2, 2);
  Key key;
  for (const Value& word : collect(args[1])) key.words.push_back(static_cast<std::uint32_t>(to_int(word)));
  if (key.words.empty()) raise("ValueError", "the key is empty");
  const auto twister = make<Twister>();
  twister->engine().seed(key);
  return twister;
}

Value fraction(Twister& self, const Args& /*args*/) {
  const std::uint64_t high = self.engine()() >> 5;
  return Value::real(static_cast<double>(high << 26 | self.engine()() >> 6) * 0x1p-53);
}

// The words, and then the position among them.
Value state(Twister& self, const Args& /*args*/) {
  std::stringstream text;
  text << self.engine();
  std::vector<Value> numbers;
  for (std::int64_t number = 0; text >> number;) numbers.push_back(Value::integer(number));
  return make_tuple(std::move(numbers));
}

Value restore(Twister& self, const Args& args) {
  const std::vector<Value> numbers = collect(args[0]);
  if (numbers.size() != Words().size() + 1) raise("ValueError", "state vector is the wrong size");
  std::stringstream text;
  for (const Value& number : numbers) text << static_cast<std::uint32_t>(to_int(number)) << ' ';
  text >> self.engine();
  return Value::none();
}

}  // namespace

void fill_twister(Module& module) {
  twister_class = Class::create("Twister"_name);
  twister_class->static_method("__new__", create);
  const Methods<Twister> methods(twister_class);
  methods.add("word", 0, 0, [](Twister& self, const Args&) { return count_value(self.engine()()); });
  methods.add("fraction", 0, 0, fraction);
  methods.add("state", 0, 0, state);
  methods.add("restore", 1, 1, restore);
  module.set("Twister", twister_class);
}

}  // namespace msc::builtins
