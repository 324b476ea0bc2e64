#include "backend/cpu/eager.h"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "backend/cpu/cpu.h"
#include "middle/fuse/fuse.h"
#include "middle/ops/builder.h"

namespace msc::cpu {
namespace {

using enum ir::Opcode;

constexpr std::array kCostly{Exp, Log, Tanh, Sigmoid, Erf, Erfc, Sin, Cos};
constexpr std::int64_t kFewestElements = 1 << 15;  // A few such calls repay the compilation.

class NoHost final : public ir::Host {
 public:
  std::vector<ir::Tensor> perform(ir::Opcode /*code*/, const ir::Attributes& /*attributes*/,
                                  const ir::Location* /*location*/, std::span<const ir::Tensor> /*operands*/) override {
    throw std::logic_error("vector math has no effects");
  }
};

std::unique_ptr<ir::Program> compile_for_vectors(ir::Opcode code) {
  ir::Module module;
  ir::Builder builder(module.functions.emplace_back(ir::Function{.name = "eager"}));
  const ir::ValueId x = builder.add_argument(ir::Type::tensor(ir::DType::F32, ir::Extents{ir::kSymbolic}));
  builder.finish({builder.apply(code, {x})});
  fuse::fuse(module);
  return compile(module);
}

}  // namespace

ir::Tensor try_vector_math(ir::Opcode code, const ir::Tensor& x) {
  if (x.dtype() != ir::DType::F32 || x.count() < kFewestElements || std::ranges::count(kCostly, code) == 0) return {};
  static std::map<ir::Opcode, std::unique_ptr<ir::Program>> programs;
  std::unique_ptr<ir::Program>& program = programs[code];
  if (!program) program = compile_for_vectors(code);

  std::array arguments{x.reshaped(ir::Extents{x.count()})};
  std::vector<ir::Tensor> results;
  NoHost host;
  program->run(arguments, results, host);
  return results.front().reshaped(x.shape());
}

}  // namespace msc::cpu
