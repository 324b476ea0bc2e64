// Expressions that make a value from its parts: constants, f-strings, displays and comprehensions.
#include <array>
#include <charconv>
#include <cstdlib>

#include "frontend/evaluator/compiler.h"

namespace msc::py {
namespace {

Value builtin(Name name) { return builtins_module().get(name); }

// A literal that only a built-in class can make. That happens when it is first evaluated.
ExprPtr builtin_literal(const Node& node, Name cls, const Value& first, const Value& second) {
  return make_expr(node, [&node, cls, first, second, value = Value()](Frame& frame) mutable {
    if (!value.is_bound()) {
      const Unstaged host;
      frame.at = &node;
      value = call(builtin(cls), {first, second});
    }
    return value;
  });
}

Value float_literal(const Node& node) { return Value::real(std::strtod(std::string(node.text()).c_str(), nullptr)); }

std::string format_field(const Value& value, char conversion, std::string_view spec) {
  if (conversion == 0)
    return value.is(Kind::Str) && class_of(value) == types.str && spec.empty() ? text_of(value) : format(value, spec);
  std::string text = conversion == 'r'   ? repr(value)
                     : conversion == 's' ? str(value)
                                         : text_of(call(builtin("ascii"_name), {value}));
  return spec.empty() ? text : format(make_str(std::move(text)), spec);
}

Value lasting_native(Name name, NativeFunction function) {
  const Unstaged host;
  const Ref<Native> native = make<Native>(name, std::move(function));
  native->retain();
  return native;
}

Value staged_field(const Value& value, char conversion, const Value& spec) {
  static const Value native = lasting_native("format"_name, [](const Args& args) {
    return make_str(format_field(args[0], static_cast<char>(args[1].as_int()), text_of(args[2])));
  });
  const Value values[] = {value, Value::integer(conversion), spec};
  return text_call(native, {values, std::size(values)});
}

Value staged_join(const std::vector<Value>& pieces) {
  static const Value native = lasting_native("join"_name, [](const Args& args) {
    std::string text;
    for (const Value& piece : args) text += text_of(piece);
    return make_str(std::move(text));
  });
  return pieces.size() == 1 ? pieces[0] : text_call(native, {pieces.data(), pieces.size()});
}

Value display_of(Syntax kind, std::vector<Value> items) {
  if (kind == Syntax::List) return make_list(std::move(items));
  Value tuple = make_tuple(std::move(items));
  return kind == Syntax::Tuple ? std::move(tuple) : call(builtin("set"_name), {tuple});
}

// While specializing, a starred part of a tuple or a list may have a run-time length.
Value starred_display(Frame& frame, const Node& node, const Operands& elements) {
  if (!staging || node.kind == Syntax::Set)
    return elements.spread(frame, node, {},
                           [&](const Args& all) { return display_of(node.kind, {all.begin(), all.end()}); });
  Value all = make_list({});
  for (const Operands::Part& part : elements.parts) {
    const Value value = part.value->eval(frame);
    frame.at = &node;
    call_method(all, part.kind == Syntax::Starred ? "extend"_name : "append"_name, {value});
  }
  return node.kind == Syntax::List ? all : call(types.tuple, {all});
}

Value merge(Dict& into, const Value& from) {
  if (from.is(Kind::Choice)) return staging->split(from, [&](const Value& each) { return merge(into, each); });
  for (const Dict::Entry& entry : from.as<Dict>()->entries()) {
    if (entry.key.is_bound()) into.set(entry.key, entry.value);
  }
  return Value::none();
}

}  // namespace

ExprPtr Compiler::constant(const Node& node, Value value) {
  std::unique_ptr<Expr> made = make_expr(node, [value](Frame&) { return value; });
  made->constant = std::move(value);
  return made;
}

ExprPtr Compiler::integer_literal(const Node& node) {
  std::string_view digits = node.text();
  const char prefix = digits.size() > 2 ? static_cast<char>(std::tolower(digits[1])) : '0';
  const int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  if (base != 10) digits.remove_prefix(2);
  std::int64_t value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value, base).ec == std::errc()) {
    return constant(node, Value::integer(value));
  }
  return builtin_literal(node, "int"_name, make_str(std::string(digits)), Value::integer(base));
}

ExprPtr Compiler::literal(const Node& node) {
  switch (node.kind) {
    case Syntax::True:
    case Syntax::False: return constant(node, Value::boolean(node.kind == Syntax::True));
    case Syntax::Ellipsis: return constant(node, ellipsis());
    case Syntax::Integer: return integer_literal(node);
    case Syntax::Float: return constant(node, float_literal(node));
    case Syntax::Imaginary: return builtin_literal(node, "complex"_name, Value::real(0), float_literal(node));
    case Syntax::String: return constant(node, intern(node.text()));
    case Syntax::Bytes: return constant(node, make<Bytes>(std::string(node.text())));
    default: return constant(node, Value::none());  // What is absent is None too.
  }
}

ExprPtr Compiler::unsupported(const Node& node, std::string_view feature) {
  return make_expr(node, [&node, feature](Frame& frame) -> Value {
    frame.at = &node;
    raise("NotImplementedError", "msc does not support `{}`", feature);
  });
}

