// Call expressions, and the spreading of `*` and `**` operands.
#include <deque>

#include "frontend/evaluator/attribute_cache.h"
#include "frontend/evaluator/compiler.h"
#include "frontend/evaluator/script_calls.h"
#include "frontend/objects/iterators.h"

namespace msc::py {
namespace {

using ArgumentBuffer = ValueBuffer<8>;

[[gnu::always_inline]] inline Value invoke(const Value& callee, const Args& args) {
  if (callee.is(Kind::Function)) return call_function(*static_cast<Function*>(callee.object()), nullptr, args);
  if (callee.is(Kind::Native) && !staging) return static_cast<Native*>(callee.object())->function(args);
  return call(callee, args);
}

// Evaluates operands that have no stars after the `leading` values already in `buffer`.
[[gnu::always_inline]] inline Args push_arguments(Frame& frame, const Operands& operands, ArgumentBuffer& buffer,
                                                  std::size_t leading) {
  for (const Operands::Part& part : operands.parts) buffer.push(*part.value, frame);
  return {buffer.data(), leading + operands.parts.size() - operands.keywords.size(), operands.keywords};
}

template <class Use>
[[gnu::always_inline]] inline Value with_arguments(Frame& frame, const Node& site, const Operands& operands,
                                                   const Value& callee, const Use& use) {
  if (operands.has_stars) return operands.spread(frame, site, callee, use);
  ArgumentBuffer buffer(operands.parts.size());
  const Args args = push_arguments(frame, operands, buffer, 0);
  frame.at = &site;
  return use(args);
}

// The operand of `*` as a Tuple, or that of `**` as a Dict; or a Choice of them.
Value spreadable(Syntax star, const Value& operand) {
  if (operand.is(Kind::Choice))
    return staging->split(operand, [&](const Value& each) { return spreadable(star, each); });
  if (class_of(operand) == (star == Syntax::Starred ? types.tuple : types.dict)) return operand;
  if (star == Syntax::Starred) {
    if (!operand.is_object()) raise("TypeError", "Value after * must be an iterable, not {}", type_name(operand));
    return staging ? call(types.tuple, {operand}) : make_tuple(collect(operand));
  }
  const Value keys = find_attribute(operand, "keys"_name);
  if (!keys.is_bound()) raise("TypeError", "'{}' object is not a mapping", type_name(operand));
  const Ref<Dict> dict = make<Dict>();
  for (const Value& key : collect(call(keys))) dict->set(key, get_item(operand, key));
  return dict;
}

class KeywordArguments {
 public:
  explicit KeywordArguments(const Value& callee) : callee_(callee) {}

  void add(Name name, const Value& value) {
    if (std::ranges::find(names, name) != names.end()) {
      const Value function = find_attribute(callee_, "__qualname__"_name);
      raise("TypeError", "{}() got multiple values for keyword argument '{}'",
            function.is_bound() ? str(function) : type_name(callee_), name->text());
    }
    names.push_back(name);
    values.push_back(value);
  }

  void add_all(const Dict& dict) {
    for (const Dict::Entry& entry : dict.entries()) {
      if (!entry.key.is_bound()) continue;
      if (!entry.key.is(Kind::Str)) raise("TypeError", "keywords must be strings");
      add(intern(text_of(entry.key)), entry.value);
    }
  }

  std::vector<Name> names;
  std::vector<Value> values;

