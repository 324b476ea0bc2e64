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
  using enum BinaryOp;
  static constexpr std::pair<std::string_view, BinaryOp> kArithmetic[] = {
      {"add", Add},           {"sub", Sub}, {"mul", Mul}, {"matmul", MatMul}, {"truediv", Div},
      {"floordiv", FloorDiv}, {"mod", Mod}, {"pow", Pow}, {"lshift", Shl},    {"rshift", Shr},
      {"and_", And},          {"xor", Xor}, {"or_", Or}};
  for (const auto& [name, op] : kArithmetic) {
    define_binary(module, std::string(name), binary, op);
    define_binary(module, "i" + std::string(name.substr(0, name.find('_'))), binary_in_place, op);
  }
  using enum CompareOp;
  static constexpr std::pair<std::string_view, CompareOp> kComparisons[] = {
      {"eq", Eq}, {"ne", Ne}, {"lt", Lt}, {"le", Le}, {"gt", Gt}, {"ge", Ge}, {"is_", Is}, {"is_not", IsNot}};
  for (const auto& [name, op] : kComparisons) define_binary(module, std::string(name), compare, op);
  define(module, "neg", 1, 1, [](const Args& args) { return unary(UnaryOp::Minus, args[0]); });
  define(module, "pos", 1, 1, [](const Args& args) { return unary(UnaryOp::Plus, args[0]); });
  define(module, "invert", 1, 1, [](const Args& args) { return unary(UnaryOp::Invert, args[0]); });
}

}  // namespace msc::builtins
