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
  /// Copies all that the views point to, then scatters and judges the particles.
  DeviceSwarm(Device& device, const SwarmRules& rules, const SwarmNetwork& network,
              std::span<const float> start, Poll poll);

  std::vector<double> best_fitness(std::size_t count);
  Burst fly(std::uint32_t first_iteration, float time_used);

 private:
  [[nodiscard]] bool resident() const { return job_.plan.scoring == Kernel::resident; }
  void plan(const Device::Properties& about);
  /// Calls `place(pointer, count)` for each of the job's arrays.
  template <class Place>
  void for_each_array(const Place& place);
  void record(std::uint32_t steps);
  void run(std::uint32_t first_iteration, std::uint32_t steps, float time_used);
  template <class T>
  std::vector<T> fetch(const T* from, std::size_t count);

  Device& device_;
  Poll poll_;
  Job job_;
  /// One iteration's launches, or the resident kernel's one for a whole burst.
  std::vector<Launch> step_;
  std::uint32_t burst_steps_ = 1;
};

}  // namespace shoal::cuda
