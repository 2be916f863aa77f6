#pragma once

#include <cstdint>

#include "engine/layout.h"
#include "shoal/options.h"

namespace shoal::engine {

/// What the fused update rules remember between steps, for the learned part of the packed weights.
struct MomentState {
  Solver solver = Solver::adam;
  std::uint64_t steps = 0;
  Packed first{};
  Packed second{};
};

}  // namespace shoal::engine
