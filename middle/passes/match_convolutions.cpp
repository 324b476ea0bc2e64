#include "middle/passes/match_convolutions.h"

#include <algorithm>
#include <numeric>

#include "middle/ir/convolution.h"
#include "middle/ir/edit.h"
#include "middle/ir/walk.h"
#include "middle/ops/primitive.h"
#include "middle/tensor/strided.h"

namespace msc::passes {
namespace {

using namespace ir;
using Convolution = ConvolutionForm;
using Numbers = std::vector<std::int64_t>;
using Accepts = FunctionRef<bool(std::int64_t multiply_adds)>;

constexpr std::size_t kMostSpatialAxes = 3;

// The windows over an input of (batch, channel, extent...). Each has an *offset* within it, and a *place* in the
// output. The patches are a matrix with a row for each channel and offset, and a column for each batch item and place.
struct Windows {
  Numbers input;
  Numbers sizes, strides, dilations, places;

  std::int64_t depth() const { return input[1] * count_of(sizes); }
  std::int64_t columns() const { return input[0] * count_of(places); }

  void add(std::int64_t size, std::int64_t place_count, std::int64_t stride, std::int64_t dilation) {
    sizes.push_back(size);
    places.push_back(place_count);
    strides.push_back(stride);
    dilations.push_back(dilation);
  }

  // From (batch, channel, offset, place, offset, place...) to (channel, offset..., batch, place...).
  Numbers patch_order() const {
    Numbers order;
    for (const std::int64_t side : {0, 1}) {
      order.push_back(1 - side);
      for (std::int64_t axis = 0; axis < std::ssize(sizes); ++axis) order.push_back(2 + 2 * axis + side);
    }
    return order;
  }
};

Numbers joined(Numbers first, const Numbers& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

Numbers swapping(std::size_t rank, std::size_t axis) {
  Numbers order(rank);
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[axis], order[axis + 1]);
  return order;
}

// Replaces products by convolutions, or convolutions by products.
class Rewriter {
 public:
  using Rule = FunctionRef<std::optional<ValueId>(Rewriter&, const Op&)>;

  // Where the rule gives a value, the operation becomes a reshape of it. Returns whether any did.
  static bool run(Module& module, Rule rule) {
    bool changed = false;
    for (Function& function : module.functions) {
      changed |= insert_before_each(function, function.body, [&](Op& op, std::vector<OpId>& before) {
        Rewriter rewriter(function, before, op.location);
        const std::optional<ValueId> made = rule(rewriter, op);
        if (!made) return;
        op.code = Opcode::Reshape;
        op.attributes = {};
        op.operands = rewriter.with_extents(*made, rewriter.shape(op.results[0]));
      });
    }
    return changed;
  }

  std::optional<ValueId> match(const Op& op, Accepts accepts) {
    if (op.code == Opcode::MatMul) return from_product(op, accepts);
    return op.code == Opcode::Fold ? from_folds(op, accepts) : std::nullopt;
  }

  // The operation comes from a file, so the type rules of what replaces it must check its shapes.
  ValueId expand(const Op& op) {
    const Convolution form = Convolution::of(function_, op).value();
    const Values parts = form.parts(op);
    const ValueId x = parts[Convolution::X], w = parts[Convolution::W], y = parts[Convolution::Y];
    const Windows windows{shape(x),
                          {shape(w).begin() + 2, shape(w).end()},
                          form.strides,
                          form.dilations,
                          {shape(y).begin() + 2, shape(y).end()}};
    const std::int64_t axes = std::ssize(form.strides), groups = form.groups, filters = shape(w)[0] / groups;
    const auto weights = [&] { return reshape(w, {groups, filters, windows.depth() / groups}); };
    const auto output = [&] { return reshape(transposed(y, 0), {groups, filters, windows.columns()}); };

    ValueId value = x;
    if (form.made == Convolution::X) {
      value = append(Opcode::MatMul, {transposed(weights(), 1), output()});
      value = reshape(value, joined(joined({shape(x)[1]}, windows.sizes), joined({shape(x)[0]}, windows.places)));
      value = append(Opcode::Transpose, {value}, {.ints = inverse_permutation(windows.patch_order())});
      for (std::int64_t axis = 0; axis < axes; ++axis)
        value = append(Opcode::Fold, with_extents(value, {shape(x)[2 + axis]}),
                       {.ints = {2 + axis, windows.strides[axis], windows.dilations[axis]}});
    } else {
      for (std::int64_t axis = axes - 1; axis >= 0; --axis)
        value = append(Opcode::Unfold, {value},
                       {.ints = {2 + axis, windows.sizes[axis], windows.strides[axis], windows.dilations[axis]}});
      value = append(Opcode::Transpose, {value}, {.ints = windows.patch_order()});
      value = reshape(value, {groups, windows.depth() / groups, windows.columns()});
      value = form.made == Convolution::W ? append(Opcode::MatMul, {output(), transposed(value, 1)})
                                          : batch_first(append(Opcode::MatMul, {weights(), value}), shape(y));
    }
    return cast(reshape(value, shape(op.results[0])), dtype(op.results[0]));
  }

