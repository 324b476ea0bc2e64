// What users import: `mindspore`, `numpy` and `safetensors`, over the array library and its native modules.
#pragma once

namespace msc::library {

// Makes those modules importable. Each is evaluated at its first import.
void install();

}  // namespace msc::library
