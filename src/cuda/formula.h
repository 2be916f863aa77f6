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
using Word = std::uint32_t;
inline constexpr std::size_t kScratchParticles = kWarpThreads;
/// Each input that is loaded serves two units.
inline constexpr std::uint32_t kSwarmUnits = 2;

struct WideProduct {
  Word high;
  Word low;
};

/// Four rows are neighbours, so that a thread moves them in one instruction.
SHOAL_FORMULA std::size_t scratch_row(std::size_t row) {
  return row / 4 * 4 * kWarpThreads + row % 4;
}
SHOAL_FORMULA std::size_t scratch_start(std::size_t thread, std::size_t units) {
  return thread / kWarpThreads * kWarpThreads * units * kSwarmRows + thread % kWarpThreads * 4;
}
template <class T>
SHOAL_FORMULA T* aligned(T* rows) {
  return static_cast<T*>(__builtin_assume_aligned(rows, 16));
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
  return {static_cast<Word>(std::uint64_t{a} * factor >> 32), a * factor};
}

#include "formula/activations.inc"
#include "formula/losses.inc"
#include "formula/swarm_fitness.inc"
#include "formula/swarm_move.inc"

}  // namespace shoal::cuda
