// The gradient of a narrow layer over one tile: a dot product along the rows for each weight.

#if defined(SHOAL_ENGINE_NARROW_GRADIENT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_NARROW_GRADIENT_INL_H
#undef SHOAL_ENGINE_NARROW_GRADIENT_INL_H
#else
#define SHOAL_ENGINE_NARROW_GRADIENT_INL_H
#endif

#include "engine/product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// gradient[a][b] = sum over rows of few[a][row] * many[b][row], both sides unit-major.
struct DotProducts {
  const float* few;
  const float* many;
  std::size_t few_count;
  std::size_t many_count;
  std::size_t stride;
  std::size_t rows;
  float* gradient;
  std::size_t gradient_stride;
  bool add;
};

/// Lane sums for kFew x 4 weights, folded to one vector for each of the few.
template <std::size_t kFew>
HWY_INLINE void dot_four(const DotProducts& job, const float* few, std::size_t first,
                         Vec (&folded)[kFew]) {
  const float* many[4];
  SHOAL_UNROLL
  for (std::size_t b = 0; b < 4; ++b) {
    many[b] = job.many + std::min(first + b, job.many_count - 1) * job.stride;
  }
  Block<kFew, 4> block;
  HWY_ASSUME(job.rows > 0);
  for (std::size_t row = 0; row < job.rows; row += kLanes) {
    Vec left[kFew];
    SHOAL_UNROLL
    for (std::size_t a = 0; a < kFew; ++a) left[a] = load(few + a * job.stride + row);
    SHOAL_UNROLL
    for (std::size_t b = 0; b < 4; ++b) {
      const Vec right = load(many[b] + row);
      SHOAL_UNROLL
      for (std::size_t a = 0; a < kFew; ++a)
        block.sums[a][b] = fma(left[a], right, block.sums[a][b]);
    }
  }
  SHOAL_UNROLL
  for (std::size_t a = 0; a < kFew; ++a) {
    const auto& sums = block.sums[a];
    folded[a] = add_pairs(add_pairs(sums[0], sums[1], 1), add_pairs(sums[2], sums[3], 1), 2);
  }
}

template <std::size_t kFew>
HWY_NOINLINE void dot_strip(DotProducts job, std::size_t first_few, std::size_t count) {
  if constexpr (kFew > 1) {
    if (count < kFew) return dot_strip<kFew - 1>(job, first_few, count);
  }
  constexpr std::size_t kGroups = kLanes / 4;
  for (std::size_t first = 0; first < job.many_count; first += kLanes) {
    Vec groups[kGroups][kFew];
    for (std::size_t group = 0; group < kGroups; ++group) {
      if (first + 4 * group < job.many_count) {
        dot_four(job, job.few + first_few * job.stride, first + 4 * group, groups[group]);
      } else {
        SHOAL_UNROLL
        for (std::size_t a = 0; a < kFew; ++a) groups[group][a] = 0.0F;
      }
    }
    const Mask real = hn::FirstN(Floats{}, std::min(kLanes, job.many_count - first));
    SHOAL_UNROLL
    for (std::size_t a = 0; a < kFew; ++a) {
      Vec sums = groups[0][a];
      if constexpr (kGroups >= 2) sums = add_pairs(sums, groups[1 % kGroups][a], 4);
      if constexpr (kGroups == 4) {
        sums = add_pairs(sums, add_pairs(groups[2 % kGroups][a], groups[3 % kGroups][a], 4), 8);
      }
      float* place = job.gradient + (first_few + a) * job.gradient_stride + first;
      sums = zero_unless(real, sums);
      store(job.add ? sums + load(place) : sums, place);
    }
  }
}

inline void dot_products(const DotProducts& job) {
  constexpr std::size_t kMostFew = kBlockVectors == 4 ? 5 : 3;
  for (std::size_t first = 0; first < job.few_count; first += kMostFew) {
    dot_strip<kMostFew>(job, first, job.few_count - first);
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
