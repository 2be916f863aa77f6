#pragma once

// The kernels' bodies, for the device and for the tests' emulator.

#include "cuda/resident.h"
#include "cuda/streamed.h"

namespace shoal::cuda {

/// Returns whether all blocks are to meet and then run the next step.
template <Kernel kKernel, class Block>
SHOAL_FORMULA bool run_block(const Job& job, std::uint32_t step, Block block) {
  if constexpr (kKernel == Kernel::resident) {
    return Resident(job, block).run(step);
  } else if constexpr (kKernel == Kernel::move) {
    move(job, step, block);
  } else if constexpr (kKernel == Kernel::settle) {
    settle(job, step, block);
  } else if constexpr (kKernel == Kernel::crown) {
    crown(job, step, block);
  } else {
    score<kKernel == Kernel::score_on_chip>(job, block);
  }
  return false;
}

}  // namespace shoal::cuda
