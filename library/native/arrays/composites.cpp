#include "library/native/arrays/composites.h"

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

// The code points of strs, or the bytes of bytes, with a row for each.
template <class Unit>
ir::Tensor units_of(const std::vector<Value>& strings, std::int64_t width) {
  constexpr bool kIsText = sizeof(Unit) > 1;
  const auto bytes_of = [](const Value& each) -> std::string_view {
    return kIsText ? py::text_of(each) : builtins::data_of(each);
  };
  if (width == 0) {
    std::size_t longest = 1;
    for (const Value& each : strings)
      longest = std::max(longest, kIsText ? text::count_code_points(bytes_of(each)) : bytes_of(each).size());
    width = static_cast<std::int64_t>(longest);
  }
  const std::int64_t shape[] = {std::ssize(strings), width};
  ir::Tensor units = ir::Tensor::zeros(kIsText ? DType::U32 : DType::U8, shape);
  Unit* row = units.mutable_data<Unit>();
  for (const Value& each : strings) {
    const std::string_view bytes = bytes_of(each);
    std::size_t at = 0;
    for (std::int64_t i = 0; i < width && at < bytes.size(); ++i)
      row[i] = static_cast<Unit>(kIsText ? text::next_code_point(bytes, at) : static_cast<unsigned char>(bytes[at++]));
    row += width;
  }
  return units;
}

Value from_strings(const py::Args& args) {
  args.expect("from_strings", 4, 4);
  const std::vector<Value> strings = py::collect(args[1]);
  const std::int64_t width = std::max<std::int64_t>(py::to_int(args[3]), 0);
  try {
    ir::Tensor units = dtype_from(args[2]) == DType::U32 ? units_of<std::uint32_t>(strings, width)
                                                         : units_of<std::uint8_t>(strings, width);
    return py::make<Array>(class_argument(args[0]), tracing::data_of(std::move(units)));
  } catch (const ir::OpError& error) {
    tracing::raise(error);
  }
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

Value to_strings(Array& array, const py::Args& /*args*/) {
  const DataRef data = array.read();
  if (!data->is_known()) py::escape("it needs the text of strings that are chosen at run time");
  if (data->rank() > 0 && data->dtype() == DType::U32) return strings_of<std::uint32_t>(data->peek());
  if (data->rank() > 0 && data->dtype() == DType::U8) return strings_of<std::uint8_t>(data->peek());
  py::raise("TypeError", "to_strings() needs rows of uint32 or uint8");
}

}  // namespace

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
  define_on_array(module, "to_strings", to_strings);
  define_on_array(module, "has_known_elements",
                  [](Array& array, const py::Args&) { return Value::boolean(array.read()->is_known()); });
}

}  // namespace msc::arrays
