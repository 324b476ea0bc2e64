// Runs an emitted program: one launch for a call, and one more after each operation that the host performs for it.
#include <bit>
#include <cstring>

#include "backend/cuda/cuda.h"
#include "backend/cuda/memory.h"
#include "backend/runtime/site.h"
#include "middle/plan/plan.h"
#include "support/bug.h"
#include "support/interrupt.h"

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
  Run(const Emitted& emitted, const Kernel& kernel, Address constants)
      : image_(emitted.image),
        kernel_(kernel),
        heap_start_(memory_.heap_top),
        copy_(1 + (emitted.words * sizeof(Word) + sizeof(Machine) - 1) / sizeof(Machine)),
        bytes_(sizeof(Machine) + emitted.words * sizeof(Word)),
        machine_(hold(memory_.allocate(bytes_))) {
    point(machine().constants, constants);
    point(machine().interrupt, gpu_.interrupt_address());
    point(machine().partials, contents_of(hold(memory_.allocate(kernel.blocks * sizeof(Word)))));
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { memory_.heap_top = heap_start_; }

  void call(std::span<const ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) {
    Word* in = words();
    for (std::size_t i = 0; i < arguments.size(); ++i)
      write(arguments[i], image_.parameters[i], in, [&] { return hold(memory_.block_of(arguments[i])); });
    while (launch() != State::Finished) attend(host);
    const Word* out = words();
    for (const ir::Type* type : image_.results) results.push_back(read(type, out, false));
  }

 private:
  Machine& machine() { return copy_[0]; }
  Word* words() { return reinterpret_cast<Word*>(copy_.data() + 1); }
  Address hold(Block block) { return *held_.emplace_back(std::move(block)); }

  State launch() {
    point(machine().heap, memory_.heap_top);
    point(machine().heap_end, memory_.heap_limit);
    gpu_.upload(contents_of(machine_), copy_.data(), bytes_);
    gpu_.run(kernel_, contents_of(machine_));
    gpu_.download(copy_.data(), contents_of(machine_), bytes_);
    memory_.heap_top = address_of(machine().heap);
    return machine().state;
  }

  // Does what the kernel stopped for, or throws.
  void attend(ir::Host& host) {
    const runtime::Site* site = machine().site < 0 ? nullptr : &image_.sites[machine().site];
    try {
      switch (machine().state) {
        case State::Perform: return perform(*site, host);
        case State::Fail: perform(*site, host); break;
        case State::Refuse: refuse_site(*site, words());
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
    for (const ir::Type* type : site.operands) operands.push_back(read(type, in, true));
    Word* out = words();
    perform_site(site, std::span(operands).subspan(site.code == ir::Opcode::Check ? 1 : 0), host,
                 [&](const ir::Tensor& result, const ir::Type* type) {
                   write(result, type, out, [&] { return copy_to_heap(result); });
                 });
  }

  // As device::allocate does, so that the kernel can free it.
  Address copy_to_heap(const ir::Tensor& tensor) {
    const device::i64 size_class = device::size_class_of(tensor.bytes());
    device::Buffer header{};
    Address buffer = size_class < device::kSizeClasses ? address_of(machine().free_blocks[size_class]) : 0;
    if (buffer != 0) {
      gpu_.download(&header, buffer, sizeof header);
      machine().free_blocks[size_class] = header.rest;
    } else {
      if (device::block_bytes(size_class) > memory_.heap_limit - memory_.heap_top) throw memory_.exhausted();
      buffer = std::exchange(memory_.heap_top, memory_.heap_top + device::block_bytes(size_class));
    }
    header = {.references = 1, .size_class = size_class};
    gpu_.upload(buffer, &header, sizeof header);
    gpu_.upload(contents_of(buffer), tensor.data(), tensor.bytes());
    return buffer;
  }

  static void write(const ir::Tensor& tensor, const ir::Type* type, Word*& words, FunctionRef<Address()> buffer) {
    if (plan::in_registers(type)) {
      std::memcpy(words, tensor.data(), tensor.bytes());
      words += runtime::word_count(type);
      return;
    }
    *words++ = static_cast<Word>(buffer());
    for (std::size_t axis = 0; axis < type->rank(); ++axis)
      if (type->shape[axis] == ir::kSymbolic) *words++ = tensor.shape()[axis];
  }

  ir::Tensor read(const ir::Type* type, const Word*& words, bool to_host) {
    if (plan::in_registers(type)) {
      ir::Tensor tensor = ir::Tensor::uninitialized(type->dtype, type->shape);
      std::memcpy(tensor.mutable_data(), words, tensor.bytes());
      words += runtime::word_count(type);
      return tensor;
    }
    const Address source = contents_of(*words++);
    ir::Extents shape;
    for (const std::int64_t extent : type->shape) shape.push_back(extent == ir::kSymbolic ? *words++ : extent);
    const std::size_t bytes = ir::count_of(shape) * size_of(type->dtype);
    if (to_host) {
      ir::Tensor tensor = ir::Tensor::uninitialized(type->dtype, shape);
      gpu_.download(tensor.mutable_data(), source, bytes);
      return tensor;
    }
    Block block = memory_.allocate(bytes);
    gpu_.copy(contents_of(*block), source, bytes);
    return Memory::tensor_of(type->dtype, shape, std::move(block));
  }

  const Gpu& gpu_ = Gpu::open();
  Memory& memory_ = Memory::instance();
  const runtime::Image& image_;
  const Kernel& kernel_;
  Address heap_start_;
  std::vector<Block> held_;
  std::vector<Machine> copy_;  // The words are in the elements after the first.
  std::size_t bytes_;
  Address machine_;
};

class GpuProgram final : public ir::Program {
 public:
  explicit GpuProgram(Emitted emitted) : emitted_(std::move(emitted)), kernel_(Gpu::open().load(emitted_)) {
    Memory& memory = Memory::instance();
    std::vector<Address> table;
    for (const ir::Tensor& constant : emitted_.image.constants)
      table.push_back(*constants_.emplace_back(memory.block_of(constant)));
    table_ = memory.allocate(table.size() * sizeof(Address));
    Gpu::open().upload(contents_of(*table_), table.data(), table.size() * sizeof(Address));
  }

  void run(std::span<ir::Tensor> arguments, std::vector<ir::Tensor>& results, ir::Host& host) override {
    check_arguments(emitted_.image, arguments);
    Run(emitted_, kernel_, contents_of(*table_)).call(arguments, results, host);
  }

 private:
  Emitted emitted_;
  Kernel kernel_;
  std::vector<Block> constants_;
  Block table_;
};

}  // namespace

std::unique_ptr<ir::Program> compile(const ir::Module& module) { return std::make_unique<GpuProgram>(emit(module)); }

}  // namespace msc::cuda
