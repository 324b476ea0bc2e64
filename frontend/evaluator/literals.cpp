// Expressions that make a value from its parts: constants, f-strings, displays and comprehensions.
#include <charconv>
#include <cstdlib>

#include "frontend/evaluator/compiler.h"

namespace msc::py {
namespace {

Value builtin(Name name) { return builtins_module().get(name); }

class Constant final : public Expr {
 public:
  Constant(const Node& node, Value value) : Expr(node) { constant = std::move(value); }

 private:
  Value compute(Frame& /*frame*/) const override { return constant; }
};

// A literal that only a built-in class can make.
class BuiltinLiteral final : public Expr {
 public:
  BuiltinLiteral(const Node& node, Name cls, Value first, Value second)
      : Expr(node), class_(cls), first_(std::move(first)), second_(std::move(second)) {}

 private:
  Value compute(Frame& frame) const override {
    if (!value_.is_bound()) {
      const Unstaged host;
      frame.at = node;
      value_ = call(builtin(class_), {first_, second_});
    }
    return value_;
  }

  Name class_;
  Value first_;
  Value second_;
  mutable Value value_;
};

class Unsupported final : public Expr {
 public:
  Unsupported(const Node& node, std::string_view feature) : Expr(node), feature_(feature) {}

 private:
  Value compute(Frame& frame) const override {
    frame.at = node;
    raise("NotImplementedError", "msc does not support `{}`", feature_);
  }

