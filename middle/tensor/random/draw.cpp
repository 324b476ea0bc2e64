#include "middle/tensor/random/draw.h"

#include <algorithm>
#include <array>

#include "middle/tensor/random/samplers.h"

namespace msc::random {
namespace {

constexpr std::array kTables{&kContinuous, &kDiscrete, &kIntegers};

}  // namespace

const Distribution* distribution_named(std::string_view name) {
  for (const Distributions* table : kTables)
    if (const auto found = std::ranges::find(*table, name, &Distribution::name); found != table->end()) return &*found;
  return nullptr;
}

// From the lowest byte: the generator, whether it is legacy, the table, and the row.
std::int64_t Method::number() const {
  std::int64_t table = 0;
  while (std::ranges::count(*kTables[table], distribution->name, &Distribution::name) == 0) ++table;
  return static_cast<int>(generator) | (is_legacy ? 1 : 0) << 8 | table << 16 |
         (distribution - kTables[table]->data()) << 24;
}

void fill_by_number(std::int64_t method, std::uint64_t* state, const Request& request) {
  const Distribution& distribution = (*kTables[method >> 16 & 0xff])[method >> 24];
  Method{&distribution, static_cast<Generator>(method & 0xff), (method >> 8 & 1) != 0}.fill(state, request);
}

}  // namespace msc::random
