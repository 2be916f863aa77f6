// The formulas on vectors, and the elementary functions that they need.

#if defined(SHOAL_ENGINE_FORMULA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_FORMULA_INL_H
#undef SHOAL_ENGINE_FORMULA_INL_H
#else
#define SHOAL_ENGINE_FORMULA_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <numbers>

#include "engine/vec-inl.h"
#include "formula/criterion.h"
#include "shoal/options.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// exp(x) = power * (1 + excess), with power = 2^round(x / ln 2).
struct Exponential {
  Vec power;
  Vec excess;
};

/// Half the work of Highway's Exp, for a relative error under 1e-6 where |x| < 20. The argument
/// saturates where a float would overflow.
HWY_INLINE Exponential split_exponential(Vec x) {
  // Adding 1.5 * 2^23 rounds to a whole number and leaves it, with the bias, in the low bits.
  constexpr float kRounder = 0x1.8p23F + 127;
  const Vec bounded = min(87.0F, max(-87.0F, x));
  const Vec shifted = fma(bounded, std::numbers::log2e_v<float>, kRounder);
  const Vec r = fma(shifted - kRounder, -std::numbers::ln2_v<float>, bounded);
  // A minimax fit of expm1(r) for |r| <= ln(2) / 2.
  Vec series = fma(r, 0.00833807221F, 0.041872568F);
  series = fma(r, series, 0.16666831F);
  series = fma(r, series, 0.499994026F);
  const auto exponent = hn::ShiftLeft<23>(hn::BitCast(Bits{}, shifted.raw));
  return {hn::BitCast(Floats{}, exponent), r * fma(r, series, 1.0F)};
}

HWY_INLINE Vec exp(Vec x) {
  const Exponential parts = split_exponential(x);
  return fma(parts.power, parts.excess, parts.power);
}

HWY_INLINE Vec expm1(Vec x) {
  const Exponential parts = split_exponential(x);
  return fma(parts.power, parts.excess, parts.power - 1.0F);
}

/// A minimax rational fit, within 6e-7 and never beyond 1. Its two polynomials run side by side, so
/// it takes two thirds of the time of a form with `expm1`.
HWY_INLINE Vec tanh(Vec x) {
  const Vec bounded = min(7.6F, max(-7.6F, x));
  const Vec square = bounded * bounded;
  Vec above = fma(square, 1.18888375e-05F, 0.00299294316F);
  Vec below = fma(square, 2.60825768e-07F, 0.000244632776F);
  above = fma(square, above, 0.129645093F);
  below = fma(square, below, 0.0239864578F);
  above = fma(square, above, 1.0F);
  below = fma(square, below, 0.462977901F);
  return bounded * above / fma(square, below, 1.0F);
}

HWY_INLINE Vec log(Vec x) { return hn::Log(Floats{}, x.raw); }

#define SHOAL_FORMULA HWY_INLINE
#include "formula/activations.inc"
#include "formula/losses.inc"
#include "formula/update_rules.inc"
#undef SHOAL_FORMULA

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
