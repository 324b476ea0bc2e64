// Kummer's and Gauss's hypergeometric functions, for every number type of jet.h.
#pragma once

namespace msc::special {

template <class T>
T hyp1f1(const T& a, const T& b, const T& x);

template <class T>
T hyp2f1(const T& a, const T& b, const T& c, const T& z);

}  // namespace msc::special
