// The threads that run a job together. A job is a struct of arguments with a `run` that every member of a team calls.
namespace msc::cuda::device {

// The control thread alone, for work too small to share.
struct Solo {
  static constexpr i64 member = 0, members = 1;
  static constexpr i64 index = 0, count = 1, lane = 0, lanes = 1;

  MSC_INLINE void sync() const {}
  MSC_INLINE Solo all() const { return {}; }
  MSC_INLINE Solo groups(i64) const { return {}; }
  MSC_INLINE Solo split(i64, i64) const { return {}; }
  MSC_INLINE Solo split_across(i64, i64) const { return {}; }
  template <class T, class Fold>
  MSC_INLINE T fold(T x, Fold, T) const { return x; }
  template <class T, class Fold>
  MSC_INLINE void combine(T* place, T x, Fold fold) const { *place = folded(*place, x, fold); }
};

// A cooperative launch keeps all blocks resident, so waiting for the others cannot deadlock.
MSC_INLINE void sync_blocks(Machine& m, int blocks) {
  __syncthreads();
  if (blocks == 1) return;
  if (threadIdx.x == 0) {
    __threadfence();
    const u64 all_arrived = (atomicAdd(&m.arrivals, u64{1}) / blocks + 1) * blocks;
    while (*static_cast<volatile u64*>(&m.arrivals) < all_arrived) __nanosleep(32);
    __threadfence();
  }
  __syncthreads();
}

template <class T, class Fold>
MSC_INLINE T fold_warp(T x, Fold fold) {
  for (int distance = kWarpThreads / 2; distance > 0; distance /= 2) {
    if constexpr (sizeof x == 8) x = fold(x, with_bits<T>(__shfl_xor_sync(~0U, with_bits<u64>(x), distance)));
    else x = fold(x, with_bits<T>(__shfl_xor_sync(~0U, with_bits<u32>(x), distance)));
  }
  return x;
}

// Folds one value from each of `count` slots, in the same order for every warp.
template <class T, class Fold>
MSC_INLINE T fold_slots(const u64* slots, int count, Fold fold, T x) {
  for (int k = threadIdx.x % kWarpThreads; k < count; k += kWarpThreads) x = fold(x, with_bits<T>(slots[k]));
  return fold_warp(x, fold);
}

// One of `count` parts of a team: a thread, a warp, a block, or all of it. Its lanes share one row at a time.
struct Group {
  Machine& m;
  i64 index, count, lane, lanes;

  // Every lane gets the result.
  template <class T, class Fold>
  MSC_INLINE T fold(T x, Fold fold, T identity) const {
    if (lanes == 1) return x;
    x = fold_warp(x, fold);
    if (lanes == kWarpThreads) return x;

    __shared__ u64 warps[kBlockThreads / kWarpThreads];
    if (threadIdx.x % kWarpThreads == 0) warps[threadIdx.x / kWarpThreads] = with_bits<u64>(x);
    __syncthreads();
    x = fold_slots(warps, kBlockThreads / kWarpThreads, fold, identity);
    __syncthreads();
    if (lanes == kBlockThreads) return x;

    if (threadIdx.x == 0) m.partials[blockIdx.x] = with_bits<u64>(x);
    sync_blocks(m, gridDim.x);
    x = fold_slots(m.partials, gridDim.x, fold, identity);
    sync_blocks(m, gridDim.x);
    return x;
  }
};

template <int kBytes> struct AtomicWord { using Type = u32; };
template <> struct AtomicWord<8> { using Type = u64; };

// The control thread's block, or the whole grid.
struct Team {
  Machine& m;
  int blocks;
  i64 member = i64(blockIdx.x) * kBlockThreads + threadIdx.x;
  i64 members = i64(blocks) * kBlockThreads;

  MSC_INLINE void sync() const { sync_blocks(m, blocks); }

  MSC_INLINE Group all() const { return {m, 0, 1, member, members}; }
  MSC_INLINE Group groups(u32 lanes) const { return {m, u32(member) / lanes, u32(members) / lanes, u32(member) % lanes, lanes}; }

  // The smallest groups that keep the team busy. Long rows get a warp at least, so that loads coalesce.
  MSC_INLINE Group split(i64 rows, i64 length) const {
    if (length <= kWarpThreads / 2) return groups(1);
    if (length < 4 * kBlockThreads || rows * kWarpThreads >= members) return groups(kWarpThreads);
    return rows >= blocks || length * (blocks - rows) < 64 * members ? groups(kBlockThreads) : all();
  }

  // For rows that lie side by side in memory, so that loads coalesce if each has a thread.
  MSC_INLINE Group split_across(i64 rows, i64 length) const {
    return length <= 2 * kWarpThreads || rows * 8 >= members ? groups(1) : split(rows, length);
  }

  // For an element that other members may be changing.
  template <class T, class Fold>
  MSC_INLINE void combine(T* place, T x, Fold fold) const {
    if constexpr (kFloat<T> && kSame<Fold, Add>) {
      atomicAdd(place, x);
    } else {
      using Word = typename AtomicWord<sizeof x>::Type;
      const u64 offset = u64(place) % sizeof(Word);
      Word* word = reinterpret_cast<Word*>(u64(place) - offset);
      const Word mask = ~Word{0} >> 8 * (sizeof(Word) - sizeof x) << 8 * offset;
      for (Word old = *static_cast<volatile Word*>(word);;) {
        const Word changed = with_bits<Word>(folded(with_bits<T>(old >> 8 * offset), x, fold)) << 8 * offset;
        if (changed == (old & mask)) return;
        const Word seen = atomicCAS(word, old, (old & ~mask) | changed);
        if (seen == old) return;
        old = seen;
      }
    }
  }
};

}  // namespace msc::cuda::device
