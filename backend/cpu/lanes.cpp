#include "backend/cpu/lanes.h"

#include "support/isa.h"

namespace msc::cpu {
namespace {

constexpr std::int64_t kWidestShuffledStride = 4;

Value ones(Type type) { return type.is_float() ? real(type, 1) : integer(type, 1); }
Value alignment(Type type) { return integer(Scalar::I32, type.scalar_bytes()); }
Value lanes_in_use(const Mask& mask, int lanes) { return mask.value_or(integer({Scalar::I1, lanes}, 1)); }

Value load_dense(Code& code, Type type, const Value& address, const Mask& mask) {
  if (!mask) return code.load(type, address);
  return code.call(type, concat("llvm.masked.load.", type.suffix(), ".p0"),
                   {address, alignment(type), *mask, ones(type)});
}

void store_dense(Code& code, const Value& vector, const Value& address, const Mask& mask) {
  if (!mask) return code.store(vector, address);
  const Type type = vector.type;
  code.call({}, concat("llvm.masked.store.", type.suffix(), ".p0"), {vector, address, alignment(type), *mask});
}

Value reversed(Code& code, const Value& vector) {
  const int lanes = vector.type.lanes;
  return code.shuffle(vector, vector, lanes, [&](int lane) { return lanes - 1 - lane; });
}

// A mask over every element of the span that the lanes cover.
Value spread_mask(Code& code, const Mask& mask, int lanes, int stride) {
  return code.shuffle(lanes_in_use(mask, lanes), integer({Scalar::I1, lanes}, 0), lanes * stride,
                      [&](int lane) { return lane % stride == 0 ? lane / stride : lanes; });
}

Value addresses(Code& code, Type type, const Strided& place) {
  const std::optional<std::int64_t> stride = place.stride.known;
  const bool is_near = stride && *stride > -(1 << 24) && *stride < (1 << 24);
  const Value offsets = is_near ? steps(type.with(Scalar::I32), *stride)
                                : code.binary("mul", steps(type.with(Scalar::I64), 1), place.stride);
  return code.advance(place.first, type.scalar, offsets);
}

Value gather(Code& code, Type type, const Strided& from, const Mask& mask) {
  const Value pointers = addresses(code, type, from);
  return code.call(type, concat("llvm.masked.gather.", type.suffix(), ".", pointers.type.suffix()),
                   {pointers, alignment(type), lanes_in_use(mask, type.lanes), ones(type)});
}

}  // namespace

bool moves_vectors(std::int64_t stride, int element_bytes) {
  const Isa isa = host_isa();
  const bool has_masks = isa == Isa::Avx512 || (isa == Isa::Avx2 && element_bytes >= 4);
  return stride == 1 || stride == -1 || (has_masks && stride > 1 && stride <= kWidestShuffledStride);
}

Value load_lanes(Code& code, Type type, const Strided& from, const Mask& mask) {
  const int lanes = type.lanes;
  if (lanes == 1 || from.stride.known == 1) return load_dense(code, type, from.first, mask);
  if (!from.stride.known) {
    const auto dense = [&] { return Values{load_dense(code, type, from.first, mask)}; };
    const auto apart = [&] { return Values{gather(code, type, from, mask)}; };
    return code.choose(code.compare("eq", from.stride, index(1)), dense, apart)[0];
  }
  if (!moves_vectors(*from.stride.known, type.scalar_bytes())) return gather(code, type, from, mask);
  const auto stride = static_cast<int>(*from.stride.known);
  if (stride == -1) {
    const Value lowest = code.advance(from.first, type.scalar, index(1 - lanes));
    return reversed(code, load_dense(code, type, lowest, mask ? Mask(reversed(code, *mask)) : mask));
  }
  const Value span =
      load_dense(code, {type.scalar, lanes * stride}, from.first, spread_mask(code, mask, lanes, stride));
  return code.shuffle(span, span, lanes, [&](int lane) { return lane * stride; });
}

void store_lanes(Code& code, const Value& vector, const Strided& to, const Mask& mask) {
  const Type type = vector.type;
  if (type.lanes == 1 || to.stride.known == 1) return store_dense(code, vector, to.first, mask);
  if (to.stride.known > 1 && moves_vectors(*to.stride.known, type.scalar_bytes())) {
    const auto stride = static_cast<int>(*to.stride.known);
    const Value span = code.shuffle(vector, vector, type.lanes * stride, [&](int lane) { return lane / stride; });
    return store_dense(code, span, to.first, spread_mask(code, mask, type.lanes, stride));
  }
  const Value pointers = addresses(code, type, to);
  code.call({}, concat("llvm.masked.scatter.", type.suffix(), ".", pointers.type.suffix()),
            {vector, pointers, alignment(type), lanes_in_use(mask, type.lanes)});
}

Value first_lanes(Code& code, const Value& count, int lanes) {
  const Value clamped = count.known ? integer(Scalar::I32, std::min<std::int64_t>(*count.known, lanes))
                                    : code.convert("trunc", code.intrinsic("smin", {count, index(lanes)}), Scalar::I32);
  return code.compare("slt", steps({Scalar::I32, lanes}, 1), clamped);
}

}  // namespace msc::cpu
