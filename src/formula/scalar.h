#pragma once

namespace shoal::scalar {

// std::fma is a slow library call on a baseline x86 build.
inline double fma(double a, double b, double c) { return a * b + c; }

#define SHOAL_FORMULA inline
#include "formula/update_rules.inc"
#undef SHOAL_FORMULA

}  // namespace shoal::scalar
