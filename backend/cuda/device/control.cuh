// What the control thread works with: values, the heap, tapes and calls. No other thread runs this code.
namespace msc::cuda::device {

constexpr i64 kMaxCallDepth = 1000000;
// Polling for Ctrl-C reads the host's memory, which takes microseconds. So a scalar trip is one tick, and a trip that
// holds a grid job or a library call always polls.
constexpr unsigned kTicksPerPoll = 1024;
constexpr unsigned kTicksPerBlockJob = 4;

// A tensor of a few elements.
template <class T, int kCount>
struct Small {
  T elements[kCount];
};

// Neighbouring elements, which one instruction loads or stores.
template <class T>
struct alignas(sizeof(T) < 4 ? kPack * sizeof(T) : 16) Pack {
  T elements[kPack];
};

template <class T>
MSC_INLINE Pack<T>* packs(const T* first) { return reinterpret_cast<Pack<T>*>(const_cast<T*>(first)); }

// Complex elements are only ever moved.
using c64 = Small<f32, 2>;
using c128 = Small<f64, 2>;

// Any other tensor, with its symbolic extents; or a stack, which is a list of cells and null if it is empty.
template <int kSymbolic>
struct Ref {
  Buffer* buffer;
  i64 extents[kSymbolic];
};
template <>
struct Ref<0> {
  Buffer* buffer;
};

constexpr Buffer* kEmptyStack = nullptr;

template <class T>
MSC_INLINE T* contents(Buffer* buffer) { return reinterpret_cast<T*>(buffer + 1); }

template <class T>
MSC_INLINE T& word(Machine& m, int position) { return *reinterpret_cast<T*>(reinterpret_cast<u64*>(&m + 1) + position); }

// The product of two sizes. It saturates, so that no allocation succeeds by overflow.
MSC_INLINE i64 times(i64 a, i64 b) { return op::mul_fits(a, b) ? a * b : kImmortal; }

// Whether `count` elements from `start`, `step` apart, lie within 0..limit-1.
MSC_INLINE bool window_fits(i64 start, i64 count, i64 step, i64 limit) {
  if (count <= 0) return count == 0;
  return 0 <= start && start < limit && count - 1 <= (step > 0 ? (limit - 1 - start) / step : start / -step);
}

// Null if the heap is full.
MSC_CALLED Buffer* allocate_in_class(Machine& m, i64 size_class) {
  if (size_class >= kSizeClasses) return nullptr;
  Buffer* buffer = m.free_buffers[size_class];
  if (buffer) {
    m.free_buffers[size_class] = buffer->rest;
  } else {
    if (class_bytes(size_class) > u64(m.heap_end - m.heap)) return nullptr;
    buffer = reinterpret_cast<Buffer*>(m.heap);
    m.heap += class_bytes(size_class);
  }
  *buffer = {1, size_class, nullptr, nullptr};
  return buffer;
}

MSC_INLINE Buffer* allocate(Machine& m, u64 bytes) { return allocate_in_class(m, size_class_of(bytes)); }

MSC_INLINE Buffer* retain(Buffer* buffer) {
  if (buffer) ++buffer->references;
  return buffer;
}

// Without recursion: buffers that are about to be freed are linked through their counts.
MSC_CALLED void release(Machine& m, Buffer* buffer) {
  Buffer* doomed = nullptr;
  const auto drop = [&](Buffer* next) {
    if (!next || --next->references != 0) return;
    next->references = i64(doomed);
    doomed = next;
  };
  for (drop(buffer); doomed;) {
    buffer = doomed;
    doomed = reinterpret_cast<Buffer*>(buffer->references);
    drop(buffer->rest);
    drop(buffer->held);
    buffer->rest = m.free_buffers[buffer->size_class];
    m.free_buffers[buffer->size_class] = buffer;
  }
}

template <class T>
MSC_INLINE Buffer* box(Machine& m, T value) {
  Buffer* buffer = allocate(m, sizeof value);
  if (buffer) *contents<T>(buffer) = value;
  return buffer;
}

// A cell holds all the extents of its element, and then the element itself unless that has a buffer. So a stack of
// static tensors is a stack of symbolic ones too. It takes over both references.
MSC_INLINE Buffer* push(Machine& m, Buffer* rest, Buffer* held, u64 bytes) {
  Buffer* cell = allocate(m, bytes);
  if (cell) cell->rest = rest, cell->held = held;
  return cell;
}

// The storage of a cell's element, as a new reference.
MSC_CALLED Buffer* element_of(Machine& m, Buffer* cell, int rank, u64 element_bytes) {
  if (cell->held) return retain(cell->held);
  for (int axis = 0; axis < rank; ++axis) element_bytes *= contents<i64>(cell)[axis];
  Buffer* buffer = allocate(m, element_bytes);
  if (buffer) memcpy(contents<char>(buffer), contents<i64>(cell) + rank, element_bytes);
  return buffer;
}

// A call's state, on the heap. A function returns to the loop in `advance` whenever it waits, and is resumed at a
// label. Each function's own frame adds the values that outlive a wait, and its frame slots follow.
struct alignas(32) Frame {
  Frame* caller;
  int function;
  int label;
};

template <class T, class OwnFrame>
MSC_INLINE T* frame_slot(OwnFrame& frame, i64 offset) { return reinterpret_cast<T*>(reinterpret_cast<char*>(&frame + 1) + offset); }

template <class T>
MSC_INLINE T* fixed(Machine& m, i64 offset) { return reinterpret_cast<T*>(m.fixed + offset); }

MSC_INLINE i64 offset_of(Machine& m, const void* element) { return i64(element) - i64(m.fixed); }

MSC_INLINE void stop(Machine& m, State state, int site) { m.state = state, m.site = site; }

MSC_INLINE bool is_interrupted(Machine& m, unsigned& ticks) {
  if (++ticks < kTicksPerPoll) return false;
  ticks = 0;
  return *m.interrupt != 0;
}

MSC_CALLED void enter(Machine& m, int function, u64 frame_bytes, int site) {
  if (++m.depth > kMaxCallDepth) return stop(m, State::TooDeep, site);
  Buffer* buffer = allocate(m, frame_bytes);
  if (!buffer) return stop(m, State::OutOfMemory, site);
  *contents<Frame>(buffer) = {m.frame, function, 0};
  m.frame = contents<Frame>(buffer);
}

MSC_CALLED void leave(Machine& m) {
  Buffer* buffer = reinterpret_cast<Buffer*>(m.frame) - 1;
  m.frame = m.frame->caller;
  release(m, buffer);
  if (--m.depth == 0) m.state = State::Finished;
}

MSC_INLINE void start_job(Machine& m, int job, i64 points) {
  m.job = job;
  m.state = points <= kBlockPoints ? State::BlockJob : State::GridJob;
  m.ticks += m.state == State::GridJob ? kTicksPerPoll : kTicksPerBlockJob;
}

MSC_INLINE void call_library(Machine& m, int call, int chain, int site) {
  stop(m, State::Library, site);
  m.job = call, m.chain = chain;
  m.ticks += kTicksPerPoll;
}

// A call of its own keeps each job's registers and compile time apart from the others'.
template <class Job>
MSC_CALLED void run_as_team(Job& job, Machine& m, int blocks) { job.run(Team{m, blocks}); }

// The body of the one kernel. The first thread runs the program until it has a job for the others, which are waiting
// at a barrier, or needs a library or the host. A graph may launch it after the run has ended.
// `Program` has `advance` and `run_job`.
template <class Program>
MSC_INLINE void serve(Machine& m) {
  for (;;) {
    while (blockIdx.x == 0) {
      if (threadIdx.x == 0 && m.state < State::Finished) Program::advance(m);
      __syncthreads();
      if (m.state != State::BlockJob) break;
      Program::run_job(m, 1);
      if (m.host_driven) break;
      __syncthreads();
    }
    sync_blocks(m, gridDim.x);
    if (m.state != State::GridJob) return;
    Program::run_job(m, gridDim.x);
    if (m.host_driven) return;
    sync_blocks(m, gridDim.x);
  }
}

}  // namespace msc::cuda::device
