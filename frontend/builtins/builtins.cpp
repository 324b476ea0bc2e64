#include "frontend/builtins/builtins.h"

#include "frontend/builtins/csv_module.h"
#include "frontend/builtins/natives.h"
#include "frontend/embed/embedded.h"
#include "frontend/objects/cycles.h"
#include "frontend/objects/hints.h"

extern "C" const char msc_python_stdlib[], msc_python_site[];

namespace msc::builtins {
namespace {

void define_in_python(std::string_view name, std::string_view module) {
  builtins_module().postponed[intern(name)] = [=] { builtins_module().set(name, import_from(module, name)); };
}

}  // namespace

void install() {
  embed::mount(msc_python_stdlib);
  embed::mount(msc_python_site);
  install_reflection();
  install_integers();
  install_floats();
  install_strings();
  install_string_methods();
  install_string_formatting();
  install_bytes();
  install_sequences();
  install_ranges();
  install_dicts();
  install_sets();
  install_iterators();
  install_functions();
  install_streams();

  for (Class* cls : {types.boolean, types.integer, types.real, types.str, types.bytes, types.tuple, types.list,
                     types.dict, types.set, types.slice, types.range, types.object}) {
    builtins_module().set(cls->name->text(), cls);
  }
  define_in_python("complex", "_complex");
  define_in_python("bytearray", "_bytearray");
  define_in_python("open", "io");
  define_in_python("input", "_console");
  define_in_python("exit", "_console");
  define_in_python("quit", "_console");

  reserve_module("pytest");
  add_upstream_names("_python_names");
  register_module("sys", fill_sys);
  register_module("math", fill_math);
  register_module("time", fill_time);
  register_module("_posix", fill_posix);
  register_module("_posix", fill_processes);
  register_module("_operator", fill_operator);
  register_module("_csv", fill_csv);
  register_module("_json", fill_json);
  register_module("_host", fill_host);
  register_module("_regex", fill_regex);
  register_module("_zip", fill_zip);
  register_module("_zlib", fill_zlib);
  register_module("unicodedata", fill_unicodedata);
}

void finalize() {
  if (const Value* handlers = loaded_modules().find("atexit"_name))
    call_method(Value(*handlers), "_run_exitfuncs"_name);
  finalize_all();
  flush_streams();
}

}  // namespace msc::builtins
