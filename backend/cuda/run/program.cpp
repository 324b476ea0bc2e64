// Runs an emitted program: one launch for a call, and one more after each thing that the host does for it.
#include <bit>

#include "backend/cuda/cuda.h"
#include "backend/cuda/environment.h"
#include "backend/cuda/run/launcher.h"
#include "backend/cuda/run/memory.h"
#include "backend/cuda/run/vendor.h"
#include "backend/runtime/site.h"
#include "backend/runtime/words.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"
#include "support/interrupt.h"
#include "support/scoped_value.h"

namespace msc::cuda {
namespace {

using device::Machine;
using device::State;
using runtime::Word;

template <class Pointer>
void point(Pointer& pointer, Address address) {
  pointer = std::bit_cast<Pointer>(address);
}

Address address_of(const void* pointer) { return std::bit_cast<Address>(pointer); }

// One call. It edits a copy of the Machine and its words, which goes up before each launch and comes down after.
class Run {
 public:
  Run(const Emitted& emitted, const Options& options, Launcher& launcher, Address constants)
      : emitted_(emitted),
        image_(emitted.image),
        options_(options),
        launcher_(launcher),
        heap_start_(memory_.heap_top),
        bytes_(sizeof(Machine) + (emitted.words + image_.results.size()) * sizeof(Word)),
        copy_((bytes_ + sizeof(Machine) - 1) / sizeof(Machine)) {
    Address end = heap_start_;
    const auto take = [&](std::size_t bytes) {
      constexpr Address kAlignment = 256;
      const Address start = (end + kAlignment - 1) / kAlignment * kAlignment;
      end = start + bytes;
      return start;
    };
    addresses_.machine = take(bytes_);
    point(machine().partials, take(device::kMaxBlocks * sizeof(Word)));
    point(machine().fixed, addresses_.fixed = take(emitted.fixed_bytes));
    if (take(0) > memory_.heap_limit) throw memory_.exhausted();
    memory_.heap_top = end;
    point(machine().constants, constants);
    point(machine().destinations, addresses_.machine + sizeof(Machine) + emitted.words * sizeof(Word));
    point(machine().interrupt, gpu_.interrupt_address());
    machine().host_driven = options.host_driven;
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { memory_.heap_top = heap_start_; }

  void call(std::span<const ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) {
    Word* in = words();
    for (std::size_t i = 0; i < arguments.size(); ++i)
      runtime::write_words(arguments[i], image_.parameters[i], in,
                           [&] { return hold(memory_.allocation_of(arguments[i])); });
    for (const std::size_t result : emitted_.destinations) {
      const ir::Type* type = image_.results[result];
      words()[emitted_.words + result] = hold(memory_.allocate(type->count() * size_of(type->dtype)));
    }
    if (heap_start_ == memory_.heap_start) launcher_.prepare(addresses_);
    for (bool is_start = true; launch(is_start) != State::Finished; is_start = false) handle_stop(host);
    const Word* out = words();
    for (const ir::Type* type : image_.results) results.push_back(read(type, out, false));
  }

 private:
  Machine& machine() { return copy_[0]; }
  Word* words() { return reinterpret_cast<Word*>(copy_.data() + 1); }
  Address hold(const Allocation& allocation) { return held_.emplace(*allocation, allocation).first->first; }

  State launch(bool is_start) {
    point(machine().heap, memory_.heap_top);
    point(machine().heap_end, memory_.heap_limit);
    gpu_.round_trip(addresses_.machine, std::as_writable_bytes(std::span(copy_)).first(bytes_),
                    [&] { launcher_.launch(addresses_, is_start); });
    memory_.heap_top = address_of(machine().heap);
    return machine().state;
  }

  // Does what the kernel stopped for, or throws.
  void handle_stop(ir::Host& host) {
    const runtime::Site* site = machine().site < 0 ? nullptr : &image_.sites[machine().site];
    try {
      switch (machine().state) {
        case State::BlockJob:
        case State::GridJob: return;
        case State::Library: return launcher_.call_library(machine().job, words(), addresses_, gpu_.stream());
        case State::Perform: return perform(*site, host);
        case State::Fail: perform(*site, host); break;
        case State::Trap: raise_trap(*site, words());
        case State::OutOfMemory: throw memory_.exhausted();
        case State::TooDeep: throw ir::OpError{"RecursionError", "maximum recursion depth exceeded"};
        case State::Interrupted: take_interrupt(); throw ir::OpError{"KeyboardInterrupt", ""};
        default: break;
      }
    } catch (ir::OpError& error) {
      if (!error.location && site) error.location = site->location;
      throw;
    }
    bug("a GPU kernel stopped for no reason that the host can find");
  }

  void perform(const runtime::Site& site, ir::Host& host) {
    std::vector<ir::Tensor> operands;
    const Word* in = words();
    for (const ir::Type* type : site.operands) operands.push_back(read(type, in, site.code != ir::Opcode::HostCall));
    const std::unique_ptr<ir::Factorizer> solver = make_solver(options_);
    const ScopedValue factorizer(ir::device_factorizer,
                                 ir::primitive(site.code).is_tensor_primitive() ? solver.get() : nullptr);
    Word* out = words();
    perform_site(site, std::span(operands).subspan(site.code == ir::Opcode::Check ? 1 : 0), host,
                 [&](const ir::Tensor& result, const ir::Type* type) {
                   runtime::write_words(result, type, out, [&] { return copy_to_heap(result); });
                 });
  }

  // As device::allocate does, so that the kernel can free it.
  Address copy_to_heap(const ir::Tensor& tensor) {
    const device::i64 size_class = device::size_class_of(tensor.bytes());
    device::Buffer header{};
    Address buffer = size_class < device::kSizeClasses ? address_of(machine().free_buffers[size_class]) : 0;
    if (buffer != 0) {
      gpu_.download(&header, buffer, sizeof header);
      machine().free_buffers[size_class] = header.rest;
    } else {
      if (device::class_bytes(size_class) > memory_.heap_limit - memory_.heap_top) throw memory_.exhausted();
      buffer = std::exchange(memory_.heap_top, memory_.heap_top + device::class_bytes(size_class));
    }
    header = {.references = 1, .size_class = size_class};
    gpu_.upload(buffer, &header, sizeof header);
    if (is_on_device(tensor))
      gpu_.copy(contents_of(buffer), contents_of(*memory_.allocation_of(tensor)), tensor.bytes());
    else
      gpu_.upload(contents_of(buffer), tensor.data(), tensor.bytes());
    return buffer;
  }

  ir::Tensor read(const ir::Type* type, const Word*& words, bool to_host) {
    return runtime::read_words(type, words, [&](Address buffer, ir::Shape shape) {
      const std::size_t bytes = ir::count_of(shape) * size_of(type->dtype);
      if (to_host) {
        ir::Tensor tensor = ir::Tensor::uninitialized(type->dtype, shape);
        gpu_.download(tensor.mutable_data(), contents_of(buffer), bytes);
        return tensor;
      }
      if (const auto held = held_.find(buffer); held != held_.end())
        return Memory::tensor_of(type->dtype, shape, held->second);
      Allocation allocation = memory_.allocate(bytes);
      gpu_.copy(contents_of(*allocation), contents_of(buffer), bytes);
      return Memory::tensor_of(type->dtype, shape, std::move(allocation));
    });
  }

  Gpu& gpu_ = Gpu::open();
  Memory& memory_ = Memory::instance();
  const Emitted& emitted_;
  const runtime::Image& image_;
  const Options& options_;
  Launcher& launcher_;
  Address heap_start_;
  std::size_t bytes_;
  std::vector<Machine> copy_;  // The words, and then the destinations, are in the elements after the first.
  Addresses addresses_;
  std::unordered_map<Address, Allocation> held_;
};

class GpuProgram final : public ir::Program {
 public:
  GpuProgram(Emitted emitted, Options options)
      : emitted_(std::move(emitted)), options_(std::move(options)), launcher_(emitted_, options_) {
    Memory& memory = Memory::instance();
    std::vector<Address> table;
    for (const ir::Tensor& constant : emitted_.image.constants)
      table.push_back(*constants_.emplace_back(memory.allocation_of(constant)));
    table_ = memory.allocate(table.size() * sizeof(Address));
    Gpu::open().upload(contents_of(*table_), table.data(), table.size() * sizeof(Address));
  }

  void run(std::span<ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) override {
    check_arguments(emitted_.image, arguments);
    Run(emitted_, options_, launcher_, contents_of(*table_)).call(arguments, results, host);
  }

 private:
  Emitted emitted_;
  Options options_;
  Launcher launcher_;
  std::vector<Allocation> constants_;
  Allocation table_;
};

}  // namespace

std::unique_ptr<ir::Program> compile(const ir::Module& module, const Options& options) {
  const LibraryPolicy policy{large_product(), [&] { return has_blas(options); }};
  return std::make_unique<GpuProgram>(emit(module, policy), options);
}

}  // namespace msc::cuda
