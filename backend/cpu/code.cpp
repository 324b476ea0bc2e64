#include "backend/cpu/code.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace msc::cpu {
namespace {

struct Spelling {
  std::string_view name;
  std::string_view suffix;
  int bytes;
};

const Spelling& spelling(Scalar scalar) {
  static constexpr Spelling kSpellings[] = {{"void", "", 0},    {"i1", "i1", 1},      {"i8", "i8", 1},
                                            {"i16", "i16", 2},  {"i32", "i32", 4},    {"i64", "i64", 8},
                                            {"half", "f16", 2}, {"float", "f32", 4},  {"double", "f64", 8},
                                            {"ptr", "p0", 8},   {"{i64, i1}", "", 16}};
  return kSpellings[static_cast<std::size_t>(scalar)];
}

std::string in_every_lane(Type type, const std::string& element) {
  return type.lanes == 1 ? element : concat("splat (", Type(type.scalar), " ", element, ")");
}

template <class Item>
std::string listed(const std::vector<Item>& items) {
  std::string text;
  for (const Item& item : items) {
    if (!text.empty()) text += ", ";
    append(text, item);
  }
  return text;
}

std::vector<Type> types_of(const Values& values) {
  std::vector<Type> types;
  for (const Value& value : values) types.push_back(value.type);
  return types;
}

std::string label(BlockId id) { return concat("b", static_cast<std::int64_t>(id)); }

}  // namespace

int Type::scalar_bytes() const { return spelling(scalar).bytes; }

std::string Type::suffix() const {
  return lanes == 1 ? concat(spelling(scalar).suffix) : concat("v", lanes, spelling(scalar).suffix);
}

Value integer(Type type, std::int64_t value) { return {type, in_every_lane(type, std::to_string(value)), value}; }

Value real(Type type, double value) {
  if (type.scalar == Scalar::Float) value = static_cast<float>(value);
  return {type, in_every_lane(type, fmt::format("0x{:016X}", std::bit_cast<std::uint64_t>(value))), {}, value};
}

Value steps(Type type, std::int64_t step) {
  if (type.lanes == 1) return integer(type, 0);
  Values lanes;
  for (int lane = 0; lane < type.lanes; ++lane)
    lanes.push_back(integer(type.scalar, static_cast<std::int64_t>(static_cast<std::uint64_t>(step) * lane)));
  return {type, "<" + listed(lanes) + ">"};
}

Value symbol(std::string_view name) { return {Scalar::Pointer, concat("@", name)}; }

void append(std::string& text, std::string_view piece) { text += piece; }

void append(std::string& text, std::int64_t number) { text += std::to_string(number); }

void append(std::string& text, Type type) {
  if (type.lanes > 1) text.append("<").append(std::to_string(type.lanes)).append(" x ");
  text += spelling(type.scalar).name;
  if (type.lanes > 1) text += '>';
}

void append(std::string& text, const Value& value) {
  append(text, value.type);
  text += ' ';
  text += value.name;
}

Code::Code(Type result, const std::vector<Type>& parameters) : result_(result) {
  for (const Type type : parameters) parameters_.push_back(fresh(type));
  enter(block());
}

Definition Code::finish() && {
  std::string text = concat("(", listed(parameters_), ") nounwind {\n");
  for (const BlockId id : layout_) {
    const Block& block = at(id);
    text += label(id) + ":\n";
    for (const auto& [name, bytes] : std::exchange(reserved_, {}))
      text += concat("  %", name, " = alloca [", bytes, " x i8], align 64\n");
    for (std::size_t i = 0; i < block.parameters.size(); ++i)
      text += concat("  ", block.parameters[i].name, " = phi ", block.parameters[i].type, block.incoming[i], "\n");
    text += block.text;
  }
  return {"", concat(result_), std::move(text) + "}\n", std::move(callees_), instructions_};
}

Value Code::fresh(Type type) { return {type, concat("%v", names_++)}; }

Value Code::add_instruction(Type type, std::string_view text) {
  std::string& into = at(layout_.back()).text;
  Value result;
  into += "  ";
  if (type.scalar != Scalar::Void) {
    result = fresh(type);
    into.append(result.name).append(" = ");
  }
  into.append(text).push_back('\n');
  ++instructions_;
  return result;
}

