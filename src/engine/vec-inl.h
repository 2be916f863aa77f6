// A vector of floats as a number type, and the shuffles that move data across its lanes.

#if defined(SHOAL_ENGINE_VEC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_VEC_INL_H
#undef SHOAL_ENGINE_VEC_INL_H
#else
#define SHOAL_ENGINE_VEC_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#define SHOAL_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Bits = hn::RebindToUnsigned<Floats>;
using Mask = hn::Mask<Floats>;
inline constexpr std::size_t kLanes = HWY_LANES(float);
static_assert(kLanes >= 4, "Shoal needs SSE4 or NEON at least");

struct Vec {
  Vec() = default;
  // NOLINTBEGIN(misc-explicit-constructor): the formulas mix vectors with plain numbers.
  HWY_INLINE Vec(hn::Vec<Floats> lanes) : raw(lanes) {}
  HWY_INLINE Vec(float value) : raw(hn::Set(Floats{}, value)) {}
  // NOLINTEND(misc-explicit-constructor)

  hn::Vec<Floats> raw;
};

HWY_INLINE Vec operator+(Vec a, Vec b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Vec operator-(Vec a, Vec b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Vec operator*(Vec a, Vec b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Vec operator/(Vec a, Vec b) { return hn::Div(a.raw, b.raw); }
// The compiler folds this form of negation into a multiply-add; it cannot fold Highway's.
HWY_INLINE Vec operator-(Vec a) { return Vec(-0.0F) - a; }
HWY_INLINE Mask operator>(Vec a, Vec b) { return hn::Gt(a.raw, b.raw); }
HWY_INLINE Mask equal(Vec a, Vec b) { return hn::Eq(a.raw, b.raw); }
HWY_INLINE Vec fma(Vec a, Vec b, Vec c) { return hn::MulAdd(a.raw, b.raw, c.raw); }
HWY_INLINE Vec min(Vec a, Vec b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Vec max(Vec a, Vec b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Vec abs(Vec a) { return hn::Abs(a.raw); }
HWY_INLINE Vec sqrt(Vec a) { return hn::Sqrt(a.raw); }
HWY_INLINE Vec select(Mask mask, Vec yes, Vec no) { return hn::IfThenElse(mask, yes.raw, no.raw); }
HWY_INLINE Vec zero_unless(Mask mask, Vec a) { return hn::IfThenElseZero(mask, a.raw); }
HWY_INLINE float sum_of_lanes(Vec a) { return hn::GetLane(hn::SumOfLanes(Floats{}, a.raw)); }

HWY_INLINE Vec load(const float* from) { return hn::LoadU(Floats{}, from); }
HWY_INLINE void store(Vec a, float* to) { hn::StoreU(a.raw, Floats{}, to); }

HWY_INLINE void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // GCC deletes a loop that does nothing but prefetch.
}

struct Dealt {
  Vec even;
  Vec odd;
};

/// Deals the lanes of two vectors out in turn, in a tree whose rounds are 1, 2, 4 and so on. AVX2
/// is slow across halves, so it deals within them at first, and whole halves in the last round.
HWY_INLINE Dealt deal(Vec low, Vec high, [[maybe_unused]] std::size_t round) {
#if HWY_TARGET == HWY_AVX2
  if (round == 4) {
    return {hn::ConcatLowerLower(Floats{}, high.raw, low.raw),
            hn::ConcatUpperUpper(Floats{}, high.raw, low.raw)};
  }
  return {hn::Vec<Floats>{_mm256_shuffle_ps(low.raw.raw, high.raw.raw, 0x88)},
          hn::Vec<Floats>{_mm256_shuffle_ps(low.raw.raw, high.raw.raw, 0xDD)}};
#else
  return {hn::ConcatEven(Floats{}, high.raw, low.raw), hn::ConcatOdd(Floats{}, high.raw, low.raw)};
#endif
}

/// A tree of these turns kLanes vectors into one vector of their sums.
HWY_INLINE Vec add_pairs(Vec low, Vec high, std::size_t round) {
  const Dealt dealt = deal(low, high, round);
  return dealt.even + dealt.odd;
}

/// Each round moves one bit of the lane number to the top of the vector number.
HWY_INLINE void transpose(Vec (&square)[kLanes]) {
  SHOAL_UNROLL
  for (std::size_t round = 1; round < kLanes; round *= 2) {
    Vec next[kLanes];
    SHOAL_UNROLL
    for (std::size_t i = 0; i < kLanes / 2; ++i) {
      const Dealt dealt = deal(square[2 * i], square[2 * i + 1], round);
      next[i] = dealt.even;
      next[i + kLanes / 2] = dealt.odd;
    }
    SHOAL_UNROLL
    for (std::size_t i = 0; i < kLanes; ++i) square[i] = next[i];
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
