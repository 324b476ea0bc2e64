// Writes one function of LLVM IR, as text and in SSA form. Text is what kernels are shared and cached by, and what
// lets several threads compile one program. Blocks take arguments, which become phi nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "support/function_ref.h"

namespace msc::cpu {

// `Checked` is the pair that LLVM's overflow intrinsics return: an I64 and its overflow bit.
enum class Scalar : std::uint8_t { Void, I1, I8, I16, I32, I64, Half, Float, Double, Pointer, Checked };

struct Type {
  Type(Scalar scalar = Scalar::Void, int lanes = 1) : scalar(scalar), lanes(lanes) {}  // NOLINT(*-explicit-*)

  bool is_float() const { return scalar >= Scalar::Half && scalar <= Scalar::Double; }
  int scalar_bytes() const;
  Type with(Scalar other) const { return {other, lanes}; }
  std::string suffix() const;  // In an intrinsic's name: "v8f32".

  Scalar scalar;
  int lanes;
};

struct Value {
  Type type;
  std::string name;
  std::optional<std::int64_t> known;  // The value of every lane, if it is an integer constant.
  std::optional<double> number;       // The same for a float constant.
};
using Values = std::vector<Value>;

Value integer(Type type, std::int64_t value);
Value real(Type type, double value);
inline Value index(std::int64_t value) { return integer(Scalar::I64, value); }
Value steps(Type type, std::int64_t step);  // 0, step, 2 * step...
Value symbol(std::string_view name);

// A Value is written with its type, as in `i64 %3`.
void append(std::string& text, std::string_view piece);
void append(std::string& text, std::int64_t number);
void append(std::string& text, Type type);
void append(std::string& text, const Value& value);

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
  std::string text;
  (append(text, pieces), ...);
  return text;
}

// A finished function. Equal ones have equal text, because the name is not part of it.
struct Definition {
  std::string name;
  std::string result;
  std::string text;                                       // From the parameter list on.
  std::set<std::pair<std::string, std::string>> callees;  // Name and declaration.
  std::size_t instructions = 0;
  bool optimize = true;
};

enum class BlockId : std::uint32_t {};

class Code {
 public:
  Code(Type result, const std::vector<Type>& parameters);
  const Value& parameter(std::size_t position) const { return parameters_[position]; }
  Definition finish() &&;

  template <class... Pieces>
  Value emit(Type type, const Pieces&... pieces) {
    return add_instruction(type, concat(pieces...));
  }

  // A scalar operand is repeated to match a vector.
  Value binary(std::string_view operation, const Value& a, const Value& b);
  Value compare(std::string_view predicate, const Value& a, const Value& b);
  Value select(const Value& condition, const Value& then, const Value& otherwise);
  Value convert(std::string_view operation, const Value& value, Scalar to);
  Value call(Type result, std::string_view name, const Values& arguments);
  Value intrinsic(std::string_view name, const Values& arguments);  // Returns its first argument's type.
  void declare(Type result, std::string_view name, const std::vector<Type>& parameters);

  // Integer arithmetic that folds constants.
  Value add(const Value& a, const Value& b);
  Value mul(const Value& a, const Value& b);

  Value splat(const Value& value, int lanes);
  // Lane i of the result is lane pick(i) of `a` followed by `b`.
  Value shuffle(const Value& a, const Value& b, int lanes, FunctionRef<int(int)> pick);
  Value lane(const Value& vector, int position);

  Value advance(const Value& pointer, Scalar element, const Value& count);
  Value field(const Value& pointer, std::size_t offset) { return advance(pointer, Scalar::I8, index(offset)); }
  Value load(Type type, const Value& pointer);
  void store(const Value& value, const Value& pointer);
  // Stack memory, aligned to 64. Asking for the same name again gives the same memory, grown if need be.
  Value reserve(const std::string& name, std::int64_t bytes);

  BlockId block(const std::vector<Type>& parameters = {});
  BlockId block_like(const Values& arguments);
  Values enter(BlockId block);
  void at_entry(FunctionRef<void()> write);  // Appends to the first block, which must still be open.
  void jump(BlockId target, const Values& arguments = {});
  enum class Odds : std::uint8_t { Even, Likely };
  void branch(const Value& condition, BlockId then, BlockId otherwise, Odds odds = Odds::Even);
  void dispatch(const Value& tag, const std::vector<BlockId>& targets);  // The last takes every other tag.

  Values choose(const Value& condition, FunctionRef<Values()> then, FunctionRef<Values()> otherwise,
                Odds odds = Odds::Even);
  // for (i = begin; i < end; i += step) carried = body(i, carried)
  Values loop(const Value& begin, const Value& end, std::int64_t step, Values carried,
              FunctionRef<Values(const Value&, Values)> body);

 private:
  struct Block {
    Values parameters;
    std::vector<std::string> incoming;  // For each parameter.
    std::string text;
  };

  Block& at(BlockId id) { return blocks_[static_cast<std::size_t>(id)]; }
  Value fresh(Type type);
  Value add_instruction(Type type, std::string_view text);
  std::string edge(BlockId target, const Values& arguments = {});

  Type result_;
  Values parameters_;
  std::vector<Block> blocks_;
  std::vector<BlockId> layout_;
  std::vector<std::pair<std::string, std::int64_t>> reserved_;
  std::set<std::pair<std::string, std::string>> callees_;
  std::int64_t names_ = 0;
  std::size_t instructions_ = 0;
};

// The functions as one LLVM module.
std::string module_text(const std::vector<const Definition*>& functions);

}  // namespace msc::cpu