 private:
  const Value& callee_;
};

bool is_keyword(Syntax kind) { return kind == Syntax::Keyword || kind == Syntax::DoubleStarred; }
bool is_star(Syntax kind) { return kind == Syntax::Starred || kind == Syntax::DoubleStarred; }

// A write after a snapshot copies the whole array, which a hot loop of small writes cannot afford.
constexpr std::uint64_t kMaxSnapshots = 1000;

struct KeptCalls : CallKeeping {
  std::deque<ScriptCall> sites;
  std::uint64_t clock = 0;
};

KeptCalls& kept_calls() {
  static auto& calls = *new KeptCalls;
  return calls;
}

ExprPtr kept_call(const Node& node, ExprPtr function, Operands given) {
  ScriptCall& last = kept_calls().sites.emplace_back();
  return make_expr(node, [&node, &last, function = std::move(function), given = std::move(given)](Frame& frame) {
    const Value callee = function->eval(frame);
    return with_arguments(frame, node, given, callee, [&](const Args& args) {
      if (staging || !kept_calls().is_wanted(callee)) return invoke(callee, args);
      std::vector<Value> values(args.values, args.values + args.count + args.keywords.size());
      if (++last.count <= kMaxSnapshots) std::ranges::transform(values, values.begin(), kept_calls().snapshot);
      Value result = invoke(callee, args);
      last.callee = callee;
      last.values = std::move(values);
      last.keywords.assign(args.keywords.begin(), args.keywords.end());
      last.time = ++kept_calls().clock;
      return result;
    });
  });
}

}  // namespace

void keep_script_calls(CallKeeping keeping) { static_cast<CallKeeping&>(kept_calls()) = keeping; }

std::vector<ScriptCall> script_calls() {
  std::vector<ScriptCall> calls;
  std::ranges::copy_if(kept_calls().sites, std::back_inserter(calls),
                       [](const ScriptCall& call) { return call.time > 0; });
  std::ranges::sort(calls, {}, &ScriptCall::time);
  return calls;
}

Value Operands::spread(Frame& frame, const Node& site, const Value& callee, FunctionRef<Value(const Args&)> use) const {
  std::vector<Value> values;
  values.reserve(parts.size());
  for (const Part& part : parts) values.push_back(part.value->eval(frame));
  frame.at = &site;
  return spread_values(std::move(values), callee, use);
}

Value Operands::spread_values(std::vector<Value> values, const Value& callee,
                              FunctionRef<Value(const Args&)> use) const {
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].kind == Syntax::Starred && values[i].is(Kind::List)) {  // A tuple of run-time length.
      if (parts.size() > 1 || !callee.identical(builtins_module().get("zip"_name)))
        escape("the number of arguments in a call is known only at run time");
      return call(import_from("_lists", "transposed"), {values[i]});
    }
    if (!is_star(parts[i].kind) || !values[i].is(Kind::Choice)) continue;
    return staging->split(values[i], [&](const Value& alternative) {
      std::vector<Value> chosen = values;
      chosen[i] = alternative;
      return spread_values(std::move(chosen), callee, use);
    });
  }
  std::vector<Value> flat;
  KeywordArguments named(callee);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].kind == Syntax::Starred) {
      const std::vector<Value>& items = values[i].as<Tuple>()->items();
      flat.insert(flat.end(), items.begin(), items.end());
    } else if (parts[i].kind == Syntax::DoubleStarred) {
      named.add_all(*values[i].as<Dict>());
    } else if (parts[i].keyword) {
      named.add(parts[i].keyword, values[i]);
    } else {
      flat.push_back(std::move(values[i]));
    }
  }
  const std::size_t count = flat.size();
  std::ranges::move(named.values, std::back_inserter(flat));
  return use({flat.data(), count, named.names});
}

ExprPtr Compiler::spread_operand(const Node& node) {
  return make_expr(node, [&node, operand = expression(node[0])](Frame& frame) {
    const Value value = operand->eval(frame);
    frame.at = &node;
    return spreadable(node.kind, value);
  });
}

Operands Compiler::operands(const Node& node) {
  Operands result;
  for (const bool keywords : {false, true}) {  // `f(k=1, *rest)` evaluates `rest` first.
    for (const Node& operand : node.children()) {
      if (is_keyword(operand.kind) != keywords) continue;
      const Name keyword = operand.kind == Syntax::Keyword ? intern(operand.text()) : nullptr;
      result.parts.push_back({expression(keyword ? operand[0] : operand), operand.kind, keyword});
      if (keyword) result.keywords.push_back(keyword);
      result.has_stars = result.has_stars || is_star(operand.kind);
    }
  }
  return result;
}

// In a method, `super()` is `super(__class__, self)`.
void Compiler::add_super_operands(const Node& call, Operands& operands) {
  if (call[0].kind != Syntax::Name || call[0].text() != "super" || !operands.parts.empty()) return;
  if (body_.positional_count == 0 || code_.node->kind == Syntax::Generator) return;
  if (resolve("__class__"_name).storage != Variable::Storage::Cell) return;
  for (const Name name : {"__class__"_name, body_.parameters[0].name}) {
    operands.parts.push_back({load(call, name), Syntax::Name});
  }
}

// `object.name(...)`, which in host code makes no bound method.
ExprPtr Compiler::method_call(const Node& node) {
  ExprPtr object = expression(node[0][0]);
  AttributeCache cache(intern(node[0].text()));
  return make_expr(node, [&node, cache, object = std::move(object), given = operands(node[1])](Frame& frame) mutable {
    ArgumentBuffer buffer(given.parts.size() + 1);
    buffer.push(*object, frame);
    const Value& self = buffer.data()[0];
    bool needs_self = false;
    const Value* found = cache.find(self, needs_self);
    frame.at = &node[0];
    const Value callee = found ? *found : get_attribute(self, cache.name());
    const Args args = push_arguments(frame, given, buffer, 1).rest(needs_self ? 0 : 1);
    frame.at = &node;
    return invoke(callee, args);
  });
}

ExprPtr Compiler::call_expression(const Node& node) {
  if (kept_calls().is_wanted && body_.parameters.empty() && code_.module->name == "__main__"_name) {
    ExprPtr function = expression(node[0]);
    return kept_call(node, std::move(function), operands(node[1]));
  }
  if (node[0].kind == Syntax::Attribute && std::ranges::none_of(node[1].children(), is_star, &Node::kind))
    return method_call(node);
  ExprPtr function = expression(node[0]);
  Operands given = operands(node[1]);
  add_super_operands(node, given);
  return make_expr(node, [&node, function = std::move(function), given = std::move(given)](Frame& frame) {
    const Value callee = function->eval(frame);
    return with_arguments(frame, node, given, callee, [&](const Args& args) { return invoke(callee, args); });
  });
}

}  // namespace msc::py
