#include "middle/tensor/random/draw.h"

#include <algorithm>
#include <array>

#include "middle/tensor/random/samplers.h"

namespace msc::random {
namespace {

constexpr std::array kTables{&kContinuous, &kDiscrete, &kIntegers};

// A method's number has, from the lowest byte: the generator, whether it is legacy, the table, and the row.

const Distribution& distribution_in(std::int64_t method) { return (*kTables[method >> 16 & 0xff])[method >> 24]; }

Stream stream_for(std::int64_t method, std::uint64_t* state) {
  return {state, static_cast<Generator>(method & 0xff), (method >> 8 & 1) != 0};
}

}  // namespace

const Distribution* distribution_named(std::string_view name) {
  for (const Distributions* table : kTables)
    if (const auto found = std::ranges::find(*table, name, &Distribution::name); found != table->end()) return &*found;
  return nullptr;
}

std::int64_t Method::number() const {
  std::int64_t table = 0;
  while (std::ranges::count(*kTables[table], distribution->name, &Distribution::name) == 0) ++table;
  return static_cast<int>(generator) | (is_legacy ? 1 : 0) << 8 | table << 16 |
         (distribution - kTables[table]->data()) << 24;
}

void fill_by_number(std::int64_t method, std::uint64_t* state, const Request& request) {
  distribution_in(method).fill(stream_for(method, state), request);
}

std::uint64_t draw_one(std::int64_t method, std::uint64_t* state, std::uint64_t first, std::uint64_t second,
                       std::uint64_t third) noexcept {
  return distribution_in(method).sample(stream_for(method, state), first, second, third);
}

}  // namespace msc::random
