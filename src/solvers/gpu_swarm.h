#pragma once

#include <cstddef>

#include "core/team.h"
#include "cuda/device_swarm.h"
#include "engine/kernels.h"
#include "solvers/swarm.h"

namespace shoal {

/// A swarm of networks on a GPU. The device flies a burst of iterations ahead, and this hands out
/// their leaders one by one.
class GpuSwarm : public Swarm {
 public:
  /// Throws DeviceError if the swarm does not fit, or if the first fitness values are not the
  /// CPU's.
  GpuSwarm(Setup setup, const engine::Pass& pass, engine::Selection rows, double alpha,
           cuda::Device& device, const Poll& poll);

 protected:
  Leader iterate(std::uint32_t iteration, float time_used) override;

 private:
  void compare_with_cpu(const engine::Pass& pass, engine::Selection rows, double alpha,
                        const Poll& poll);

  cuda::DeviceSwarm swarm_;
  cuda::Burst burst_;
  std::size_t handed_out_ = 0;
};

}  // namespace shoal
