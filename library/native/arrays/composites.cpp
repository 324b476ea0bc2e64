#include "library/native/arrays/composites.h"

#include <unordered_map>

#include "frontend/builtins/strings.h"
#include "frontend/text/utf8.h"
#include "library/native/arrays/natives.h"

namespace msc::arrays {
namespace {

using py::operator""_name;

// Such an array, its class or its dtype.
bool is_composite(const Value& value) {
  const py::Class* cls = value.is(py::Kind::Instance) ? py::class_of(value) : value.as<py::Class>();
  return cls && cls->native_base == py::types.object && cls->lookup_cell("_is_composite"_name);
}

bool holds_composite(const Value& value) {
  if (const auto* list = value.as<py::List>()) return std::ranges::any_of(list->peek(), is_composite);
  const auto* tuple = value.as<py::Tuple>();
  return tuple && std::ranges::any_of(tuple->peek(), is_composite);
}

Value call_stand_in(py::Name name, const py::Args& args) {
  const py::Ref<py::Module> module = py::import_module("numpy._stand_ins");
  const Value stand_in = module->get(name);
  return py::call_with_self(module->get("call"_name), stand_in.is_bound() ? stand_in : Value::none(), args);
}

template <bool (*kNeedsStandIn)(const Value&)>
void add_stand_in(py::Native& native) {
  native.function = [name = native.name, own = std::move(native.function)](const py::Args& args) {
    return std::ranges::any_of(args, kNeedsStandIn) ? call_stand_in(name, args) : own(args);
  };
}

// Its instances are plain objects, though it derives from Array.
Value register_composite(const py::Args& args) {
  args.expect("register_composite", 1, 1);
  class_argument(args[0])->native_base = py::types.object;
  return args[0];
}

template <class Unit>
ir::Tensor units_of(std::span<const std::string_view> strings, std::int64_t width) {
  constexpr bool kIsText = sizeof(Unit) > 1;
  if (width <= 0) {
    std::size_t longest = 1;
    for (const std::string_view each : strings)
      if (each.size() > longest) longest = std::max(longest, kIsText ? text::count_code_points(each) : each.size());
    width = static_cast<std::int64_t>(longest);
  }
  const std::int64_t shape[] = {std::ssize(strings), width};
  ir::Tensor units = ir::Tensor::zeros(kIsText ? DType::U32 : DType::U8, shape);
  Unit* row = units.mutable_data<Unit>();
  for (const std::string_view each : strings) {
    std::size_t at = 0;
    for (std::int64_t i = 0; i < width && at < each.size(); ++i) {
      const auto byte = static_cast<unsigned char>(each[at]);
      row[i] = kIsText && byte >= 0x80 ? static_cast<Unit>(text::next_code_point(each, at)) : (++at, byte);
    }
    row += width;
  }
  return units;
}

Value from_strings(const py::Args& args) {
  args.expect("from_strings", 4, 4);
  const DType unit = dtype_from(args[2]);
  const std::vector<Value> items = py::collect(args[1]);
  std::vector<std::string_view> strings;
  strings.reserve(items.size());
  for (const Value& each : items)
    strings.emplace_back(unit == DType::U32 ? py::text_of(each) : builtins::data_of(each));
  return string_rows(class_argument(args[0]), strings, unit, py::to_int(args[3]));
}

Value string_of(std::span<const std::uint8_t> bytes) { return builtins::make_bytes({bytes.begin(), bytes.end()}); }

Value string_of(std::span<const std::uint32_t> code_points) {
  std::string text;
  for (const std::uint32_t code : code_points) {
    if (code < 0x80) {
      text += static_cast<char>(code);
    } else if (code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
      py::raise("ValueError", "an array of strings holds {:#x}, which is not a character", code);
    } else {
      text::append_code_point(text, code);
    }
  }
  return builtins::make_text(text);
}

template <class Unit>
Value strings_of(const ir::Tensor& units) {
  const auto width = static_cast<std::size_t>(units.shape().back());
  std::vector<Value> strings(ir::count_of(units.shape().first(units.rank() - 1)));
  for (std::size_t i = 0; i < strings.size(); ++i) {
    std::span row(units.data<Unit>() + i * width, width);
    while (!row.empty() && row.back() == 0) row = row.first(row.size() - 1);
    strings[i] = string_of(row);
  }
  return py::make_list(std::move(strings));
}

// Few strings are distinct, as a rule, so only those are sorted.
template <class Unit>
Value ranks_of(const ir::Tensor& units) {
  const auto width = static_cast<std::size_t>(units.shape().back());
  ir::Tensor ranks = ir::Tensor::uninitialized(DType::I64, units.shape().first(units.rank() - 1));
  const std::span out(ranks.mutable_data<std::int64_t>(), static_cast<std::size_t>(ranks.count()));
  std::unordered_map<std::string_view, std::int64_t> numbers;
  std::vector<std::pair<std::span<const Unit>, std::int64_t>> distinct;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const std::string_view bytes(units.data<char>() + i * width * sizeof(Unit), width * sizeof(Unit));
    const auto [found, is_new] = numbers.try_emplace(bytes, std::ssize(distinct));
    if (is_new) distinct.emplace_back(std::span(units.data<Unit>() + i * width, width), found->second);
    out[i] = found->second;
  }
  std::ranges::sort(
      distinct, [](const auto& a, const auto& b) { return std::ranges::lexicographical_compare(a.first, b.first); });
  std::vector<std::int64_t> rank_of(distinct.size());
  for (std::int64_t rank = 0; rank < std::ssize(distinct); ++rank) rank_of[distinct[rank].second] = rank;
  for (std::int64_t& each : out) each = rank_of[each];
  return make_array(Family::NumPy, tracing::data_of(std::move(ranks)));
}

template <Value (*kOfCodePoints)(const ir::Tensor&), Value (*kOfBytes)(const ir::Tensor&)>
Value on_strings(Array& array, const py::Args& /*args*/) {
  const DataRef data = array.read();
  if (!data->is_known()) py::escape("it needs the text of strings that are chosen at run time");
  if (data->rank() == 0 || (data->dtype() != DType::U32 && data->dtype() != DType::U8))
    py::raise("TypeError", "strings are rows of uint32 or uint8");
  try {
    return (data->dtype() == DType::U32 ? kOfCodePoints : kOfBytes)(data->peek());
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

}  // namespace

Value as_numbers(const Value& value, DType dtype) {
  if (value.is_none()) return ir::is_float(dtype) ? Value::real(std::numeric_limits<double>::quiet_NaN()) : Value();
  if (is_composite(value)) {
    const Value arguments[] = {class_of(Family::NumPy), value, Value::integer(static_cast<int>(dtype))};
    return call_stand_in("array"_name, {arguments, std::size(arguments)});
  }
  if (!value.is(py::Kind::Str) && !value.is(py::Kind::Bytes)) return {};
  const py::Name parser = ir::is_complex(dtype) ? "complex"_name : ir::is_float(dtype) ? "float"_name : "int"_name;
  return py::call(py::builtins_module().get(parser),
                  {value.is(py::Kind::Str) ? value : py::call_method(value, "decode"_name)});
}

Value string_rows(py::Class* cls, std::span<const std::string_view> strings, DType unit, std::int64_t width) {
  try {
    return py::make<Array>(cls, tracing::data_of(unit == DType::U32 ? units_of<std::uint32_t>(strings, width)
                                                                    : units_of<std::uint8_t>(strings, width)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
}

void define_composites(py::Module& module) {
  for (const auto& [name, cell] : module.all()) {
    if (auto* native = cell->peek().as<py::Native>())
      name == "concat"_name ? add_stand_in<holds_composite>(*native) : add_stand_in<is_composite>(*native);
  }
  module.function("register_composite", register_composite);
  module.function("folding", [](const py::Args& args) {
    args.expect("folding", 1, builtins::kMany);
    const tracing::FoldEverything folding;
    return py::call(args[0], args.rest());
  });
  module.function("from_strings", from_strings);
  define_on_array(module, "to_strings", on_strings<strings_of<std::uint32_t>, strings_of<std::uint8_t>>);
  define_on_array(module, "string_ranks", on_strings<ranks_of<std::uint32_t>, ranks_of<std::uint8_t>>);
  define_on_array(module, "has_known_elements",
                  [](Array& array, const py::Args&) { return Value::boolean(array.read()->is_known()); });
}

}  // namespace msc::arrays
