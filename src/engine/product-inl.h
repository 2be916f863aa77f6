// The register-tiled matrix product behind the forward, delta and wide gradient passes.

#if defined(SHOAL_ENGINE_PRODUCT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_PRODUCT_INL_H
#undef SHOAL_ENGINE_PRODUCT_INL_H
#else
#define SHOAL_ENGINE_PRODUCT_INL_H
#endif

#include "core/ranges.h"
#include "engine/vec-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// 6 x 4 sums, 4 operands and a broadcast fill 32 registers; 6 x 2, 2 and one fill 16.
inline constexpr std::size_t kBlockRows = 6;
inline constexpr std::size_t kBlockVectors = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 2 : 4;

/// A matrix with any strides. In `scalars` of a product, a line is a row of the result; in
/// `vectors`, it is a vector of the result's columns.
struct Operand {
  const float* data;
  std::size_t line_stride;
  std::size_t depth_stride;

  [[nodiscard]] HWY_INLINE Operand from_line(std::size_t line) const {
    return {data + line * line_stride, line_stride, depth_stride};
  }
};

/// A block of a product that stays in registers from its first term to its epilogue.
template <std::size_t kRows, std::size_t kVectors>
struct Block {
  Vec sums[kRows][kVectors];

  /// Starts each row at `starts[row]`, or at zero without them.
  HWY_INLINE explicit Block(const float* starts = nullptr) {
    SHOAL_UNROLL
    for (std::size_t row = 0; row < kRows; ++row) {
      SHOAL_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v) sums[row][v] = starts ? starts[row] : 0.0F;
    }
  }

  HWY_INLINE void add_product(Operand scalars, Operand vectors, std::size_t depth) {
    HWY_ASSUME(depth > 0);
    for (std::size_t k = 0; k < depth; ++k) {
      Vec right[kVectors];
      SHOAL_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v) {
        right[v] = load(vectors.data + v * vectors.line_stride);
      }
      SHOAL_UNROLL
      for (std::size_t row = 0; row < kRows; ++row) {
        const Vec left = scalars.data[row * scalars.line_stride];
        SHOAL_UNROLL
        for (std::size_t v = 0; v < kVectors; ++v) sums[row][v] = fma(left, right[v], sums[row][v]);
      }
      scalars.data += scalars.depth_stride;
      vectors.data += vectors.depth_stride;
    }
  }

  /// Stores `finish(sum, place)` at each place of a block that starts at `to`.
  template <class Epilogue>
  HWY_INLINE void write(float* to, std::size_t stride, const Epilogue& finish) const {
    SHOAL_UNROLL
    for (std::size_t row = 0; row < kRows; ++row, to += stride) {
      SHOAL_UNROLL
      for (std::size_t v = 0; v < kVectors; ++v) {
        store(finish(sums[row][v], to + v * kLanes), to + v * kLanes);
      }
    }
  }
};

template <std::size_t kVectors, class Job>
HWY_NOINLINE void for_each_block_in_panel(Job job, Range rows, std::size_t vector,
                                          std::size_t width) {
  if constexpr (kVectors > 1) {
    if (width < kVectors) return for_each_block_in_panel<kVectors - 1>(job, rows, vector, width);
  }
  // Two rows hide too little latency, so a remainder of two is taken as 4 + 4 instead of 6 + 2.
  std::size_t row = rows.begin;
  for (; row + kBlockRows <= rows.end && row + 8 != rows.end; row += kBlockRows) {
    job.template run<kBlockRows, kVectors>(row, vector);
  }
  for (; row + 4 <= rows.end; row += 4) job.template run<4, kVectors>(row, vector);
  for (; row + 2 <= rows.end; row += 2) job.template run<2, kVectors>(row, vector);
  if (row < rows.end) job.template run<1, kVectors>(row, vector);
}

/// Covers `rows` x `vectors` with calls of `job.run<kRows, kVectors>(row, vector)`, one panel of
/// vectors after another. Panels are evened out, so 13 vectors are 4 + 3 + 3 + 3.
template <class Job>
HWY_INLINE void for_each_block(const Job& job, Range rows, Range vectors) {
  for (std::size_t vector = vectors.begin; vector < vectors.end;) {
    const std::size_t left = vectors.end - vector;
    const bool even_out = kBlockVectors == 4 && (left == 5 || left == 6 || left == 9);
    const std::size_t width = even_out ? 3 : std::min(left, kBlockVectors);
    for_each_block_in_panel<kBlockVectors>(job, rows, vector, width);
    vector += width;
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
