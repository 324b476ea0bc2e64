#include "library/native/arrays/arrays.h"

#include "library/native/arrays/natives.h"

namespace msc::arrays {

void define_natives(py::Module& module) {
  py::Class& array = *tracing::array_class();
  module.set("Array", &array);
  define_families(module);
  define_construction(module);
  define_conversion(module, array);
  define_elementwise(module, array);
  define_movement(module, array);
  define_reductions(module);
  define_indexing(module, array);
  define_views(module);
  define_text(module);
}

}  // namespace msc::arrays
