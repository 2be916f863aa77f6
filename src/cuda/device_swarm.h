#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/team.h"
#include "cuda/device.h"

namespace shoal::cuda {

/// The leader after each of some iterations.
struct Burst {
  std::vector<double> fitness;
  std::vector<float> leaders;
};

/// A swarm that lives on a device, and the grids that its kernels run on.
class DeviceSwarm {
 public:
  /// Copies all that the views point to, then scatters and judges the particles. The network's
  /// blocks have kSwarmRows rows.
  DeviceSwarm(Device& device, const SwarmRules& rules, const SwarmNetwork& network,
              std::span<const float> start, Poll poll);

  std::vector<double> best_fitness(std::size_t count);
  Burst fly(std::uint32_t first_iteration, float time_used);

 private:
  void plan(const Device::Properties& about);
  /// Calls `place(pointer, count)` for each of the job's arrays.
  template <class Place>
  void for_each_array(const Place& place);
  void record(std::uint32_t steps);
  void run(Clock clock);
  template <class T>
  std::vector<T> fetch(const T* from, std::size_t count);

  Device& device_;
  Poll poll_;
  Job job_;
  Launch move_{};
  Launch score_{};
  std::uint32_t burst_steps_ = 1;
};

}  // namespace shoal::cuda