Value Code::binary(std::string_view operation, const Value& a, const Value& b) {
  const int lanes = std::max(a.type.lanes, b.type.lanes);
  const Value left = splat(a, lanes);
  return emit(left.type, operation, " ", left, ", ", splat(b, lanes).name);
}

Value Code::compare(std::string_view predicate, const Value& a, const Value& b) {
  const int lanes = std::max(a.type.lanes, b.type.lanes);
  const Value left = splat(a, lanes);
  return emit({Scalar::I1, lanes}, a.type.is_float() ? "fcmp " : "icmp ", predicate, " ", left, ", ",
              splat(b, lanes).name);
}

Value Code::select(const Value& condition, const Value& then, const Value& otherwise) {
  const int lanes = std::max({condition.type.lanes, then.type.lanes, otherwise.type.lanes});
  const Value first = splat(then, lanes);
  return emit(first.type, "select ", condition, ", ", first, ", ", splat(otherwise, lanes));
}

Value Code::convert(std::string_view operation, const Value& value, Scalar to) {
  return value.type.scalar == to ? value
                                 : emit(value.type.with(to), operation, " ", value, " to ", value.type.with(to));
}

void Code::declare(Type result, std::string_view name, const std::vector<Type>& parameters) {
  callees_.emplace(name, concat("declare ", result, " @", name, "(", listed(parameters), ") nounwind\n"));
}

Value Code::call(Type result, std::string_view name, const Values& arguments) {
  declare(result, name, types_of(arguments));
  return emit(result, "call ", result, " @", name, "(", listed(arguments), ")");
}

Value Code::intrinsic(std::string_view name, const Values& arguments) {
  return call(arguments[0].type, concat("llvm.", name, ".", arguments[0].type.suffix()), arguments);
}

Value Code::add(const Value& a, const Value& b) {
  if (a.known && b.known) return integer(a.type, static_cast<std::int64_t>(*a.known + std::uint64_t(*b.known)));
  if (a.known == 0 || b.known == 0) return a.known == 0 ? b : a;
  return binary("add", a, b);
}

Value Code::mul(const Value& a, const Value& b) {
  if (a.known && b.known) return integer(a.type, static_cast<std::int64_t>(*a.known * std::uint64_t(*b.known)));
  if (a.known == 0 || b.known == 1) return a;
  if (b.known == 0 || a.known == 1) return b;
  return binary("mul", a, b);
}

Value Code::splat(const Value& value, int lanes) {
  if (value.type.lanes == lanes) return value;
  const Type type(value.type.scalar, lanes);
  if (value.known) return integer(type, *value.known);
  if (value.number) return real(type, *value.number);
  const Value first = emit(type, "insertelement ", type, " poison, ", value, ", i64 0");
  return emit(type, "shufflevector ", first, ", ", type, " poison, ", Type(Scalar::I32, lanes), " zeroinitializer");
}

Value Code::shuffle(const Value& a, const Value& b, int lanes, FunctionRef<int(int)> pick) {
  Values picks;
  for (int lane = 0; lane < lanes; ++lane) picks.push_back(integer(Scalar::I32, pick(lane)));
  return emit({a.type.scalar, lanes}, "shufflevector ", a, ", ", b, ", ", Type(Scalar::I32, lanes), " <", listed(picks),
              ">");
}

Value Code::lane(const Value& vector, int position) {
  return vector.type.lanes == 1 ? vector : emit(vector.type.scalar, "extractelement ", vector, ", i64 ", position);
}

Value Code::advance(const Value& pointer, Scalar element, const Value& count) {
  if (count.known == 0) return pointer;
  return emit({Scalar::Pointer, count.type.lanes}, "getelementptr ", Type(element), ", ", pointer, ", ", count);
}

Value Code::load(Type type, const Value& pointer) {
  return emit(type, "load ", type, ", ", pointer, ", align ", type.scalar_bytes());
}

