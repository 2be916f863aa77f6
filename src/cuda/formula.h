#pragma once

// The formulas for one particle in a thread. They compile for the host too.

#include <cmath>
#include <cstdint>

#include "cuda/job.h"

#ifdef __CUDACC__
#define SHOAL_FORMULA __host__ __device__ __forceinline__
#else
#define SHOAL_FORMULA inline
#endif

#ifdef __CUDA_ARCH__
#define SHOAL_UNROLL _Pragma("unroll")
#define SHOAL_EXP __expf
#else
#define SHOAL_UNROLL
#define SHOAL_EXP expf
#endif

namespace shoal::cuda {

using Number = float;
using Rows = ByRow<float>;
using Word = std::uint32_t;
inline constexpr std::size_t kScratchParticles = kWarpThreads;
/// Each input that is loaded serves two units.
inline constexpr std::uint32_t kSwarmUnits = 2;

struct WideProduct {
  Word high;
  Word low;
};

/// A thread moves this in one instruction.
struct alignas(16) FourRows {
  float a, b, c, d;
};

/// In the scratch, a warp's first four rows of a unit come before its last four.
SHOAL_FORMULA std::size_t scratch_start(std::size_t thread, std::size_t units) {
  return thread / kWarpThreads * kWarpThreads * units * kSwarmRows + thread % kWarpThreads * 4;
}
SHOAL_FORMULA Rows load_rows(const float* from, std::size_t gap) {
  const FourRows low = *reinterpret_cast<const FourRows*>(from);
  const FourRows high = reinterpret_cast<const FourRows*>(from)[gap];
  return {low.a, low.b, low.c, low.d, high.a, high.b, high.c, high.d};
}
SHOAL_FORMULA Rows load_column(const float* from) { return load_rows(from, 1); }
SHOAL_FORMULA Rows load_unit(const float* from) { return load_rows(from, kWarpThreads); }
SHOAL_FORMULA void store_unit(const Rows& rows, float* to) {
  *reinterpret_cast<FourRows*>(to) = {rows[0], rows[1], rows[2], rows[3]};
  reinterpret_cast<FourRows*>(to)[kWarpThreads] = {rows[4], rows[5], rows[6], rows[7]};
}

SHOAL_FORMULA float load(const float* from) { return *from; }
SHOAL_FORMULA void store(float value, float* to) { *to = value; }
SHOAL_FORMULA float fma(float a, float b, float c) { return fmaf(a, b, c); }
SHOAL_FORMULA float min(float a, float b) { return fminf(a, b); }
SHOAL_FORMULA float max(float a, float b) { return fmaxf(a, b); }
SHOAL_FORMULA float abs(float a) { return fabsf(a); }
SHOAL_FORMULA float log(float a) { return logf(a); }
/// It saturates where the CPU's does.
SHOAL_FORMULA float exp(float a) { return SHOAL_EXP(a > 87 ? 87 : a); }
SHOAL_FORMULA float expm1(float a) { return exp(a) - 1; }
SHOAL_FORMULA float tanh(float a) {
#ifdef __CUDA_ARCH__
  asm("tanh.approx.f32 %0, %0;" : "+f"(a));
  return a;
#else
  return tanhf(a);
#endif
}
SHOAL_FORMULA float select(bool condition, float yes, float no) { return condition ? yes : no; }

SHOAL_FORMULA Word word(std::uint32_t value) { return value; }
SHOAL_FORMULA bool is_zero(Word a) { return a == 0; }
SHOAL_FORMULA float fraction(Word a) { return static_cast<float>(a >> 8) * 0x1p-24F; }
SHOAL_FORMULA WideProduct multiply(Word a, std::uint32_t factor) {
  const std::uint64_t product = std::uint64_t{a} * factor;
  return {static_cast<Word>(product >> 32), static_cast<Word>(product)};
}

#include "formula/activations.inc"
#include "formula/losses.inc"
#include "formula/swarm_fitness.inc"
#include "formula/swarm_move.inc"

}  // namespace shoal::cuda
