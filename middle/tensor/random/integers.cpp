// Uniform integers, what is chosen by them, and seeding.
#include <algorithm>
#include <memory_resource>
#include <numeric>
#include <unordered_set>
#include <vector>

#include "middle/tensor/random/samplers.h"

namespace msc::random {
namespace {

using ir::DType;

constexpr std::uint64_t ones(int count) { return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1; }

// Gives kWidth bits at a time. Narrow draws share a word, until the end of one request.
template <int kWidth>
class Bits {
 public:
  explicit Bits(Stream& stream) : stream_(stream) {}

  std::uint64_t masked_up_to(std::uint64_t most) {
    if (most == 0) return 0;
    while (true)
      if (const std::uint64_t value = next() & ones(std::bit_width(most)); value <= most) return value;
  }

  // Lemire's method: the high half of a product, unless the low half shows that it would be biased.
  std::uint64_t up_to(std::uint64_t most) {
    if (stream_.is_legacy() || most == 0 || most >= ones(kWidth)) return masked_up_to(most);
    while (true) {
      const __uint128_t product = __uint128_t{next()} * (most + 1);
      const auto low = static_cast<std::uint64_t>(product & ones(kWidth));
      if (low > most || low >= (ones(kWidth) - most) % (most + 1)) return static_cast<std::uint64_t>(product >> kWidth);
    }
  }

 private:
  std::uint64_t next() {
    if constexpr (kWidth >= 32) {
      return kWidth == 32 ? stream_.next32() : stream_.next64();
    } else {
      if (buffered_ == 0) {
        buffer_ = stream_.next32();
        buffered_ = 32;
      }
      buffered_ -= kWidth;
      return std::exchange(buffer_, buffer_ >> kWidth) & ones(kWidth);
    }
  }

  Stream& stream_;
  std::uint32_t buffer_ = 0;
  int buffered_ = 0;
};

std::uint64_t up_to(Stream& stream, std::uint64_t most) {
  return most <= ones(32) ? Bits<32>(stream).up_to(most) : Bits<64>(stream).up_to(most);
}

template <int kWidth>
void narrow_integers(Stream stream, const Request& request) {
  Bits<kWidth> bits(stream);
  std::int64_t position = 0;
  for (std::uint64_t& value : request.output<std::uint64_t>())
    value = bits.up_to(request.parameter<std::uint64_t>(0, position++));
}

// As Python's `random` draws: the highest bits of a word, or of the second of two, until they are below the limit.
std::uint64_t below(Stream& stream, std::uint64_t limit) {
  const int width = static_cast<int>(std::bit_width(limit));
  while (limit > 0) {
    std::uint64_t value = stream.next32();
    value = width <= 32 ? value >> (32 - width) : value | std::uint64_t{stream.next32()} >> (64 - width) << 32;
    if (value < limit) return value;
  }
  return 0;
}

// Each row is an order of its positions.
void permutation(Stream stream, const Request& request) {
  for (std::int64_t first = 0; first < request.count; first += request.row_length) {
    const std::span row = request.output<std::int64_t>().subspan(first, request.row_length);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = row.size() - 1; i > 0; --i) std::swap(row[i], row[masked_up_to(stream, i)]);
  }
}

void shuffle_tail(Stream& stream, std::span<std::int64_t> items, std::size_t first) {
  for (std::size_t i = items.size(); i-- > std::max<std::size_t>(first, 1);)
    std::swap(items[i], items[up_to(stream, i)]);
}

// Distinct positions in a population: the end of a shuffle if they are much of it, and else by Floyd's method.
template <bool kShuffles>
void distinct(Stream stream, const Request& request) {
  if (request.count == 0) return;
  const std::span chosen = request.output<std::int64_t>();
  const std::int64_t population = std::max(request.parameter<std::int64_t>(0, 0), request.count);
  if (population > 10000 && request.count > population / (kShuffles ? 50 : 20)) {
    std::vector<std::int64_t> all(population);
    std::iota(all.begin(), all.end(), 0);
    shuffle_tail(stream, all, all.size() - chosen.size());
    std::ranges::copy(std::span(all).last(chosen.size()), chosen.begin());
    return;
  }
  std::unordered_set<std::int64_t> taken;
  std::int64_t most = population - request.count;
  for (std::int64_t& position : chosen) {
    position = static_cast<std::int64_t>(up_to(stream, most));
    if (!taken.insert(position).second) taken.insert(position = most);
    ++most;
  }
  if (kShuffles) shuffle_tail(stream, chosen, 1);
}

// Finds where uniform numbers fall among the running shares of some weights.
class Shares {
 public:
  explicit Shares(std::span<const double> weights) : sums_(weights.size(), &memory_) {
    std::partial_sum(weights.begin(), weights.end(), sums_.begin());
  }

