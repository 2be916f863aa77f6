#pragma once

#include "cuda/device.h"

namespace shoal::cuda {

struct CostedPlan {
  Plan plan{};
  /// A rough count of the device's clock cycles in one iteration.
  double cycles = 0;
};

/// The cheapest way to cut a swarm's work that fits the device.
CostedPlan choose_plan(std::size_t particles, const SwarmNetwork& network,
                       const Device::Properties& device);

}  // namespace shoal::cuda
