#include "cuda/device_swarm.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "core/ranges.h"
#include "cuda/plan.h"
#include "shoal/error.h"

namespace shoal::cuda {
namespace {

// Some tens of milliseconds, after which the host may stop the run.
constexpr double kCyclesPerBurst = 6e7;
constexpr std::size_t kMostGraphSteps = 50;
constexpr std::size_t kMostNotedWeights = std::size_t{1} << 20;
constexpr std::size_t kMovingBlocksPerProcessor = 8;

}  // namespace

void DeviceSwarm::plan(const Device::Properties& about) {
  const auto [plan, cycles] = choose_plan(job_.rules.particles, job_.network, about);
  job_.plan = plan;
  const std::size_t items = std::size_t{plan.groups} * plan.slices;
  const Launch score{plan.scoring, narrow(std::min(items, about.multiprocessors)), plan.chip.bytes,
                     0};
  step_ = {score};
  if (!resident()) {
    const std::size_t depth =
        std::min(divide_up(kMovingBlocksPerProcessor * about.multiprocessors, plan.groups),
                 divide_up(job_.rules.pairs(), plan.seats.turns));
    step_ = {{Kernel::move, narrow(plan.groups * depth), 0, 0},
             score,
             {Kernel::settle, plan.groups, 0, 0},
             {Kernel::crown, 1, sizeof(Candidate), 0}};
  }

  // Bursts are evened out, so that the last one flies few iterations in vain.
  const std::size_t most = std::min({static_cast<std::size_t>(kCyclesPerBurst / cycles),
                                     resident() ? kMostBurstSteps : kMostGraphSteps,
                                     kMostNotedWeights / job_.rules.dimensions});
  const std::size_t iterations = job_.rules.iterations;
  burst_steps_ =
      narrow(divide_up(iterations, divide_up(iterations, std::max<std::size_t>(most, 1))));
}

template <class Place>
void DeviceSwarm::for_each_array(const Place& place) {
  const std::size_t particles = job_.rules.particles;
  const std::size_t dimensions = job_.rules.dimensions;
  const Plan& plan = job_.plan;
  SwarmNetwork& network = job_.network;
  place(job_.rules.low, dimensions);
  place(job_.rules.high, dimensions);
  place(network.layers, network.layer_count);
  place(network.tables, network.table_count);
  place(network.alphas, dimensions);
  place(network.blocks, network.block_count * network.block_floats());
  place(job_.particles.positions, dimensions * job_.particles.stride);
  place(job_.particles.velocities, dimensions * job_.particles.stride);
  place(job_.particles.bests, dimensions * job_.particles.stride);
  place(job_.clock, 1);
  place(job_.leader, dimensions);
  place(job_.best_fitness, particles);
  place(job_.improved, particles);
  place(job_.candidates, 2 * std::size_t{plan.groups});
  place(job_.champions, resident() ? 2 * dimensions * plan.groups : 0);
  place(job_.tallies, resident() ? 0 : plan.slices * particles);
  place(job_.scratch, plan.scoring == Kernel::score_off_chip
                          ? step_[1].blocks * plan.scratch_floats(network)
                          : 0);
  place(job_.burst_fitness, burst_steps_);
  place(job_.burst_leaders, burst_steps_ * dimensions);
}

DeviceSwarm::DeviceSwarm(Device& device, const SwarmRules& rules, const SwarmNetwork& network,
                         std::span<const float> start, Poll poll)
    : device_(device),
      poll_(std::move(poll)),
      job_{rules, network, {}, {.stride = round_up(rules.particles, kWarpThreads)}} {
  plan(device.properties());
  std::size_t bytes = 0;
  for_each_array([&]<class T>(T* /*array*/, std::size_t count) { bytes += count * sizeof(T); });
  for_each_array([&]<class T>(T*& array, std::size_t count) {
    if (count == 0) return;
    void* memory = device.allocate(count * sizeof(T));
    if (memory == nullptr) {
      throw DeviceError(
          fmt::format("the GPU has too little free memory: {} particles of {} weights and the rows "
                      "need {:.3g} GB",
                      rules.particles, rules.dimensions, static_cast<double>(bytes) / 1e9));
    }
    if (array != nullptr) device.copy(memory, array, count * sizeof(T));
    array = static_cast<T*>(memory);
  });
  device.copy(job_.leader, start.data(), start.size_bytes());
  record(1);
  run(0, 1, 0);
  if (!resident()) record(burst_steps_);
}

void DeviceSwarm::record(std::uint32_t steps) {
  std::vector<Launch> launches;
  for (std::uint32_t step = 0; step < steps; ++step) {
    for (const Launch& launch : step_) launches.emplace_back(launch).step = step;
  }
  device_.record(job_, launches);
}

void DeviceSwarm::run(std::uint32_t first_iteration, std::uint32_t steps, float time_used) {
  Clock clock{first_iteration, steps};
  for (std::uint32_t step = 0; step < steps; ++step)
    clock.inertia[step] = job_.rules.inertia(first_iteration + step, time_used);
  device_.copy(job_.clock, &clock, sizeof clock);
  device_.replay();
  do {
    if (poll_) poll_();
    std::this_thread::yield();
  } while (device_.busy());
}

template <class T>
std::vector<T> DeviceSwarm::fetch(const T* from, std::size_t count) {
  std::vector<T> values(count);
  device_.copy(values.data(), from, count * sizeof(T));
  return values;
}

std::vector<double> DeviceSwarm::best_fitness(std::size_t count) {
  return fetch(job_.best_fitness, count);
}

Burst DeviceSwarm::fly(std::uint32_t first_iteration, float time_used) {
  run(first_iteration, burst_steps_, time_used);
  return {fetch(job_.burst_fitness, burst_steps_),
          fetch(job_.burst_leaders, std::size_t{burst_steps_} * job_.rules.dimensions)};
}

}  // namespace shoal::cuda
