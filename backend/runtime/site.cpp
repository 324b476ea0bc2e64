#include "backend/runtime/site.h"

#include <fmt/core.h>

#include <algorithm>

#include "middle/ir/walk.h"
#include "middle/ops/draw.h"
#include "middle/ops/primitive.h"
#include "support/bug.h"

namespace msc::runtime {
namespace {

using ir::Opcode;

bool has_type(const ir::Tensor& tensor, const ir::Type* type) {
  const auto admits = [](std::int64_t declared, std::int64_t actual) {
    return declared == actual || declared == ir::kSymbolic;
  };
  return tensor.dtype() == type->dtype && std::ranges::equal(type->shape, tensor.shape(), admits);
}

// A window that stands for indexing by one element fails as that would.
ir::Op as_written(ir::Op op) {
  if (op.attributes.purpose != ir::Purpose::Indexing) return op;
  const Opcode written = op.code == Opcode::Slice    ? Opcode::Gather
                         : op.code == Opcode::Update ? Opcode::Scatter
                                                     : Opcode::ScatterAdd;
  const ir::Values& x = op.operands;
  return {written,    written == Opcode::Gather ? ir::Values{x[0], x[1]} : ir::Values{x[0], x[2], x[1]}, {}, {}, {},
          op.location};
}

}  // namespace

void check_arguments(const Image& image, std::span<const ir::Tensor> arguments) {
  const std::vector<const ir::Type*>& types = image.parameters;
  if (arguments.size() != types.size())
    throw ir::OpError{"TypeError",
                      fmt::format("the function takes {} arguments, but was given {}", types.size(), arguments.size())};
  for (std::size_t i = 0; i < types.size(); ++i)
    if (!has_type(arguments[i], types[i]))
      throw ir::OpError{"TypeError", fmt::format("argument {} must be {}, but is {}", i, types[i]->text(),
                                                 arguments[i].type()->text())};
}

void perform_site(const Site& site, std::span<ir::Tensor> operands, ir::Host& host,
                  FunctionRef<void(ir::Tensor&, const ir::Type*)> take) {
  const auto give = [&](ir::Tensor& result, const ir::Type* type) {
    if (!has_type(result, type))
      throw ir::OpError{"ValueError", fmt::format("'{}' gave {}, but was compiled to give {}", ir::name_of(site.code),
                                                  result.type()->text(), type->text())};
    take(result, type);
  };
  if (ir::primitive(site.code).is_tensor_primitive()) {
    ir::Tensor result = ir::evaluate(site.code, operands, site.attributes);
    return give(result, site.results[0]);
  }
  if (site.code == Opcode::Draw) {
    auto [state, values] = ir::evaluate_draw(operands, site.attributes);
    give(state, site.results[0]);
    return give(values, site.results[1]);
  }
  std::vector<ir::Tensor> results = host.perform(site.code, site.attributes, site.location, operands);
  if (site.code == ir::Opcode::Raise || site.code == ir::Opcode::Check) bug("the host did not raise");
  if (results.size() != site.results.size()) bug("a host call gave the wrong number of results");
  for (std::size_t i = 0; i < results.size(); ++i) give(results[i], site.results[i]);
}

Site describe_trap(const ir::Function& function, const ir::Op& inner, ir::Sizes& sizes,
                   FunctionRef<void(ir::SizeId)> size, FunctionRef<void(ir::ValueId)> scalar) {
  const ir::Op op = as_written(inner);
  Site site{op.code, op.attributes, op.location, ir::types_of(function, op.operands)};
  const bool writes_row = op.code == Opcode::Scatter || op.code == Opcode::ScatterAdd;
  for (const ir::ValueId& operand : op.operands) {
    if (writes_row && &operand == &op.operands.back()) {
      const ir::Shape row = ir::Shape(site.operands[2]->shape).subspan(1);
      site.operands[2] = ir::Type::tensor(site.operands[2]->dtype, row);
      for (const std::int64_t extent : row) size(sizes.constant(extent));
      size(ir::kZero);
    } else if (function.type_of(operand) == ir::Type::scalar(ir::DType::I64)) {
      scalar(operand);
    } else {
      for (const ir::SizeId extent : sizes.shape(operand)) size(extent);
    }
  }
  return site;
}

void raise_trap(const Site& site, const Word* words) {
  std::vector<ir::Tensor> operands;
  for (const ir::Type* type : site.operands) {
    const bool is_index = type == ir::Type::scalar(ir::DType::I64);
    operands.push_back(is_index ? ir::Tensor::of_int(type->dtype, *words)
                                : ir::Tensor::zeros(type->dtype, {words, type->rank()}));
    words += is_index ? 1 : type->rank();
  }
  if (ir::primitive(site.code).is_tensor_primitive()) ir::evaluate(site.code, operands, site.attributes);
  throw ir::OpError{"ValueError", fmt::format("the operands of '{}' are out of range", ir::name_of(site.code))};
}

}  // namespace msc::runtime
