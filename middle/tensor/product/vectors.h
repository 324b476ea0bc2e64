// The vector operations that matrix products need, for any width.
#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace msc::ir::product {

template <class T, int kBytes>
struct Vectors {
  using Index = std::int64_t;
  // An attribute in a `using` declaration would be dropped from a dependent type.
  typedef T Vector __attribute__((vector_size(kBytes)));                                // NOLINT(modernize-use-using)
  typedef T Loose __attribute__((vector_size(kBytes), aligned(sizeof(T)), may_alias));  // NOLINT(modernize-use-using)

  static constexpr int kLanes = kBytes / sizeof(T);

  static Index least(Index a, Index b) { return a < b ? a : b; }
  static Index divide_up(Index a, Index b) { return (a + b - 1) / b; }

  static Vector load(const T* from) { return *reinterpret_cast<const Loose*>(from); }
  static void store(T* to, Vector value) { *reinterpret_cast<Loose*>(to) = value; }

  // These touch only the first `count` elements. The others read as zero.
  static Vector load_first(const T* from, Index count) {
    if constexpr (kBytes == 64) {
      return reinterpret_cast<Vector>(_mm512_maskz_loadu_ps(word_mask(count), from));
    } else if constexpr (kBytes == 32) {
      return reinterpret_cast<Vector>(_mm256_maskload_ps(reinterpret_cast<const float*>(from), word_mask(count)));
    } else {
      Vector value = {};
      for (Index lane = 0; lane < count; ++lane) value[lane] = from[lane];
      return value;
    }
  }

  static void store_first(T* to, Vector value, Index count) {
    if constexpr (kBytes == 64) {
      _mm512_mask_storeu_ps(to, word_mask(count), reinterpret_cast<__m512>(value));
    } else if constexpr (kBytes == 32) {
      _mm256_maskstore_ps(reinterpret_cast<float*>(to), word_mask(count), reinterpret_cast<__m256>(value));
    } else {
      for (Index lane = 0; lane < count; ++lane) to[lane] = value[lane];
    }
  }

  [[gnu::always_inline]] static void transpose(Vector (&rows)[kLanes]) {
#pragma GCC unroll 4
    for (int round = 1; round < kLanes; round *= 2) {
      Vector next[kLanes];
#pragma GCC unroll 8
      for (int i = 0; i < kLanes / 2; ++i) {
        next[2 * i] = interleave<0>(rows[i], rows[i + kLanes / 2], Lanes());
        next[2 * i + 1] = interleave<kLanes / 2>(rows[i], rows[i + kLanes / 2], Lanes());
      }
#pragma GCC unroll 16
      for (int i = 0; i < kLanes; ++i) rows[i] = next[i];
    }
  }

  static T sum(Vector row) {
#pragma GCC unroll 4
    for (int half = kLanes / 2; half > 0; half /= 2)
      row = interleave<0>(row, row, Lanes()) + interleave<kLanes / 2>(row, row, Lanes());
    return row[0];
  }

  // Lane i of the result is the sum of the lanes of rows[i].
  [[gnu::always_inline]] static Vector sum_each(Vector (&rows)[kLanes]) {
#pragma GCC unroll 4
    for (int half = kLanes / 2; half > 0; half /= 2) {
#pragma GCC unroll 8
      for (int i = 0; i < half; ++i)
        rows[i] =
            interleave<0>(rows[i], rows[i + half], Lanes()) + interleave<kLanes / 2>(rows[i], rows[i + half], Lanes());
    }
    return rows[0];
  }

 private:
  using Lanes = std::make_index_sequence<kLanes>;

  template <std::size_t kFirst, std::size_t... kLane>
  static Vector interleave(Vector even, Vector odd, std::index_sequence<kLane...> /*lanes*/) {
    return __builtin_shufflevector(even, odd, (kFirst + kLane / 2 + kLane % 2 * kLanes)...);
  }

  // Over 4-byte words.
  static auto word_mask(Index count) {
    const auto words = static_cast<int>(count * Index{sizeof(T) / 4});
    if constexpr (kBytes == 64) {
      return static_cast<__mmask16>((1U << words) - 1);
    } else {
      return _mm256_cmpgt_epi32(_mm256_set1_epi32(words), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    }
  }
};

}  // namespace msc::ir::product
