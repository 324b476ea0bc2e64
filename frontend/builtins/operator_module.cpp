// `_operator`, under `operator`: Python's arithmetic and comparison operators as functions.
#include "frontend/builtins/natives.h"

namespace msc::builtins {
namespace {

template <class Op>
void define_binary(Module& module, const std::string& name, Value (*apply)(Op, const Value&, const Value&), Op op) {
  module.function(name, [=](const Args& args) {
    args.expect(name, 2, 2);
    return apply(op, args[0], args[1]);
  });
}

}  // namespace

void fill_operator(Module& module) {
  for (std::size_t i = 0; i < std::size(kOperatorNames); ++i) {
    const std::string name(kOperatorNames[i]);
    define_binary(module, name == "and" || name == "or" ? name + "_" : name, binary, static_cast<BinaryOp>(i));
    define_binary(module, "i" + name, binary_in_place, static_cast<BinaryOp>(i));
  }
  for (std::size_t i = 0; i < std::size(kComparisonNames); ++i)
    define_binary(module, std::string(kComparisonNames[i]), compare, static_cast<CompareOp>(i));
  define_binary(module, "is_", compare, CompareOp::Is);
  define_binary(module, "is_not", compare, CompareOp::IsNot);
  define(module, "neg", 1, 1, [](const Args& args) { return unary(UnaryOp::Minus, args[0]); });
  define(module, "pos", 1, 1, [](const Args& args) { return unary(UnaryOp::Plus, args[0]); });
  define(module, "invert", 1, 1, [](const Args& args) { return unary(UnaryOp::Invert, args[0]); });
}

}  // namespace msc::builtins