  std::int64_t pick(Stream& stream) const {
    const auto is_before = [&](double u, double sum) { return u < sum / sums_.back(); };
    return std::upper_bound(sums_.begin(), sums_.end() - 1, stream.uniform(), is_before) - sums_.begin();
  }

 private:
  std::array<double, 64> few_;  // So that a choice among a few allocates nothing.
  std::pmr::monotonic_buffer_resource memory_{few_.data(), sizeof few_};
  std::pmr::vector<double> sums_;
};

void weighted(Stream stream, const Request& request) {
  const std::span chosen = request.output<std::int64_t>();
  if (request.table<double>().empty()) return static_cast<void>(std::ranges::fill(chosen, 0));
  const Shares shares(request.table<double>());
  for (std::int64_t& position : chosen) position = shares.pick(stream);
}

// Each round draws as many as are missing, from the weights of those not yet taken, and keeps the new ones.
void weighted_distinct(Stream stream, const Request& request) {
  const std::span chosen = request.output<std::int64_t>();
  std::ranges::fill(chosen, 0);
  std::vector weights(request.table<double>().begin(), request.table<double>().end());
  for (std::size_t found = 0, before = -1; found < chosen.size() && found != before && !weights.empty();) {
    before = found;
    const Shares shares(weights);
    for (std::size_t missing = chosen.size() - found; missing > 0; --missing)
      if (const std::int64_t position = shares.pick(stream); std::exchange(weights[position], 0) > 0)
        chosen[found++] = position;
  }
}

// Seeding is a draw that only changes the state, so that compiled code can do it too. Its values are 0.

void seed(Stream stream, const Request& request) {
  stream.seed(request.table<std::uint64_t>());
  std::ranges::fill(request.output<std::int64_t>(), 0);
}

std::uint64_t seed_twister(Stream& stream, std::uint64_t number) {
  stream.seed_twister(static_cast<std::uint32_t>(number));
  return 0;
}

std::uint64_t word(Stream& stream) { return stream.next32(); }
std::uint64_t wide_word(Stream& stream) { return stream.next64(); }

template <auto kDraw, class Stored = std::uint64_t>
constexpr auto row = Elementwise<kDraw, Stored>::row;

constexpr Distribution kRows[] = {
    row<up_to>("integers"),  // In 0..most, for a dtype of 32 bits or more.
    {"integers16", DType::U64, narrow_integers<16>, 1, DType::U64},
    {"integers8", DType::U64, narrow_integers<8>, 1, DType::U64},
    {"integers1", DType::U64, narrow_integers<1>, 1, DType::U64},
    row<below, std::int64_t>("below"),
    row<word, std::int64_t>("word"),
    row<wide_word>("wide_word"),
    {"permutation", DType::I64, permutation},
    {"distinct", DType::I64, distinct<true>, 1, DType::I64},
    {"distinct_unshuffled", DType::I64, distinct<false>, 1, DType::I64},
    {.name = "weighted", .dtype = DType::I64, .fill = weighted, .parameter_count = 1, .takes_table = true},
    {.name = "weighted_distinct",
     .dtype = DType::I64,
     .fill = weighted_distinct,
     .parameter_count = 1,
     .takes_table = true},
    {"seed", DType::I64, seed, 1, DType::U64, true},
    row<seed_twister, std::int64_t>("seed_twister"),
};

}  // namespace

constinit const Distributions kIntegers = kRows;

std::uint64_t masked_up_to(Stream& stream, std::uint64_t most) {
  return most <= ones(32) ? Bits<32>(stream).masked_up_to(most) : Bits<64>(stream).masked_up_to(most);
}

}  // namespace msc::random
