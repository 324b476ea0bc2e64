// Integers of any size, with Python's rules: division floors, and bits are those of two's complement.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace msc::text {

class BigInt {
 public:
  explicit BigInt(std::int64_t value = 0);
  static BigInt from_unsigned(std::uint64_t value);
  static BigInt from_double(double value);  // Truncates a finite value.
  static BigInt from_digits(const std::string& digits, int base);

  std::optional<std::int64_t> to_int64() const;
  std::uint64_t low_bits() const;      // The value modulo 2^64.
  double to_double() const;            // Correctly rounded, and infinite when too large.
  std::string digits(int base) const;  // Of the magnitude, in lowercase.

  int sign() const;
  std::int64_t bit_length() const;

  BigInt operator-() const;
  BigInt operator+(const BigInt& other) const;
  BigInt operator-(const BigInt& other) const;
  BigInt operator*(const BigInt& other) const;
  BigInt operator&(const BigInt& other) const;
  BigInt operator|(const BigInt& other) const;
  BigInt operator^(const BigInt& other) const;
  BigInt operator<<(std::int64_t bits) const;
  BigInt operator>>(std::int64_t bits) const;
  std::strong_ordering operator<=>(const BigInt& other) const;
  bool operator==(const BigInt& other) const { return std::is_eq(*this <=> other); }

  BigInt abs() const { return sign() < 0 ? -*this : *this; }
  BigInt pow(std::uint64_t exponent) const;
  BigInt gcd(const BigInt& other) const;
  BigInt isqrt() const;

  // The divisor is not zero.
  std::pair<BigInt, BigInt> divmod(const BigInt& divisor) const;
  double true_divide(const BigInt& divisor) const;

 private:
  struct Digits;

  // Calls a function of the library, whose last parameter is its result.
  template <class Compute, class... Arguments>
  static BigInt make(Compute compute, Arguments... arguments);
  const Digits* get() const { return digits_.get(); }

  explicit BigInt(std::shared_ptr<const Digits> digits) : digits_(std::move(digits)) {}

  std::shared_ptr<const Digits> digits_;
};

}  // namespace msc::text
