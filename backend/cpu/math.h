// The functions of the C library. A scalar calls it, and so agrees with eager mode to the bit. A vector runs inline
// code for the functions that networks spend their time in, and otherwise calls glibc's libmvec.
#pragma once

#include "backend/cpu/code.h"

namespace msc::cpu {

// `libm` is the name for doubles. The operands are floats or doubles of one type.
Value math_function(Code& code, std::string_view libm, const Values& operands);

// Of a double that is not zero and at most pi / 4 in magnitude, each to within 1 ULP.
Values sine_and_cosine_of_small(Code& code, const Value& x);

// How many of them fill one of the host's vector registers.
int native_lanes(int element_bytes);

}  // namespace msc::cpu
