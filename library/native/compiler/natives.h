// What the files of this folder share.
#pragma once

#include "library/native/arrays/family.h"
#include "middle/specialize/transform/transforms.h"
#include "middle/specialize/transform/trees.h"

namespace msc::compiler {

using namespace specialize;  // NOLINT(google-build-using-namespace): this layer is that one's face in Python.
using arrays::array_argument;

// `_msc.Dialect`. It lives until exit, since the cache of specializations knows it by its address.
class DialectObject final : public Object, public tracing::Dialect {
 public:
  DialectObject();
  bool is_mutable() const override { return false; }

  static DialectObject* from(const Value& value);  // Null for None.

  const py::Args* entry_arguments = nullptr;  // While it is in force: those of the call that entered it.
};

void define_dialects(py::Module& module);
void define_saved_graphs(py::Module& module);
void define_host_call(py::Module& module);
void define_sparsity(py::Module& module);

// Defines a native that takes one positional argument for each parameter of `body`.
template <class... Values>
void define(py::Module& module, std::string_view name, Value (*body)(const Values&...)) {
  module.function(name, [=](const py::Args& args) {
    args.expect(name, sizeof...(Values), sizeof...(Values));
    return [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      return body(args[kIndex]...);
    }(std::index_sequence_for<Values...>());
  });
}

inline Value make_tensor(DataRef data) { return arrays::make_array(arrays::Family::Tensor, std::move(data)); }

}  // namespace msc::compiler
