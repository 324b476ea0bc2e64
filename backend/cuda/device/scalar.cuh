// The elementwise primitives, with the results that they have on the CPU.
namespace msc::cuda::device {

using i8 = signed char;
using i16 = short;
using i32 = int;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using f32 = float;
using f64 = double;

template <int kFraction>
struct Narrow {
  u16 bits;
};
using f16 = Narrow<10>;
using bf16 = Narrow<7>;

template <class A, class B> constexpr bool kSame = false;
template <class A> constexpr bool kSame<A, A> = true;
template <class T> constexpr int kFractionOf = 0;
template <int kFraction> constexpr int kFractionOf<Narrow<kFraction>> = kFraction;
template <class T> constexpr bool kFloat = kSame<T, f32> || kSame<T, f64>;
template <class T> constexpr bool kSigned = T(-1) < T(0);

template <class To, class From>
MSC_INLINE To with_bits(From from) {
  To to{};
  memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
  return to;
}

// To nearest, ties to even, in one step.
template <int kFraction>
MSC_INLINE Narrow<kFraction> narrow(f64 x) {
  constexpr int kBias = (1 << (14 - kFraction)) - 1;
  constexpr u64 kInfinity = u64{2 * kBias + 1} << kFraction;
  const u64 bits = with_bits<u64>(x);
  const u64 sign = bits >> 63 << 15;
  if (x != x) return {u16(sign | kInfinity | 1 << (kFraction - 1))};
  const int exponent = int(bits >> 52 & 0x7ff) - 1023 + kBias;
  const int dropped = 52 - kFraction + (exponent < 1 ? 1 - exponent : 0);
  if (dropped > 54) return {u16(sign)};
  const u64 digits = (bits & ((u64{1} << 52) - 1)) | u64{1} << 52;
  const u64 kept = (digits + (u64{1} << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped;
  const u64 size = kept + (u64(exponent < 1 ? 0 : exponent - 1) << kFraction);
  return {u16(sign | (size < kInfinity ? size : kInfinity))};
}

MSC_INLINE f32 widen(bf16 x) { return with_bits<f32>(u32(x.bits) << 16); }
MSC_INLINE f32 widen(f16 x) {
  const u32 size = u32(x.bits & 0x7fff) << 13;
  const u32 wide = size >= 0x7c00 << 13 ? size | 0x7f800000 : with_bits<u32>(with_bits<f32>(size) * 0x1p112f);
  return with_bits<f32>(wide | u32(x.bits >> 15) << 31);
}

// A float truncates as on x86: through int32 or int64, where what is out of range becomes the lowest value.
template <class To, class From>
MSC_INLINE To convert(From x) {
  if constexpr (kSame<To, From>) {
    return x;
  } else if constexpr (kFractionOf<From> != 0) {
    return convert<To>(widen(x));
  } else if constexpr (kFractionOf<To> != 0) {
    return narrow<kFractionOf<To>>(f64(x));
  } else if constexpr (!kFloat<From> || kFloat<To> || kSame<To, bool>) {
    return To(x);
  } else if constexpr (sizeof(To) < 4 || kSame<To, i32>) {
    return To(x >= From(-0x1p31) && x < From(0x1p31) ? i32(x) : i32(1U << 31));
  } else {
    if (kSame<To, u64> && x >= From(0x1p63) && x < From(0x1p64)) return To(x);
    return To(x >= From(-0x1p63) && x < From(0x1p63) ? i64(x) : i64(u64{1} << 63));
  }
}

// The operand in a type whose arithmetic wraps.
template <class T>
MSC_INLINE auto wrapping(T x) {
  if constexpr (kFloat<T>) return x;
  else if constexpr (sizeof(T) == 8) return u64(x);
  else return u32(x);
}

namespace op {

template <class T> MSC_INLINE T add(T a, T b) { return T(wrapping(a) + wrapping(b)); }
template <class T> MSC_INLINE T sub(T a, T b) { return T(wrapping(a) - wrapping(b)); }
template <class T> MSC_INLINE T mul(T a, T b) { return T(wrapping(a) * wrapping(b)); }
template <class T> MSC_INLINE T mul0(T t, T c) { return t == 0 ? T(0) : mul(t, c); }
template <class T> MSC_INLINE T neg(T x) { return T(-wrapping(x)); }
template <class T> MSC_INLINE T min(T a, T b) { return a < b || a != a ? a : b; }
template <class T> MSC_INLINE T max(T a, T b) { return a > b || a != a ? a : b; }
template <class T> MSC_INLINE T sign(T x) { return x != x ? x : T(int(x > 0) - int(x < 0)); }
template <class T> MSC_INLINE T shl(T x, T count) { return wrapping(count) < 8 * sizeof x ? T(wrapping(x) << count) : 0; }
template <class T> MSC_INLINE T shr(T x, T count) { return wrapping(count) < 8 * sizeof x ? x >> count : T(-(x < 0)); }

template <class T>
MSC_INLINE T abs(T x) {
  if constexpr (kFloat<T>) return fabs(x);
  else return x < 0 ? neg(x) : x;
}

template <class T>
MSC_INLINE T sigmoid(T x) {
  const T small = exp(-fabs(x));
  return (x < 0 ? small : T(1)) / (1 + small);
}

template <class T>
MSC_INLINE T mod(T a, T b) {
  T rest;
  if constexpr (kFloat<T>) {
    rest = fmod(a, b);
    if (rest == 0) return copysign(T(0), b);
  } else {
    rest = kSigned<T> && b == T(-1) ? 0 : a % b;
  }
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

template <class T>
MSC_INLINE T floor_div(T a, T b) {
  if constexpr (kFloat<T>) {
    if (b == 0) return a / b;
    const T rest = fmod(a, b);
    const T quotient = rint((a - rest) / b) - T(rest != 0 && (rest < 0) != (b < 0));
    return quotient == 0 ? copysign(T(0), a / b) : quotient;
  } else {
    return kSigned<T> && b == T(-1) ? neg(a) : T(a / b - (a % b != 0 && (a < 0) != (b < 0)));
  }
}

template <class T>
MSC_INLINE T pow(T base, T exponent) {
  if constexpr (kFloat<T>) {
    return exponent == 2 ? base * base : exponent == -1 ? 1 / base : ::pow(base, exponent);
  } else {
    if (exponent < 0 && base != 1 && base != T(-1)) return 0;
    T power = 1;
    for (auto bits = wrapping(exponent); bits != 0; bits >>= 1, base = mul(base, base))
      if (bits & 1) power = mul(power, base);
    return power;
  }
}

MSC_INLINE bool add_exact_fits(i64 a, i64 b) { return ((add(a, b) ^ a) & (add(a, b) ^ b)) >= 0; }
MSC_INLINE bool sub_exact_fits(i64 a, i64 b) { return ((a ^ b) & (sub(a, b) ^ a)) >= 0; }
MSC_INLINE bool mul_exact_fits(i64 a, i64 b) { return __mul64hi(a, b) == mul(a, b) >> 63; }

}  // namespace op

// The ways to fold many values into one.
struct Add { template <class T> MSC_INLINE T operator()(T a, T b) const { return op::add(a, b); } };
struct Mul { template <class T> MSC_INLINE T operator()(T a, T b) const { return op::mul(a, b); } };
struct Min { template <class T> MSC_INLINE T operator()(T a, T b) const { return op::min(a, b); } };
struct Max { template <class T> MSC_INLINE T operator()(T a, T b) const { return op::max(a, b); } };

template <class T, class Fold>
MSC_INLINE T folded(T a, T b, Fold fold) {
  if constexpr (kFractionOf<T> != 0) return convert<T>(fold(widen(a), widen(b)));
  else return fold(a, b);
}

}  // namespace msc::cuda::device
