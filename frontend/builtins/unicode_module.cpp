// `unicodedata`: the properties of characters that tokenizers use, from utf8proc.
#include <utf8proc.h>

#include <memory>

#include "frontend/builtins/natives.h"

namespace msc::builtins {
namespace {

utf8proc_int32_t character_of(const Value& value) {
  return static_cast<utf8proc_int32_t>(to_int(call(builtins_module().get("ord"_name), {value})));
}

Value normalize(const Args& args) {
  const std::string& form = text_of(args[0]);
  if (form != "NFC" && form != "NFD" && form != "NFKC" && form != "NFKD")
    raise("ValueError", "the normalization form must be NFC, NFD, NFKC or NFKD");
  const int options = UTF8PROC_STABLE | (form.back() == 'C' ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
                      (form[2] == 'K' ? UTF8PROC_COMPAT : 0);
  const std::string& text = text_of(args[1]);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                             &bytes, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) raise("ValueError", "cannot normalize the text: {}", utf8proc_errmsg(size));
  return make_str(std::string(bytes, bytes + size));
}

}  // namespace

void fill_unicodedata(Module& module) {
  define(module, "normalize", 2, 2, normalize);
  define(module, "category", 1, 1,
         [](const Args& args) -> Value { return make_str(utf8proc_category_string(character_of(args[0]))); });
  define(module, "combining", 1, 1, [](const Args& args) {
    return Value::integer(utf8proc_get_property(character_of(args[0]))->combining_class);
  });
}

}  // namespace msc::builtins
