#include "backend/cpu/kernel_call.h"

#include <algorithm>
#include <cstring>

#include "backend/cpu/checks.h"
#include "backend/cpu/elements.h"
#include "backend/cpu/loops.h"
#include "backend/cpu/small_product.h"
#include "backend/cpu/unrolled.h"
#include "backend/runtime/launch.h"
#include "middle/ir/edit.h"

namespace msc::cpu {
namespace {

using bufferize::Home;
using ir::ValueId;

// Whether a product does so little for each element that it reads that plain loops serve it best.
bool is_memory_bound(const fuse::Kernel& product, const ir::Sizes& sizes) {
  constexpr std::int64_t kLeastTiledWork = 128;
  const auto extent = [&](std::size_t from_end) {
    return std::min(sizes.known(product.axes[product.axes.size() - from_end]).value_or(kLeastTiledWork),
                    kLeastTiledWork);
  };
  const std::int64_t m = extent(3), n = extent(2), k = extent(1);
  return k == 1 || m * n == 1 || m * n * k < kLeastTiledWork;
}

class KernelCall {
 public:
  KernelCall(FunctionCode& code, const ir::Op& op, bool repeats)
      : code_(code), sizes_(code.sizes), op_(op), kernel_(fuse::derive_kernel(code.function, op, sizes_)) {
    if (kernel_.product && is_memory_bound(kernel_, sizes_)) kernel_ = expand_product(std::move(kernel_));
    if (kernel_.product && repeats) small_product_ = emit_small_product(kernel_, sizes_);
  }

  void run() {
    emit_shape_checks(code_, kernel_.shape_checks);
    for (std::size_t i = 0; i < op_.results.size(); ++i) place_result(i);
    if (small_product_) {
      const Value words = write_arguments(*small_product_, {places_[0].in_memory(code_)});
      code_.call({}, code_.unit.add_kernel(std::move(small_product_->definition)),
                 {words, index(0), index(0), index(0)});
    } else if (kernel_.product) {
      call_product();
    } else if (is_worth_unrolling(kernel_, sizes_)) {
      for (std::size_t i = 0; i < places_.size(); ++i)
        if (combiner(i) && !kernel_.results[i].base)
          fill_with_identity(i, kernel_.results[i].dtype, places_[i], element_count(i));
      write_unrolled(code_, kernel_, places_);
    } else {
      call_loops();
    }
    for (std::size_t i = 0; i < op_.results.size(); ++i) define_result(i);
  }

 private:
  const ir::Type* type_of(std::size_t result) const { return code_.function.type_of(op_.results[result]); }
  Value element_count(std::size_t result) { return code_.size_value(sizes_.product(kernel_.results[result].shape)); }
  std::optional<ir::Opcode> combiner(std::size_t result) const {
    return std::ranges::find(kernel_.outputs, result, &fuse::Output::result)->combine;
  }

  void place_result(std::size_t position) {
    const ValueId value = op_.results[position];
    const fuse::Result& result = kernel_.results[position];
    Value& buffer = buffers_.emplace_back();
    switch (code_.home(value)) {
      case Home::Registers: return places_.push_back({.elements = first_elements(position)});
      case Home::Frame: return places_.push_back({.data = code_.data(value)});
      case Home::RefCounted: break;
    }
    const ValueId destination = op_.operands[position];
    buffer = is_literal(code_.function, destination) ? code_.allocate(code_.byte_count(result.dtype, result.shape))
                                                     : code_.borrow(destination)[0];
    places_.push_back({.data = code_.data_of(buffer)});
  }

  // What a result in registers holds before the kernel writes to it.
  Values first_elements(std::size_t position) {
    const std::optional<ValueId> base = kernel_.results[position].base;
    if (!base) return code_.zeros(type_of(position));
    if (code_.home(*base) == Home::Registers) return code_.borrow(*base);
    return code_.load_elements(type_of(position), code_.data(*base));
  }

  void define_result(std::size_t position) {
    const ValueId value = op_.results[position];
    const Place& place = places_[position];
    if (code_.home(value) == Home::Registers)
      code_.define(value, place.data ? code_.load_elements(type_of(position), *place.data) : place.elements);
    if (code_.home(value) == Home::RefCounted)
      code_.define(value, code_.counted(buffers_[position], type_of(position), kernel_.results[position].shape));
  }

  void fill_with_identity(std::size_t result, ir::DType dtype, Place& place, const Value& count) {
    const ir::Tensor identity = identity_of(*combiner(result), dtype);
    if (!place.data) return void(std::ranges::fill(place.elements, element_of(identity, 0)));
    runtime::Word bits = 0;
    std::memcpy(&bits, identity.data(), identity.bytes());
    code_.call({}, "msc_fill", {*place.data, count, index(static_cast<std::int64_t>(identity.bytes())), index(bits)});
  }

  void call_product() {
    const fuse::Product& product = *kernel_.product;
    const ir::DType dtype = kernel_.results[0].dtype;
    Values axes;
    for (std::size_t axis = 0; axis < kernel_.axes.size(); ++axis) {
      const ir::SizeId addend = product.addend ? product.addend->map.strides[axis] : ir::kZero;
      for (const ir::SizeId size : {kernel_.axes[axis], product.a.map.strides[axis], product.b.map.strides[axis],
                                    addend, product.c.strides[axis]})
        axes.push_back(code_.size_value(size));
    }
    const auto first_element = [&](const fuse::Access& access) {
      const Value data = code_.data(access.tensor);
      return code_.advance(data, memory_type(dtype), code_.size_value(access.map.offset));
    };
    code_.call({}, dtype == ir::DType::F32 ? "msc_product_f32" : "msc_product_f64",
               {code_.spill(axes), index(std::ssize(kernel_.axes)), first_element(product.a), first_element(product.b),
                product.addend ? first_element(*product.addend) : Value{Scalar::Pointer, "null"},
                places_[0].in_memory(code_)});
  }

