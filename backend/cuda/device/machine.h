// What device code and the host agree on. Both compile this text, so it includes nothing.
namespace msc::cuda::device {

using i64 = long long;
using u64 = unsigned long long;

constexpr int kPack = 4;  // Elements in a vector load.
constexpr int kWarpThreads = 32;
constexpr int kBlockThreads = 256;
constexpr int kMaxBlocks = 1024;
constexpr i64 kSoloPoints = 32;     // The control thread does this many sooner than it could wake its block.
constexpr i64 kBlockPoints = 8192;  // One block finishes this many before the grid would have woken.
constexpr i64 kImmortal = i64{1} << 62;

// The header of a reference-counted buffer on the heap. Its contents follow it.
struct alignas(32) Buffer {
  i64 references;
  i64 size_class;
  Buffer* rest;  // Of a stack's cell: the cells below. Of a free buffer: the next one.
  Buffer* held;  // Of a stack's cell: its element's storage, unless that is in the cell.
};

// Buffers come in four sizes to each doubling, from 128 bytes.
constexpr int kSizeClasses = 160;

MSC_SHARED constexpr u64 class_bytes(i64 size_class) { return (u64{4} + size_class % 4) << (5 + size_class / 4); }

// kSizeClasses if there is no buffer that large.
MSC_SHARED constexpr i64 size_class_of(u64 content_bytes) {
  i64 size_class = 0;
  while (size_class < kSizeClasses && class_bytes(size_class + 3) - sizeof(Buffer) < content_bytes) size_class += 4;
  while (size_class < kSizeClasses && class_bytes(size_class) - sizeof(Buffer) < content_bytes) ++size_class;
  return size_class;
}

// What the control thread is waiting for.
enum class State : int {
  Running,
  BlockJob,  // Its block runs `job`.
  GridJob,   // All blocks run `job`.
  Library,   // The library call numbered `job` runs, and then the kernel again.
  Perform,   // The host performs `site` on the words, and launches again.
  // The rest end the run.
  Finished,
  Fail,    // `site` raises for the operands in the words.
  Trap,    // The same, and the words hold only its operands' extents and indices.
  OutOfMemory,
  TooDeep,
  Interrupted,
};

struct Frame;

// The state of one run, in device memory. Words follow it, which carry values to and from calls, jobs and the host.
struct alignas(128) Machine {
  State state;
  int job;
  int site;
  int chain;         // Which of Emitted::chains holds the library call, or -1 if the host must make it.
  bool host_driven;  // The kernel returns after each job, and the host launches it again.
  unsigned ticks;
  i64 depth;
  Frame* frame;
  Buffer* const* constants;
  Buffer* const* destinations;    // By result: where the host would like it.
  char* fixed;                    // Has the same address in each call, so a graph can refer to it.
  const volatile int* interrupt;  // In the host's memory.
  u64* partials;                  // Of a reduction by the grid: one for each block.
  Buffer* scratch;                // For the job that is running.

  char* heap;  // What has never been allocated.
  char* heap_end;
  Buffer* free_buffers[kSizeClasses];

  alignas(128) u64 arrivals;  // Counts up at the grid's barrier. Blocks poll it, so it has its own cache line.
};

// What a graph's conditional nodes are set from. A handle for each chain follows it.
struct Steering {
  const Machine* machine;
  u64 loop;
  i64 chains;
};

}  // namespace msc::cuda::device
