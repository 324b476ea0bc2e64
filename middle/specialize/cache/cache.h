// Calls of compiled functions: finds a specialization whose guard holds, or makes one, or else runs the host's way.
#pragma once

#include "middle/specialize/cache/inputs.h"

namespace msc::specialize {

// Only in host code. `variant` keeps apart the specializations of a native that serves many functions.
Value call_compiled(const Value& function, const py::Args& args, bool graph, const Signature* signature,
                    const void* variant = nullptr);

// From the form that `_msc.Compiled` takes.
Signature read_signature(const Value& signature);

}  // namespace msc::specialize
