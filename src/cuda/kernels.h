#pragma once

// The kernels' bodies, for the device and for the tests' emulator.

#include "cuda/resident.h"
#include "cuda/streamed.h"

namespace shoal::cuda {

/// The resident kernel calls this for each step and once more, and all blocks meet between calls.
template <Kernel kKernel, class Block>
SHOAL_FORMULA void run_block(const Job& job, std::uint32_t step, Block block) {
  if constexpr (kKernel == Kernel::resident) {
    Resident(job, block).run(step);
  } else if constexpr (kKernel == Kernel::move) {
    move(job, step, block);
  } else if constexpr (kKernel == Kernel::settle) {
    settle(job, step, block);
  } else if constexpr (kKernel == Kernel::crown) {
    crown(job, step, block);
  } else {
    score<kKernel == Kernel::score_on_chip>(job, block);
  }
}

}  // namespace shoal::cuda
