// The built-in functions on numbers, text and iterables.
#include <cmath>

#include "frontend/builtins/numbers.h"
#include "frontend/builtins/strings.h"
#include "frontend/objects/identity.h"
#include "frontend/text/quote.h"
#include "frontend/text/utf8.h"

namespace msc::builtins {
namespace {

constexpr std::int64_t kCodePoints = 0x110000;

Value sum(const Args& args) {
  const auto given = args.bind("sum", {"iterable", "start"}, 1);
  const auto total = make<Cell>(given[1].is_bound() ? given[1] : Value::integer(0));
  if (is_str(total->get())) raise("TypeError", "sum() can't sum strings [use ''.join(seq) instead]");
  for_each(given[0], [&](const Value& item) { total->set(binary(BinaryOp::Add, Value(total->get()), item)); });
  return total->get();
}

Value better_of(std::string_view name, CompareOp beats, const Value& best, const Value& item) {
  const Value pair[] = {best, item};
  if ((best.is(Kind::Unknown) || item.is(Kind::Unknown)) && class_of(best) == class_of(item))
    return staging->numeric(name, pair);
  return choose(truth(compare(beats, item, best)), [&](bool better) { return pair[better ? 1 : 0]; });
}

Value extreme(std::string_view name, CompareOp beats, const Args& args) {
  if (args.size() == 0) raise("TypeError", "{} expected at least 1 argument, got 0", name);
  if (args.size() == 2 && args.keywords.empty()) return better_of(name, beats, args[0], args[1]);
  const auto options = Args{args.end(), 0, args.keywords}.bind(name, {"key", "default"}, 0);
  if (args.size() > 1 && options[1].is_bound()) {
    raise("TypeError", "Cannot specify a default for {}() with multiple positional arguments", name);
  }
  if (staging && args.size() == 1 && args[0].is(Kind::Generator))
    return call_with_self(import_from("_loops", "extreme_of"), Value::boolean(beats == CompareOp::Gt), args);
  const Ref<Iterator> items = iterate(args.size() == 1 ? args[0] : make_tuple({args.begin(), args.end()}));
  const auto if_empty = [&] {
    if (!options[1].is_bound()) raise("ValueError", "{}() arg is an empty sequence", name);
    return options[1];
  };
  const auto starting_with = [&](const Value& first) {
    const auto best = make<Cell>(first);
    if (!is_given(options[0])) {
      for_each(items, [&](const Value& item) { best->set(better_of(name, beats, Value(best->get()), item)); });
      return best->get();
    }
    const auto best_key = make<Cell>(call(options[0], {first}));
    for_each(items, [&](const Value& item) {
      const Value key = call(options[0], {item});
      choose(truth(compare(beats, key, Value(best_key->get()))), [&](bool better) {
        if (better) {
          best->set(item);
          best_key->set(key);
        }
        return Value::none();
      });
    });
    return best->get();
  };
  if (const Value count = staging ? items->remaining() : Value(); count.is_symbolic()) {
    return choose(truth(count), [&](bool any) { return any ? starting_with(items->take()) : if_empty(); });
  }
  const Value first = items->next();
  return first.is_bound() ? starting_with(first) : if_empty();
}

// Whether some item's truth is `decisive`, which is `any`, or the opposite of `all`.
template <bool kDecisive>
Value quantify(const Args& args) {
  // An early exit under a run-time condition is the evaluator's business.
  if (staging) return call(import_from("_loops", kDecisive ? "any_of" : "all_of"), args);
  const Ref<Iterator> items = iterate(args[0]);
  for (Value item; (item = items->next()).is_bound(); poll_interrupt()) {
    if (is_true(item) == kDecisive) return Value::boolean(kDecisive);
  }
  return Value::boolean(!kDecisive);
}

Value sorted(const Args& args) {
  if (args.size() != 1) raise("TypeError", "sorted expected 1 argument, got {}", args.size());
  Value list = list_of(args[0]);
  call_with_self(class_of(list)->lookup("sort"_name), list, args.rest());
  return list;
}

Value absolute(const Args& args) {
  if (args[0].is_float()) return Value::real(std::abs(args[0].as_float()));
  if (args[0].is_int() && args[0].as_int() != INT64_MIN) return Value::integer(std::abs(args[0].as_int()));
  Value result = call_special(args[0], "__abs__"_name);
  if (!result.is_bound()) raise("TypeError", "bad operand type for abs(): '{}'", type_name(args[0]));
  return result;
}

Value round(const Args& args) {
  const auto given = args.bind("round", {"number", "ndigits"}, 1);
  Value result = is_given(given[1]) ? call_special(given[0], "__round__"_name, {given[1]})
                                    : call_special(given[0], "__round__"_name);
  if (!result.is_bound()) raise("TypeError", "type {} doesn't define __round__ method", type_name(given[0]));
  return result;
}

Value divmod(const Args& args) {
  for (std::size_t self : {0, 1}) {
    Value result = call_special(args[self], self == 0 ? "__divmod__"_name : "__rdivmod__"_name, {args[1 - self]});
    if (result.is_bound() && !result.identical(not_implemented())) return result;
  }
  raise("TypeError", "unsupported operand type(s) for divmod(): '{}' and '{}'", type_name(args[0]), type_name(args[1]));
}

// By the extended Euclidean algorithm.
BigInt modular_inverse(BigInt value, BigInt modulus) {
  BigInt factor(1);
  BigInt next_factor(0);
  while (modulus.sign() != 0) {
    const auto [quotient, rest] = value.divmod(modulus);
    value = std::exchange(modulus, rest);
    factor = std::exchange(next_factor, factor - quotient * next_factor);
  }
  if (value != BigInt(1)) raise("ValueError", "base is not invertible for the given modulus");
  return factor;
}

Value power(const Args& args) {
  const auto given = args.bind("pow", {"base", "exp", "mod"}, 2);
  if (!is_given(given[2])) return binary(BinaryOp::Pow, given[0], given[1]);
  if (!std::ranges::all_of(given, is_integer))
    raise("TypeError", "pow() 3rd argument not allowed unless all arguments are integers");
  if (std::ranges::any_of(given, &Value::is_symbolic)) return staging->numeric("modular_power", {given.data(), 3});
  const BigInt modulus = big_of(given[2]);
  if (modulus.sign() == 0) raise("ValueError", "pow() 3rd argument cannot be 0");
  const BigInt exponent = big_of(given[1]);
  const BigInt base = exponent.sign() < 0 ? modular_inverse(big_of(given[0]), modulus.abs()) : big_of(given[0]);
  BigInt result(1);
  for (char bit : exponent.digits(2)) {
    result = (bit == '1' ? result * result * base : result * result).divmod(modulus).second;
  }
  return make_int(result);
}

template <char kType>
Value in_base(const Args& args) {
  return make_str(format_int(args[0], {.alternate = true, .type = kType}));
}

Value character(const Args& args) {
  const std::int64_t code = to_int(args[0]);
  if (code < 0 || code >= kCodePoints) raise("ValueError", "chr() arg not in range(0x110000)");
  return make_character(static_cast<char32_t>(code));
}

Value ordinal(const Args& args) {
  if (!is_str(args[0]) && !args[0].is(Kind::Bytes)) {
    raise("TypeError", "ord() expected string of length 1, but {} found", type_name(args[0]));
  }
  if (const std::int64_t size = to_int(length(args[0])); size != 1) {
    raise("TypeError", "ord() expected a character, but string of length {} found", size);
  }
  if (args[0].is(Kind::Bytes)) return Value::integer(static_cast<unsigned char>(data_of(args[0])[0]));
  std::size_t position = 0;
  return Value::integer(text::next_code_point(text_of(args[0]), position));
}

void define_text(Module& module, std::string_view name, std::size_t most, std::string (*body)(const Args&)) {
  module.function(name, deferrable(name, [=](const Args& args) {
                    args.expect(name, 1, most);
                    return make_str(body(args));
                  }));
}

void refuse(Module& module, std::string_view name) {
  module.function(name,
                  [=](const Args&) -> Value { raise("NotImplementedError", "{}() is not supported by msc", name); });
}

}  // namespace

void install_functions() {
  Module& module = builtins_module();
  define(module, "len", 1, 1, [](const Args& args) { return length(args[0]); });
  define(module, "hash", 1, 1, [](const Args& args) { return hash_value(observed_hash(args[0])); });
  define(module, "any", 1, 1, quantify<true>);
  define(module, "all", 1, 1, quantify<false>);
  module.function("sum", sum);
  module.function("min", [](const Args& args) { return extreme("min", CompareOp::Lt, args); });
  module.function("max", [](const Args& args) { return extreme("max", CompareOp::Gt, args); });
  module.function("sorted", sorted);
  module.pass_choices({"len", "any", "all", "sum", "min", "max"});

  define(module, "abs", 1, 1, absolute);
  define(module, "divmod", 2, 2, divmod);
  module.function("round", round);
  module.function("pow", power);

  define(module, "bin", 1, 1, in_base<'b'>);
  define(module, "oct", 1, 1, in_base<'o'>);
  define(module, "hex", 1, 1, in_base<'x'>);
  define(module, "chr", 1, 1, character);
  define(module, "ord", 1, 1, ordinal);
  define_text(module, "repr", 1, [](const Args& args) { return repr(args[0]); });
  define_text(module, "ascii", 1, [](const Args& args) { return text::escape_non_ascii(repr(args[0])); });
  define_text(module, "format", 2,
              [](const Args& args) { return format(args[0], args.size() > 1 ? text_of(args[1]) : ""); });

  for (const char* name : {"eval", "exec", "compile", "breakpoint", "memoryview"}) refuse(module, name);
}

}  // namespace msc::builtins
