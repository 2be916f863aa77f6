#pragma once

#include <cmath>

#include "formula/criterion.h"
#include "shoal/options.h"

namespace shoal::scalar {

using std::abs;
using std::exp;
using std::expm1;
using std::log;
using std::sqrt;
using std::tanh;

// std::fma is a slow library call on a baseline x86 build.
inline double fma(double a, double b, double c) { return a * b + c; }
inline double min(double a, double b) { return a < b ? a : b; }
inline double max(double a, double b) { return a > b ? a : b; }
inline double select(bool condition, double yes, double no) { return condition ? yes : no; }

#define SHOAL_FORMULA inline
#include "formula/activations.inc"
#include "formula/losses.inc"
#include "formula/update_rules.inc"
#undef SHOAL_FORMULA

}  // namespace shoal::scalar
