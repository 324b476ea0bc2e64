#include "middle/specialize/cache/donation.h"

namespace msc::specialize {
namespace {

class DonatingHost final : public ir::Host, public ir::Donor {
 public:
  DonatingHost(EffectHost& host, const Pattern& result, std::span<Object* const> registers)
      : host_(host), result_(result), registers_(registers) {}

  std::vector<ir::Tensor> perform(Opcode code, const ir::Attributes& attributes, const ir::Location* location,
                                  std::span<const ir::Tensor> operands) override {
    return host_.perform(code, attributes, location, operands);
  }

  void donate() noexcept override {
    static const DataRef& nothing = *new DataRef(tracing::data_of(ir::Tensor::zeros(DType::F32, ir::Extents{0})));
    for_each_written([](Array& array, int /*leaf*/) { array.write(nothing); });
    host_.log.has_donated = true;
  }

  void refill(std::span<const ir::Tensor> results) const {
    if (host_.log.has_donated)
      for_each_written([&](Array& array, int leaf) { array.write(tracing::data_of(results[leaf])); });
  }

 private:
  // Each base that the result overwrites, with the position of its new data among the program's results.
  void for_each_written(FunctionRef<void(Array&, int leaf)> visit) const {
    for (const Pattern::Root& root : result_.roots) {
      if (registers_[root.host]->kind() != Kind::Array) continue;
      auto& array = static_cast<Array&>(*registers_[root.host]);
      const Pattern::Node& data = result_.nodes[result_.nodes[root.node].children[0]];
      if (!array.base() && data.kind == Pattern::Node::Kind::Data) visit(array, data.leaf);
    }
  }

  EffectHost& host_;
  const Pattern& result_;
  std::span<Object* const> registers_;
};

}  // namespace

std::vector<ir::Tensor> run_with_donations(ir::Program& program, std::span<ir::Tensor> arguments, EffectHost& host,
                                           const Pattern& result, std::span<Object* const> registers) {
  DonatingHost donor(host, result, registers);
  std::vector<ir::Tensor> results = run_program(program, arguments, donor);
  donor.refill(results);
  return results;
}

}  // namespace msc::specialize