  std::string_view feature_;
};

ExprPtr integer_literal(const Node& node) {
  std::string_view digits = node.text();
  const char prefix = digits.size() > 2 ? static_cast<char>(std::tolower(digits[1])) : '0';
  const int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  if (base != 10) digits.remove_prefix(2);
  std::int64_t value = 0;
  if (std::from_chars(digits.begin(), digits.end(), value, base).ec == std::errc()) {
    return std::make_unique<Constant>(node, Value::integer(value));
  }
  return std::make_unique<BuiltinLiteral>(node, "int"_name, make_str(std::string(digits)), Value::integer(base));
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

class FormattedString final : public Expr {
 public:
  struct Field {
    const Node* node;
    ExprPtr value;
    ExprPtr spec;
  };

  FormattedString(const Node& node, std::vector<Field> fields) : Expr(node), fields_(std::move(fields)) {}

 private:
  Value compute(Frame& frame) const override {
    std::string text;
    std::vector<Value> pieces;
    for (const Field& field : fields_) {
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
  }

  static Value staged_field(const Value& value, char conversion, const Value& spec) {
    static const Value native = lasting_native("format"_name, [](const Args& args) {
      return make_str(format_field(args[0], static_cast<char>(args[1].as_int()), text_of(args[2])));
    });
    const Value values[] = {value, Value::integer(conversion), spec};
    return text_call(native, {values, std::size(values)});
  }

  static Value staged_join(const std::vector<Value>& pieces) {
    static const Value native = lasting_native("join"_name, [](const Args& args) {
      std::string text;
      for (const Value& piece : args) text += text_of(piece);
      return make_str(std::move(text));
    });
    return pieces.size() == 1 ? pieces[0] : text_call(native, {pieces.data(), pieces.size()});
  }

  std::vector<Field> fields_;
};

class Display final : public Expr {
 public:
  Display(const Node& node, Operands elements) : Expr(node), elements_(std::move(elements)) {}

 private:
  Value compute(Frame& frame) const override {
    if (elements_.has_stars && staging && node->kind != Syntax::Set) return staged_with_stars(frame);
    if (elements_.has_stars) {
      return elements_.spread(frame, *node, {}, [&](const Args& items) { return build({items.begin(), items.end()}); });
    }
    std::vector<Value> items;
    items.reserve(elements_.parts.size());
    for (const Operands::Part& part : elements_.parts) items.push_back(part.value->eval(frame));
    frame.at = node;
    return build(std::move(items));
  }

  // A starred part may have a run-time length.
  Value staged_with_stars(Frame& frame) const {
    Value all = make_list({});
    for (const Operands::Part& part : elements_.parts) {
      const Value value = part.value->eval(frame);
      frame.at = node;
      call_method(all, part.kind == Syntax::Starred ? "extend"_name : "append"_name, {value});
    }
    return node->kind == Syntax::List ? all : call(types.tuple, {all});
  }

  Value build(std::vector<Value> items) const {
    if (node->kind == Syntax::List) return make_list(std::move(items));
    Value tuple = make_tuple(std::move(items));
    return node->kind == Syntax::Tuple ? std::move(tuple) : call(builtin("set"_name), {tuple});
  }

  Operands elements_;
};

class DictDisplay final : public Expr {
 public:
  struct Entry {
    ExprPtr key;  // Null for `**value`.
    ExprPtr value;
  };

  DictDisplay(const Node& node, std::vector<Entry> entries) : Expr(node), entries_(std::move(entries)) {}

 private:
  Value compute(Frame& frame) const override {
    const Ref<Dict> dict = make<Dict>();
    for (const Entry& entry : entries_) {
      Value key = entry.key ? entry.key->eval(frame) : Value();
      Value value = entry.value->eval(frame);
      frame.at = node;
      if (!entry.key) {
        merge(*dict, value);
      } else if (staging) {
        set_item(dict, key, std::move(value));
      } else {
        dict->set(std::move(key), std::move(value));
      }
    }
    return dict;
  }

  static Value merge(Dict& into, const Value& from) {
    if (from.is(Kind::Choice)) return staging->split(from, [&](const Value& each) { return merge(into, each); });
    for (const Dict::Entry& entry : from.as<Dict>()->entries()) {
      if (entry.key.is_bound()) into.set(entry.key, entry.value);
    }
    return Value::none();
  }

  std::vector<Entry> entries_;
};

class SliceDisplay final : public Expr {
 public:
  SliceDisplay(const Node& node, ExprPtr start, ExprPtr stop, ExprPtr step)
      : Expr(node), start_(std::move(start)), stop_(std::move(stop)), step_(std::move(step)) {}

 private:
  Value compute(Frame& frame) const override {
    Value start = start_->eval(frame);
    Value stop = stop_->eval(frame);
    return make<Slice>(std::move(start), std::move(stop), step_->eval(frame));
  }

  ExprPtr start_;
  ExprPtr stop_;
  ExprPtr step_;
};

// The innermost statement of a comprehension.
class Accumulate final : public Stmt {
 public:
  Accumulate(const Node& comprehension, int slot, ExprPtr key, ExprPtr value)
      : Stmt(comprehension), slot_(slot), key_(std::move(key)), value_(std::move(value)) {}

  Flow run(Frame& frame) const override {
    const Value key = key_ ? key_->eval(frame) : Value();
    Value value = value_->eval(frame);
    if (node->kind == Syntax::ListComp && !staging) {
      static_cast<List*>(frame.slots[slot_].object())->writable_items().push_back(std::move(value));
      return Flow::Next;
    }
    const Value container = frame.slots[slot_];
    frame.at = value_->node;
    if (key_) {
      set_item(container, key, std::move(value));
    } else {
      call_method(container, node->kind == Syntax::ListComp ? "append"_name : "add"_name, {value});
    }
    return Flow::Next;
  }

 private:
  int slot_;
  ExprPtr key_;
  ExprPtr value_;
};

// Its slots are consecutive, and the first holds the result.
class Comprehension final : public Expr {
 public:
  Comprehension(const Node& node, StmtPtr loops, int first_slot, int end_slot)
      : Expr(node), loops_(std::move(loops)), first_slot_(first_slot), end_slot_(end_slot) {}

 private:
  Value compute(Frame& frame) const override {
    frame.store(first_slot_, empty());
    loops_->run(frame);
    Value result = frame.slots[first_slot_];
    for (int index = first_slot_; index < end_slot_; ++index) frame.clear(index);
    return result;
  }

  Value empty() const {
    if (node->kind == Syntax::ListComp) return make<List>();
    return node->kind == Syntax::DictComp ? Value(make<Dict>()) : call(builtin("set"_name));
  }

  StmtPtr loops_;
  int first_slot_;
  int end_slot_;
};

}  // namespace

ExprPtr Compiler::constant(const Node& node, Value value) { return std::make_unique<Constant>(node, std::move(value)); }

ExprPtr Compiler::literal(const Node& node) {
  switch (node.kind) {
    case Syntax::True:
    case Syntax::False: return constant(node, Value::boolean(node.kind == Syntax::True));
    case Syntax::Ellipsis: return constant(node, ellipsis());
    case Syntax::Integer: return integer_literal(node);
    case Syntax::Float: return constant(node, float_literal(node));
    case Syntax::Imaginary:
      return std::make_unique<BuiltinLiteral>(node, "complex"_name, Value::real(0), float_literal(node));
    case Syntax::String: return constant(node, intern(node.text()));
    case Syntax::Bytes: return constant(node, make<Bytes>(std::string(node.text())));
    default: return constant(node, Value::none());  // What is absent is None too.
  }
}

ExprPtr Compiler::unsupported(const Node& node, std::string_view feature) {
  return std::make_unique<Unsupported>(node, feature);
}

ExprPtr Compiler::formatted_string(const Node& node) {
  std::vector<FormattedString::Field> fields;
  for (const Node& field : node.children()) {
    const bool is_formatted = field.kind == Syntax::Formatted;
    fields.push_back(
        {&field, expression(is_formatted ? field[0] : field), is_formatted ? optional_expression(field[1]) : nullptr});
  }
  return std::make_unique<FormattedString>(node, std::move(fields));
}

ExprPtr Compiler::display(const Node& node) { return std::make_unique<Display>(node, operands(node)); }

ExprPtr Compiler::dict_display(const Node& node) {
  std::vector<DictDisplay::Entry> entries;
  for (const Node& entry : node.children()) {
    const bool is_pair = entry.kind == Syntax::Pair;
    entries.push_back({is_pair ? expression(entry[0]) : nullptr, expression(is_pair ? entry[1] : entry)});
  }
  return std::make_unique<DictDisplay>(node, std::move(entries));
}

ExprPtr Compiler::slice(const Node& node) {
  ExprPtr start = expression(node[0]);
  ExprPtr stop = expression(node[1]);
  return std::make_unique<SliceDisplay>(node, std::move(start), std::move(stop), expression(node[2]));
}

StmtPtr Compiler::accumulate(const Node& comprehension, int slot) {
  const Node& element = comprehension[0];
  const bool is_pair = comprehension.kind == Syntax::DictComp;
  ExprPtr key = is_pair ? expression(element[0]) : nullptr;
  return std::make_unique<Accumulate>(comprehension, slot, std::move(key), expression(is_pair ? element[1] : element));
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
  return std::make_unique<Comprehension>(node, sequence(node, std::move(statements)), result_slot, end_slot);
}

}  // namespace msc::py
