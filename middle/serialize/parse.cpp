#include "middle/serialize/parse.h"

#include <map>

#include "middle/ir/edit.h"
#include "middle/ops/fail.h"
#include "middle/ops/primitive.h"
#include "middle/ops/verify.h"
#include "middle/serialize/scanner.h"
#include "middle/serialize/spelling.h"

namespace msc::ir {
namespace {

const Location* locate(const Scanner& in, const std::string& file, const std::string& function) {
  const Location place = in.place();
  return Location::intern({file, function, place.line, place.column, place.length, nullptr});
}

class FunctionParser {
 public:
  FunctionParser(Scanner& in, const std::string& file, Function& function) : in_(in), file_(file), f_(function) {}

  // Returns the location of its name.
  const Location* parse() {
    in_.expect("function");
    f_.name = in_.name();
    const Location* location = here();
    in_.expect("(");
    parse_arguments(f_.body);
    in_.expect("->");
    in_.expect("(");
    in_.list([&] { f_.result_types.push_back(in_.type()); }, ")");
    f_.no_inline = in_.accept("no_inline");
    parse_block(f_.body, 0);
    for (in_.end_line(); in_.accept("$"); in_.end_line()) parse_named_constant();
    if (const auto first = awaited_.begin(); first != awaited_.end())
      throw OpError{"ValueError", fmt::format("${:.80} is not defined", first->first), first->second};
    return location;
  }

 private:
  const Location* here() const { return locate(in_, file_, f_.name); }

  // %name: type
  ValueId parse_definition(FunctionRef<ValueId(const Type*)> make) {
    in_.expect("%");
    const std::string_view name = in_.word("a name");
    if (values_.contains(name)) fail("ValueError", "%{:.80} is defined twice", name);
    in_.expect(":");
    return values_[name] = make(in_.type());
  }

  void parse_arguments(Region& region) {
    const auto make = [&](const Type* type) { return new_argument(f_, type); };
    in_.list([&] { region.arguments.push_back(parse_definition(make)); }, ")");
  }

  void parse_block(Region& region, int depth) {
    if (depth > kDeepestRegion) fail("ValueError", "regions nest too deeply");
    in_.expect("{");
    for (in_.end_line(); !in_.at("}") && in_.next_word() != "yield"; in_.end_line())
      region.ops.push_back(parse_op(depth));
    if (in_.accept("yield")) {
      in_.list([&] { region.yields.push_back(parse_use()); });
      in_.end_line();
    }
    in_.expect("}");
  }

  OpId parse_op(int depth) {
    const OpId id = new_op(f_, {}, {}, {});
    Op& op = f_[id];
    if (in_.at("%")) {
      in_.list([&] { parse_definition([&](const Type* type) { return add_result(f_, id, type); }); });
      in_.expect("=");
    }
    const std::string_view name = in_.word("an operation or '}'");
    const Primitive* row = primitive_named(name);
    if (!row) fail("ValueError", "there is no operation '{:.80}'", name);
    op.code = row->code;
    op.location = here();

    if (in_.accept("<")) in_.list([&] { op.attributes.ints.push_back(in_.integer()); }, ">");
    if (in_.accept("@")) op.attributes.name = in_.name();
    if (in_.at("\"")) op.attributes.text = in_.quoted();
    if (in_.accept("[")) {
      const std::string_view word = in_.word("a purpose");
      const std::optional<Purpose> purpose = purpose_named(word);
      if (!purpose) fail("ValueError", "there is no purpose '{:.80}'", word);
      op.attributes.purpose = *purpose;
      in_.expect("]");
    }
    if (row->signature.attribute == Signature::Attribute::DType && !op.results.empty())
      op.attributes.dtype = f_.type_of(op.results[0])->dtype;

    const auto at_region = [&] { return in_.at("(") || in_.at("{"); };
    if (!in_.at_line_end() && !at_region()) in_.list([&] { op.operands.push_back(parse_use()); });
    while (at_region()) {
      Region& region = op.regions.emplace_back();
      if (in_.accept("(")) parse_arguments(region);
      parse_block(region, depth + 1);
    }
    return id;
  }

  ValueId parse_use() {
    if (in_.accept("%")) {
      const std::string_view name = in_.word("a name");
      if (!values_.contains(name)) fail("ValueError", "%{:.80} is not defined", name);
      return values_[name];
    }
    if (in_.accept("$")) {  // It stands as an undef until the line after the function that defines it.
      const std::string_view name = in_.word("a name");
      if (awaited_.try_emplace(name, here()).second) named_[name] = new_undef(f_, nullptr);
      return named_[name];
    }
    // Equal literals are one value, as they are in what a Builder makes.
    const ValueInfo literal = parse_literal();
    const Tensor& tensor = literal.constant;
    const auto [entry, is_new] = literals_.try_emplace({literal.type, tensor ? elements_text(tensor) : "undef"});
    if (is_new) entry->second = tensor ? new_constant(f_, tensor) : new_undef(f_, literal.type);
    return entry->second;
  }

  void parse_named_constant() {
    const std::string_view name = in_.word("a name");
    if (awaited_.erase(name) == 0) fail("ValueError", "${:.80} is defined twice, or never used", name);
    in_.expect("=");
    f_[named_[name]] = parse_literal();
  }

  ValueInfo parse_literal() {
    if (in_.accept("undef")) {
      in_.expect("<");
      const Type* type = in_.type();
      in_.expect(">");
      return {ValueInfo::Kind::Undef, type};
    }
    const Type* type = nullptr;
    std::vector<std::string_view> words;
    const auto parse_word = [&] { words.push_back(in_.word("a value")); };
    if (dtype_named(in_.next_word())) {
      type = in_.type();
      in_.expect("{");
      in_.list(parse_word, "}");
    } else {
      parse_word();
      const bool is_whole = words[0].find_first_not_of("-0123456789") == std::string_view::npos;
      type = Type::scalar(words[0] == "true" || words[0] == "false" ? DType::Bool : is_whole ? DType::I64 : DType::F32);
    }
    const auto word_at = [&](std::size_t i) { return std::string(words[i]); };
    return {ValueInfo::Kind::Constant, type, {}, read_tensor(type, words.size(), word_at)};
  }

  Scanner& in_;
  const std::string& file_;
  Function& f_;
  std::map<std::string_view, ValueId> values_;
  std::map<std::pair<const Type*, std::string>, ValueId> literals_;  // By type and spelling.
  std::map<std::string_view, ValueId> named_;                        // Constants.
  std::map<std::string_view, const Location*> awaited_;              // The first use of each that is not yet defined.
};

}  // namespace

Module from_text(std::string_view text, const std::string& file) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  Scanner in(text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  Module module;
  std::vector<const Location*> headers;
  try {
    if (in.at_line_end()) in.end_line();
    do headers.push_back(FunctionParser(in, file, module.functions.emplace_back()).parse());
    while (!in.at_end());
  } catch (OpError& error) {
    if (!error.location) error.location = locate(in, file, "");
    throw;
  }
  verify(module, headers);
  return module;
}

}  // namespace msc::ir
