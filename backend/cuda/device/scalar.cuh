// The element types, and those basic operations of scalar code that C++ lacks or leaves undefined.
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

template <class To, class From>
MSC_INLINE To convert(From x) {
  if constexpr (kSame<To, From>) {
    return x;
  } else if constexpr (kFractionOf<From> != 0) {
    return convert<To>(widen(x));
  } else if constexpr (kFractionOf<To> != 0) {
    return narrow<kFractionOf<To>>(f64(x));
  } else {
    return To(x);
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
template <class T> MSC_INLINE T neg(T x) { return T(-wrapping(x)); }

// Of sizes and positions.
MSC_INLINE i64 min(i64 a, i64 b) { return a < b ? a : b; }
MSC_INLINE i64 max(i64 a, i64 b) { return a > b ? a : b; }

// The device's own is for floats alone, and is not exact even for a square.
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

MSC_INLINE bool add_fits(i64 a, i64 b) { return ((add(a, b) ^ a) & (add(a, b) ^ b)) >= 0; }
MSC_INLINE bool sub_fits(i64 a, i64 b) { return ((a ^ b) & (sub(a, b) ^ a)) >= 0; }
MSC_INLINE bool mul_fits(i64 a, i64 b) { return __mul64hi(a, b) == mul(a, b) >> 63; }

}  // namespace op

// The ways to fold that the routines name: a sum, which can be atomic, and the first or last of some positions.
struct Add { template <class T> MSC_INLINE T operator()(T a, T b) const { return op::add(a, b); } };
struct Min { MSC_INLINE i64 operator()(i64 a, i64 b) const { return op::min(a, b); } };
struct Max { MSC_INLINE i64 operator()(i64 a, i64 b) const { return op::max(a, b); } };

template <class T, class Fold>
MSC_INLINE T folded(T a, T b, Fold fold) {
  if constexpr (kFractionOf<T> != 0) return convert<T>(fold(widen(a), widen(b)));
  else return fold(a, b);
}

}  // namespace msc::cuda::device