ExprPtr Compiler::formatted_string(const Node& node) {
  struct Field {
    const Node* node;
    ExprPtr value;
    ExprPtr spec;
  };
  std::vector<Field> fields;
  for (const Node& field : node.children()) {
    const bool is_formatted = field.kind == Syntax::Formatted;
    fields.push_back(
        {&field, expression(is_formatted ? field[0] : field), is_formatted ? optional_expression(field[1]) : nullptr});
  }
  return make_expr(node, [fields = std::move(fields)](Frame& frame) {
    std::string text;
    std::vector<Value> pieces;
    for (const Field& field : fields) {
      const Value value = field.value->eval(frame);
      const Value spec = field.spec ? field.spec->eval(frame) : Value(""_name);
      const auto conversion = static_cast<char>(field.node->op);
      frame.at = field.node;
      if (staging) {
        pieces.push_back(field.node->kind == Syntax::String ? value : staged_field(value, conversion, spec));
      } else {
        text += format_field(value, conversion, text_of(spec));
      }
    }
    return staging ? staged_join(pieces) : make_str(std::move(text));
  });
}

ExprPtr Compiler::display(const Node& node) {
  return make_expr(node, [&node, elements = operands(node)](Frame& frame) {
    if (elements.has_stars) return starred_display(frame, node, elements);
    std::vector<Value> items;
    items.reserve(elements.parts.size());
    for (const Operands::Part& part : elements.parts) items.push_back(part.value->eval(frame));
    frame.at = &node;
    return display_of(node.kind, std::move(items));
  });
}

ExprPtr Compiler::dict_display(const Node& node) {
  struct Entry {
    ExprPtr key;  // Null for `**value`.
    ExprPtr value;
  };
  std::vector<Entry> entries;
  for (const Node& entry : node.children()) {
    const bool is_pair = entry.kind == Syntax::Pair;
    entries.push_back({is_pair ? expression(entry[0]) : nullptr, expression(is_pair ? entry[1] : entry)});
  }
  return make_expr(node, [&node, entries = std::move(entries)](Frame& frame) -> Value {
    const Ref<Dict> dict = make<Dict>();
    for (const Entry& entry : entries) {
      Value key = entry.key ? entry.key->eval(frame) : Value();
      Value value = entry.value->eval(frame);
      frame.at = &node;
      if (!entry.key) {
        merge(*dict, value);
      } else if (staging) {
        set_item(dict, key, std::move(value));
      } else {
        dict->set(std::move(key), std::move(value));
      }
    }
    return dict;
  });
}

ExprPtr Compiler::slice(const Node& node) {
  std::array bounds{expression(node[0]), expression(node[1]), expression(node[2])};
  return make_expr(node, [bounds = std::move(bounds)](Frame& frame) -> Value {
    Value start = bounds[0]->eval(frame);
    Value stop = bounds[1]->eval(frame);
    return make<Slice>(std::move(start), std::move(stop), bounds[2]->eval(frame));
  });
}

// The innermost statement of a comprehension, which adds to the container in `slot`.
StmtPtr Compiler::accumulate(const Node& comprehension, int slot) {
  const Node& element = comprehension[0];
  const bool is_pair = comprehension.kind == Syntax::DictComp;
  ExprPtr key = is_pair ? expression(element[0]) : nullptr;
  ExprPtr value = expression(is_pair ? element[1] : element);
  const bool is_list = comprehension.kind == Syntax::ListComp;
  return make_stmt(comprehension, [slot, is_list, key = std::move(key), value = std::move(value)](Frame& frame) {
    const Value index = key ? key->eval(frame) : Value();
    Value item = value->eval(frame);
    if (is_list && !staging)
      return static_cast<List*>(frame.slots[slot].object())->writable_items().push_back(std::move(item));
    const Value container = frame.slots[slot];
    frame.at = value->node;
    if (key) return set_item(container, index, std::move(item));
    call_method(container, is_list ? "append"_name : "add"_name, {item});
  });
}

ExprPtr Compiler::comprehension(const Node& node) {
  ExprPtr iterable = expression(node[1][1]);
  const ScopedValue no_yields(beside_yield_, false);
  Scope scope{Scope::Type::Comprehension, scope_, scope_->prefix, find_names(node)};
  const ScopedValue inside(scope_, &scope);
  const int result_slot = new_slot();
  declare_locals(scope);
  const int end_slot = static_cast<int>(body_.slot_names.size());

  std::vector<StmtPtr> statements;
  if (!scope.cell_slots.empty()) statements.push_back(make_cells(node, scope.cell_slots));
  statements.push_back(
      clauses(node.children().subspan(1), std::move(iterable), [&] { return accumulate(node, result_slot); }));
  return make_expr(node, [&node, result_slot, end_slot, loops = sequence(node, std::move(statements))](Frame& frame) {
    frame.store(result_slot, node.kind == Syntax::ListComp   ? Value(make<List>())
                             : node.kind == Syntax::DictComp ? Value(make<Dict>())
                                                             : call(builtin("set"_name)));
    loops->run(frame);
    Value result = frame.slots[result_slot];
    for (int slot = result_slot; slot < end_slot; ++slot) frame.clear(slot);  // Its variables come after the result.
    return result;
  });
}

}  // namespace msc::py
