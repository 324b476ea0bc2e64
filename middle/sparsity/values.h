// What the analysis of dependence knows of a value, and how it asks to know more.
#pragma once

#include <map>

#include "middle/sparsity/index_sets.h"
#include "middle/tensor/tensor.h"

namespace msc::sparsity {

// A set of the function's parameters. The late ones share a bit, which only makes the analysis ask for more.
using Sources = std::uint64_t;
inline constexpr Sources kUnknowable = Sources{1} << 63;  // The seed, and what the host returns.
inline constexpr Sources kConstants = Sources{1} << 62;
constexpr Sources source_of(std::size_t parameter) { return Sources{1} << std::min<std::size_t>(parameter, 61); }

// What a run of the analysis is told of the parameters, beyond their shapes. Its answer holds for any arguments that
// agree in this. It throws a larger one to ask for another run.
struct Knowledge {
  Sources values = 0;
  Sources zeros = 0;  // Only which elements are 0.
};

// Thrown where no knowledge would help.
struct Undecidable {};

// A set for each element of a tensor. A few writes to shared storage are kept beside it, so that the arms of a branch
// can each write one element, and be joined, in constant time.
class Elements {
 public:
  Elements() = default;  // None are listed.
  explicit Elements(ir::Tensor sets) : sets_(std::move(sets)) {}
  Elements(ir::Shape shape, SetId set);

  explicit operator bool() const { return static_cast<bool>(sets_); }
  SetId operator[](std::int64_t place) const;
  void set(std::int64_t place, SetId set);
  const ir::Tensor& tensor();
  std::span<const SetId> all() { return {tensor().data<SetId>(), static_cast<std::size_t>(sets_.count())}; }
  void settle();  // Makes those writes, if that needs no copy.

  bool join(const Elements& other, IndexSets& sets);  // Whether any set grew.

 private:
  void flush();

  ir::Tensor sets_;
  std::map<std::int64_t, SetId> writes_;
};

struct Value {
  Value() = default;  // An empty stack, or a variable that holds nothing.
  Value(ir::DType dtype, ir::Shape shape, Sources sources) : dtype(dtype), shape(shape), sources(sources) {}
  Value(ir::Tensor tensor, Sources sources)
      : dtype(tensor.dtype()), shape(tensor.shape()), known(std::move(tensor)), sources(sources) {}

  ir::DType dtype = ir::DType::Bool;
  ir::Extents shape;
  ir::Tensor known;
  Elements elements;        // Of a value that is not known. Without them, each is kEmpty.
  Sources sources = 0;      // What it is computed from.
  bool is_tracked = false;  // It may depend on the seed.
  bool is_undef = false;
  std::int64_t top = -1;  // Of a stack: its last cell.
};

// kZero for each element that is 0, and kEmpty for the others.
Elements zeros_of(const ir::Tensor& tensor);

// The kinds of parameters, which decide what is worth asking for.
struct Parameters {
  Sources differentiated = 0;  // A zero in one is an accident: it has a derivative, and the next call another value.
  Sources matrices = 0;
  Sources integers = 0;  // Bools too.
  Sources scalars = 0;
};

// What the rules of one run share.
struct Domain {
  // For what the analysis cannot go on without. It never returns.
  [[noreturn]] void demand(Sources sources) const;
  // For what would make the pattern sparser. They return if it is known, or is not to be had.
  void wish_for_values(Sources sources) const;
  void wish_for_zeros(Sources sources) const;

  // Lists the value's elements. A known one has its zeros marked, if they can be relied on.
  Elements& elements_of(Value& value) const;
  // Makes `value` describe `other` too, where `control` decides between them. Gives whether it changed.
  bool join(Value& value, Value other, Sources control);

  IndexSets sets;
  std::int64_t inputs;
  int order;  // 2 if a product of tracked elements is a pair of inputs, and 1 if it depends on those of both.
  Parameters parameters;
  Knowledge knowledge;
};

}  // namespace msc::sparsity
