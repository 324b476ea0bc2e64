#include "middle/ir/convolution.h"

namespace msc::ir {

std::optional<ConvolutionForm> ConvolutionForm::of(const Function& function, const Op& op) {
  const std::vector<std::int64_t>& ints = op.attributes.ints;
  const std::ptrdiff_t axes = (std::ssize(ints) - 3) / 2;
  if (axes < 1 || ints.size() % 2 == 0 || ints[0] < X || ints[0] > Y || ints[1] < 1) return std::nullopt;
  const auto dilations = ints.end() - axes;
  ConvolutionForm form{
      static_cast<Part>(ints[0]), ints[1], ints[2] != 0, {dilations - axes, dilations}, {dilations, ints.end()}};
  for (const Part part : {X, W, Y}) {
    const Type* type = function.type_of(form.parts(op)[part]);
    if (!type->is_tensor() || !type->is_static() || std::ssize(type->shape) != axes + 2) return std::nullopt;
    form.shapes[part] = type->shape;
  }
  return form;
}

std::vector<std::int64_t> ConvolutionForm::ints() const {
  std::vector<std::int64_t> all{made, groups, from_halves ? 1 : 0};
  for (const auto* numbers : {&strides, &dilations}) all.insert(all.end(), numbers->begin(), numbers->end());
  return all;
}

Values ConvolutionForm::parts(const Op& op) const {
  Values values{op.operands[0], op.operands[1]};
  values.insert(values.begin() + made, op.results[0]);
  return values;
}

}  // namespace msc::ir