 private:
  Rewriter(Function& function, std::vector<OpId>& ops, const Location* location)
      : function_(function), ops_(ops), location_(location) {}

  const Numbers& shape(ValueId value) const { return function_.type_of(value)->shape; }
  DType dtype(ValueId value) const { return function_.type_of(value)->dtype; }

  ValueId unreshaped(ValueId value) const {
    while (const Op* op = producer(function_, value, Opcode::Reshape)) value = op->operands[0];
    return value;
  }

  bool is_static(ValueId value) const { return function_.type_of(value)->is_static(); }

  // Matching.

  // Whether the value is the patches of `input`, in any shape.
  std::optional<Windows> match_patches(ValueId value, ValueId& input) const {
    const Op* transpose = producer(function_, unreshaped(value), Opcode::Transpose);
    if (!transpose || !is_static(transpose->operands[0])) return std::nullopt;
    const Numbers& split = shape(input = transpose->operands[0]);
    Windows windows;
    for (std::size_t axis = 2; axis + 1 < split.size(); axis += 2) {
      const Op* unfold = producer(function_, input, Opcode::Unfold);
      if (!unfold || unfold->attributes.axis() != 2 + std::ssize(windows.sizes)) break;
      windows.add(split[axis], split[axis + 1], unfold->attributes.window_step(), unfold->attributes.dilation());
      input = unfold->operands[0];
    }
    windows.input = shape(input);
    return transpose->attributes.permutation() == windows.patch_order() ? std::optional(windows) : std::nullopt;
  }

  // For the product of (group, filters, depth) by (group, depth, columns), whose first axis may be missing.
  std::optional<Convolution> describe(Convolution::Part made, const Windows& windows, ValueId patches,
                                      std::int64_t filters, Accepts accepts) const {
    const std::int64_t depth = shape(patches).end()[-2], columns = shape(patches).back();
    const std::int64_t groups = shape(patches).size() == 3 ? shape(patches)[0] : 1;
    if (shape(patches).size() > 3 || !is_float(dtype(patches)) || groups == 0 || windows.input[1] % groups != 0 ||
        windows.sizes.empty() || windows.sizes.size() > kMostSpatialAxes || groups * depth != windows.depth() ||
        columns != windows.columns())
      return std::nullopt;
    Convolution result{made, groups, is_half(dtype(patches)), windows.strides, windows.dilations};
    result.shapes[Convolution::X] = windows.input;
    result.shapes[Convolution::W] = joined({groups * filters, windows.input[1] / groups}, windows.sizes);
    result.shapes[Convolution::Y] = joined({windows.input[0], groups * filters}, windows.places);
    const auto fits = [](const Numbers& extents) { return count_of(extents) > 0 && count_of(extents) <= INT32_MAX; };
    if (!std::ranges::all_of(result.shapes, fits) || !accepts(count_of({{groups, filters, depth, columns}})))
      return std::nullopt;
    return result;
  }

  std::optional<ValueId> from_product(const Op& op, Accepts accepts) {
    const ValueId left = op.operands[0];
    ValueId patches = op.operands[1], input{};
    if (!is_static(left) || !is_static(patches)) return std::nullopt;
    const std::size_t row = shape(left).size() - 2;
    const Op* transpose = producer(function_, patches, Opcode::Transpose);
    const bool makes_weights = transpose && transpose->attributes.permutation() == swapping(row + 2, row);
    if (makes_weights) patches = transpose->operands[0];
    const std::optional<Windows> windows = match_patches(patches, input);
    if (!windows) return std::nullopt;
    const std::optional<Convolution> found =
        describe(makes_weights ? Convolution::W : Convolution::Y, *windows, patches, shape(left)[row], accepts);
    if (!found) return std::nullopt;
    if (makes_weights) return convolve(*found, input, batch_first(left, found->shapes[Convolution::Y]));
    const ValueId output = convolve(*found, input, reshape(left, found->shapes[Convolution::W]));
    return transposed(output, 0);
  }

