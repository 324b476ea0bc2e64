// What users import: `mindspore`, `numpy` and `safetensors`, over the array library and its native modules.
#pragma once

#include "middle/specialize/trace/environment.h"

namespace msc::library {

// Makes those modules importable, and gives what the specializer needs of them. Each is evaluated at its first import.
tracing::ArrayLibrary install();

}  // namespace msc::library
