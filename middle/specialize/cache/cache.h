// Calls of compiled functions. Each function has a cache of specializations, and a call goes:
//
//   find an entry whose guard holds          guard.h
//   or else specialize, and compile          attempts.h, inputs.h
//   run its program, and write the results   effects.h, donation.h
//   or, if that fails, try a slower way      recovery.cpp
#pragma once

#include "middle/specialize/cache/inputs.h"

namespace msc::specialize {

struct CallOptions {
  const tracing::Dialect* dialect = nullptr;
  Signature signature;
};

// Only in host code. The options are part of the cache's key.
Value call_compiled(const Value& function, const py::Args& args, const CallOptions& options);

}  // namespace msc::specialize