  std::optional<ValueId> from_folds(const Op& last, Accepts accepts) {
    ValueId value = last.results[0];
    Windows windows{shape(value)};
    if (windows.input.size() < 3 || !is_static(value)) return std::nullopt;
    std::vector<const Op*> folds;
    for (auto axis = std::ssize(windows.input) - 1; axis >= 2; --axis) {
      const Op* fold = producer(function_, value, Opcode::Fold);
      if (!fold || fold->attributes.axis() != axis || !is_static(value = fold->operands[0])) return std::nullopt;
      folds.insert(folds.begin(), fold);
    }
    for (const Op* fold : folds) {
      const std::size_t axis = 2 + 2 * windows.sizes.size();
      windows.add(shape(value)[axis], shape(value)[axis + 1], fold->attributes.window_step(),
                  fold->attributes.dilation());
    }
    const Op* transpose = producer(function_, value, Opcode::Transpose);
    if (!transpose || transpose->attributes.permutation() != inverse_permutation(windows.patch_order()))
      return std::nullopt;
    const Op* product = producer(function_, unreshaped(transpose->operands[0]), Opcode::MatMul);
    if (!product || !std::ranges::all_of(product->operands, [&](ValueId x) { return is_static(x); }))
      return std::nullopt;

    const ValueId patches = product->results[0], left = product->operands[0];
    const std::size_t row = shape(patches).size() - 2;
    const std::optional<Convolution> found = describe(Convolution::X, windows, patches, shape(left).back(), accepts);
    if (!found) return std::nullopt;
    const ValueId weights = reshape(transposed(left, row), found->shapes[Convolution::W]);
    return convolve(*found, weights, batch_first(product->operands[1], found->shapes[Convolution::Y]));
  }

  // Rewriting.

  ValueId append(Opcode code, Values operands, Attributes attributes = {}, const Type* type = nullptr) {
    if (!type) type = infer(function_, code, operands, attributes);
    ops_.push_back(new_op(function_, code, std::move(operands), {type}, std::move(attributes), location_));
    return function_[ops_.back()].results[0];
  }

  Values with_extents(ValueId value, const Numbers& extents) {
    Values operands{value};
    for (const std::int64_t extent : extents) operands.push_back(new_index(function_, extent));
    return operands;
  }

  ValueId reshape(ValueId value, const Numbers& extents) {
    return append(Opcode::Reshape, with_extents(value, extents));
  }

  ValueId transposed(ValueId value, std::size_t axis) {
    return append(Opcode::Transpose, {value}, {.ints = swapping(shape(value).size(), axis)});
  }

  ValueId batch_first(ValueId flat, Numbers extents) {
    std::swap(extents[0], extents[1]);
    return transposed(reshape(flat, extents), 0);
  }

  ValueId cast(ValueId value, DType to) {
    return dtype(value) == to ? value : append(Opcode::Cast, {value}, {.dtype = to});
  }

  // The operands are the two parts that it does not make, in order.
  ValueId convolve(const Convolution& found, ValueId first, ValueId second) {
    const DType written = dtype(first), wide = found.from_halves ? DType::F32 : written;
    const Type* type = Type::tensor(wide, found.shapes[found.made]);
    const Values operands{cast(first, wide), cast(second, wide)};
    return cast(append(Opcode::Convolution, operands, {.ints = found.ints()}, type), written);
  }

  Function& function_;
  std::vector<OpId>& ops_;
  const Location* location_;
};

}  // namespace

bool match_convolutions(Module& module, Accepts accepts) {
  return Rewriter::run(module, [&](Rewriter& rewriter, const Op& op) { return rewriter.match(op, accepts); });
}

void expand_convolutions(Module& module) {
  Rewriter::run(module, [](Rewriter& rewriter, const Op& op) {
    return op.code == Opcode::Convolution ? std::optional(rewriter.expand(op)) : std::nullopt;
  });
}

}  // namespace msc::passes