void Code::store(const Value& value, const Value& pointer) {
  emit({}, "store ", value, ", ", pointer, ", align ", value.type.scalar_bytes());
}

Value Code::reserve(const std::string& name, std::int64_t bytes) {
  const auto found = std::ranges::find(reserved_, name, &std::pair<std::string, std::int64_t>::first);
  std::int64_t& size = found == reserved_.end() ? reserved_.emplace_back(name, 0).second : found->second;
  size = std::max(size, bytes);
  return {Scalar::Pointer, "%" + name};
}

BlockId Code::block(const std::vector<Type>& parameters) {
  Block& block = blocks_.emplace_back();
  for (const Type type : parameters) block.parameters.push_back(fresh(type));
  block.incoming.resize(parameters.size());
  return static_cast<BlockId>(blocks_.size() - 1);
}

BlockId Code::block_like(const Values& arguments) { return block(types_of(arguments)); }

Values Code::enter(BlockId block) {
  layout_.push_back(block);
  return at(block).parameters;
}

void Code::at_entry(FunctionRef<void()> write) {
  layout_.push_back(layout_.front());
  write();
  layout_.pop_back();
}

std::string Code::edge(BlockId target, const Values& arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    std::string& incoming = at(target).incoming[i];
    incoming += concat(incoming.empty() ? " [" : ", [", arguments[i].name, ", %", label(layout_.back()), "]");
  }
  return "label %" + label(target);
}

void Code::jump(BlockId target, const Values& arguments) { emit({}, "br ", edge(target, arguments)); }

void Code::branch(const Value& condition, BlockId then, BlockId otherwise, Odds odds) {
  emit({}, "br ", condition, ", ", edge(then), ", ", edge(otherwise), odds == Odds::Likely ? ", !prof !0" : "");
}

void Code::dispatch(const Value& tag, const std::vector<BlockId>& targets) {
  std::string cases;
  for (std::size_t i = 0; i + 1 < targets.size(); ++i)
    cases += concat(" ", integer(tag.type, i), ", ", edge(targets[i]));
  emit({}, "switch ", tag, ", ", edge(targets.back()), " [", cases, " ]");
}

Values Code::choose(const Value& condition, FunctionRef<Values()> then, FunctionRef<Values()> otherwise, Odds odds) {
  const BlockId first = block(), second = block();
  branch(condition, first, second, odds);
  enter(first);
  const Values results = then();
  const BlockId join = block_like(results);
  jump(join, results);
  enter(second);
  jump(join, otherwise());
  return enter(join);
}

Values Code::loop(const Value& begin, const Value& end, std::int64_t step, Values carried,
                  FunctionRef<Values(const Value&, Values)> body) {
  const bool is_counted = begin.known && end.known;
  if (is_counted && *end.known <= *begin.known) return carried;
  if (is_counted && *end.known - *begin.known <= step) return body(begin, std::move(carried));

  const BlockId exit = block_like(carried);
  const auto go_on = [&](const Value& position, Values values, BlockId head) {
    const std::string leave = edge(exit, values);
    values.push_back(position);
    const Value inside = compare("slt", position, end);
    emit({}, "br ", inside, ", ", edge(head, values), ", ", leave);
  };
  Values first = carried;
  first.push_back(begin);
  const BlockId head = block_like(first);
  is_counted ? jump(head, first) : go_on(begin, std::move(carried), head);
  Values arguments = enter(head);
  const Value position = arguments.back();
  arguments.pop_back();
  Values next = body(position, std::move(arguments));
  go_on(binary("add nsw", position, index(step)), std::move(next), head);
  return enter(exit);
}

std::string module_text(const std::vector<const Definition*>& functions) {
  std::set<std::string_view> declared;
  std::string text;
  for (const Definition* function : functions) {
    declared.insert(function->name);
    text += concat("define dso_local ", function->result, " @", function->name, function->text, "\n");
  }
  for (const Definition* function : functions)
    for (const auto& [name, declaration] : function->callees)
      if (declared.insert(name).second) text += declaration;
  return text + "\n!0 = !{!\"branch_weights\", i32 2000, i32 1}\n";
}

}  // namespace msc::cpu
