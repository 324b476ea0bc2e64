// The only unit that sees libtommath.
#include "frontend/text/big_int.h"

#include <tommath.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>
#include <new>

#include "support/bug.h"

namespace msc::text {
namespace {

constexpr std::int64_t kMostBits = std::numeric_limits<int>::max() / 2;
constexpr std::int64_t kMantissaBits = std::numeric_limits<double>::digits;
constexpr std::int64_t kSmallestExponent = std::numeric_limits<double>::min_exponent - kMantissaBits;

void check(mp_err status) {
  if (status == MP_MEM) throw std::bad_alloc();
  if (status != MP_OKAY) bug(std::string("big integer: ") + mp_error_to_string(status));
}

// The double nearest to magnitude * 2^exponent, ties to even. `inexact` says that nonzero bits follow the last.
double round_to_double(const BigInt& magnitude, std::int64_t exponent, bool inexact) {
  const std::int64_t dropped =
      std::max({magnitude.bit_length() - kMantissaBits, kSmallestExponent - exponent, std::int64_t{0}});
  const BigInt kept = magnitude >> dropped;
  std::uint64_t mantissa = kept.low_bits();
  if (dropped > 0) {
    const auto against_half = magnitude - (kept << dropped) <=> BigInt(1) << (dropped - 1);
    if (std::is_gt(against_half) || (std::is_eq(against_half) && (inexact || mantissa % 2 == 1))) ++mantissa;
  }
  return std::ldexp(static_cast<double>(mantissa), static_cast<int>(exponent + dropped));
}

}  // namespace

struct BigInt::Digits : mp_int {
  Digits() { check(mp_init_size(this, 3)); }
  Digits(const Digits&) = delete;
  Digits& operator=(const Digits&) = delete;
  ~Digits() { mp_clear(this); }
};

template <class Compute, class... Arguments>
BigInt BigInt::make(Compute compute, Arguments... arguments) {
  auto result = std::make_shared<Digits>();
  check(compute(arguments..., result.get()));
  return BigInt(std::move(result));
}

BigInt::BigInt(std::int64_t value)
    : BigInt(make([&](mp_int* out) {
        mp_set_i64(out, value);
        return MP_OKAY;
      })) {}

BigInt BigInt::from_unsigned(std::uint64_t value) {
  return (BigInt(static_cast<std::int64_t>(value >> 1)) << 1) + BigInt(static_cast<std::int64_t>(value & 1));
}

BigInt BigInt::from_double(double value) {
  return make([&](mp_int* out) { return mp_set_double(out, value); });
}

BigInt BigInt::from_digits(const std::string& digits, int base) {
  return make([&](mp_int* out) { return mp_read_radix(out, digits.c_str(), base); });
}

std::optional<std::int64_t> BigInt::to_int64() const {
  const auto low = static_cast<std::int64_t>(low_bits());
  if (bit_length() < 64 || (bit_length() == 64 && sign() < 0 && low < 0)) return low;
  return std::nullopt;
}

std::uint64_t BigInt::low_bits() const {
  const std::uint64_t magnitude = mp_get_mag_u64(get());
  return sign() < 0 ? -magnitude : magnitude;
}

double BigInt::to_double() const { return sign() * round_to_double(abs(), 0, false); }

std::string BigInt::digits(int base) const {
  std::string text(static_cast<std::size_t>(static_cast<double>(bit_length()) / std::log2(base)) + 4, '\0');
  check(mp_to_radix(abs().get(), text.data(), text.size(), nullptr, base));
  text.resize(text.find('\0'));
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

int BigInt::sign() const {
  if (digits_->used == 0) return 0;
  return digits_->sign == MP_NEG ? -1 : 1;
}

std::int64_t BigInt::bit_length() const { return mp_count_bits(get()); }

BigInt BigInt::operator-() const { return make(mp_neg, get()); }

BigInt BigInt::operator+(const BigInt& other) const { return make(mp_add, get(), other.get()); }

BigInt BigInt::operator-(const BigInt& other) const { return make(mp_sub, get(), other.get()); }

BigInt BigInt::operator*(const BigInt& other) const {
  if (bit_length() + other.bit_length() > kMostBits) throw std::bad_alloc();
  return make(mp_mul, get(), other.get());
}

BigInt BigInt::operator&(const BigInt& other) const { return make(mp_and, get(), other.get()); }

BigInt BigInt::operator|(const BigInt& other) const { return make(mp_or, get(), other.get()); }

BigInt BigInt::operator^(const BigInt& other) const { return make(mp_xor, get(), other.get()); }

BigInt BigInt::operator<<(std::int64_t bits) const {
  if (sign() == 0) return *this;
  if (bits > kMostBits - bit_length()) throw std::bad_alloc();
  return make(mp_mul_2d, get(), static_cast<int>(bits));
}

BigInt BigInt::operator>>(std::int64_t bits) const {
  return make(mp_signed_rsh, get(), static_cast<int>(std::min(bits, kMostBits)));
}

std::strong_ordering BigInt::operator<=>(const BigInt& other) const {
  return static_cast<int>(mp_cmp(get(), other.get())) <=> 0;
}

BigInt BigInt::pow(std::uint64_t exponent) const {
  if (bit_length() > 1 && exponent > static_cast<std::uint64_t>(kMostBits / bit_length())) throw std::bad_alloc();
  BigInt result(1);
  for (BigInt square = *this; exponent != 0; exponent >>= 1) {
    if (exponent % 2 == 1) result = result * square;
    if (exponent > 1) square = square * square;
  }
  return result;
}

BigInt BigInt::gcd(const BigInt& other) const { return make(mp_gcd, get(), other.get()); }

BigInt BigInt::isqrt() const { return make(mp_sqrt, get()); }

std::pair<BigInt, BigInt> BigInt::divmod(const BigInt& divisor) const {
  auto rest = std::make_shared<Digits>();
  const BigInt quotient = make([&](mp_int* out) { return mp_div(get(), divisor.get(), out, rest.get()); });
  const BigInt remainder(std::move(rest));
  if (remainder.sign() * divisor.sign() < 0) return {quotient - BigInt(1), remainder + divisor};
  return {quotient, remainder};
}

double BigInt::true_divide(const BigInt& divisor) const {
  // Scaled so that the quotient has at least two bits more than a double keeps.
  const std::int64_t shift = std::max<std::int64_t>(divisor.bit_length() - bit_length() + kMantissaBits + 3, 0);
  const auto [quotient, remainder] = (abs() << shift).divmod(divisor.abs());
  const double magnitude = round_to_double(quotient, -shift, remainder.sign() != 0);
  return (sign() < 0) != (divisor.sign() < 0) ? -magnitude : magnitude;
}

}  // namespace msc::text