  Value count_chunks(const Schedule& schedule) {
    if (!schedule.chunk_axis) return index(1);
    const std::size_t axis = *schedule.chunk_axis;
    const Value points = code_.size_value(sizes_.product(kernel_.axes));
    const Value units = code_.size_value(sizes_.div(kernel_.axes[axis], schedule.step_of(axis)));
    Value partial_elements = index(0);
    for (std::size_t i = 0; i < places_.size(); ++i)
      if (schedule.partial[i]) partial_elements = code_.add(partial_elements, element_count(i));
    if (points.known && units.known && partial_elements.known)
      return index(runtime::chunk_count(*points.known, schedule.cost, *units.known, *partial_elements.known));
    return code_.call(Scalar::I64, "msc_chunk_count", {points, index(schedule.cost), units, partial_elements});
  }

  void call_loops() {
    const Schedule schedule = schedule_kernel(kernel_, sizes_);
    KernelFunction loops = emit_loops(code_.function, kernel_, schedule, sizes_);
    const std::string name = code_.unit.add_kernel(std::move(loops.definition));
    const Value chunks = count_chunks(schedule);

    const auto copies = [&](std::size_t result) { return schedule.partial[result] ? chunks : index(1); };
    Values targets, partials(places_.size());
    for (std::size_t i = 0; i < places_.size(); ++i) {
      Place target{.data = places_[i].in_memory(code_)};
      const ir::DType dtype = schedule.wide[i] ? ir::DType::F64 : kernel_.results[i].dtype;
      if (schedule.partial[i] || schedule.wide[i]) {
        const Value bytes = code_.byte_count(dtype, kernel_.results[i].shape);
        partials[i] = code_.allocate(code_.mul(bytes, copies(i)));
        target.data = code_.data_of(partials[i]);
      }
      if (schedule.accumulated[i]) fill_with_identity(i, dtype, target, code_.mul(element_count(i), copies(i)));
      targets.push_back(*target.data);
    }

    const Value words = write_arguments(loops, targets);
    const Value extent = schedule.chunk_axis ? code_.size_value(kernel_.axes[*schedule.chunk_axis]) : index(0);
    if (chunks.known == 1) {
      code_.call({}, name, {words, index(0), extent, index(0)});
    } else {
      code_.declare({}, name, {Scalar::Pointer, Scalar::I64, Scalar::I64, Scalar::I64});
      code_.call({}, "msc_launch",
                 {symbol(name), words, extent, index(schedule.step_of(*schedule.chunk_axis)), chunks});
    }

    for (std::size_t i = 0; i < places_.size(); ++i) {
      if (schedule.wide[i]) {
        round_totals(*places_[i].data, targets[i], element_count(i), copies(i));
      } else if (schedule.partial[i]) {
        code_.call({}, "msc_combine",
                   {*places_[i].data, targets[i], element_count(i), chunks,
                    index(static_cast<std::int64_t>(kernel_.results[i].dtype)),
                    index(static_cast<std::int64_t>(*combiner(i)))});
      }
      if (schedule.partial[i] || schedule.wide[i]) code_.release(partials[i]);
    }
  }

  // Adds up the copies of a wide result, as float32.
  void round_totals(const Value& result, const Value& totals, const Value& count, const Value& copies) {
    code_.loop(index(0), count, 1, {}, [&](const Value& position, const Values&) {
      const Values total =
          code_.loop(index(0), copies, 1, {zero_of(ir::DType::F64)}, [&](const Value& copy, Values sum) {
            const Value part = load_element(code_, ir::DType::F64, totals, code_.add(code_.mul(copy, count), position));
            return Values{code_.binary("fadd", sum[0], part)};
          });
      store_element(code_, code_.convert("fptrunc", total[0], Scalar::Float), result, position);
      return Values();
    });
  }

  Value write_arguments(const KernelFunction& callee, const Values& targets) {
    Value words = code_.words(callee.arguments.size());
    for (std::int64_t i = 0; i < std::ssize(callee.arguments); ++i)
      store_element(code_, supply(callee.arguments[i], targets), words, index(i));
    return words;
  }

  Value supply(const Argument& argument, const Values& targets) {
    switch (argument.kind) {
      case Argument::Kind::Input: return code_.data(static_cast<ValueId>(argument.id));
      case Argument::Kind::Result: return targets[argument.id];
      default: return code_.size_value(static_cast<ir::SizeId>(argument.id));
    }
  }

  FunctionCode& code_;
  ir::Sizes& sizes_;
  const ir::Op& op_;
  fuse::Kernel kernel_;
  std::optional<KernelFunction> small_product_;
  std::vector<Place> places_;
  Values buffers_;  // Of counted results.
};

}  // namespace

void call_kernel(FunctionCode& code, const ir::Op& op, bool repeats) { KernelCall(code, op, repeats).run(); }

}  // namespace msc::cpu
