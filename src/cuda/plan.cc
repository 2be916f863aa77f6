#include "cuda/plan.h"

#include <algorithm>
#include <limits>

#include "core/ranges.h"

namespace shoal::cuda {
namespace {

constexpr std::size_t kSmallestGroup = 8;  // one sector of main memory
constexpr std::size_t kMostTileRounds = 16;

// Rough costs in cycles.
constexpr double kCyclesPerWeight = 0.15;  // for one thread's block of rows, on a busy processor
constexpr double kCyclesPerBlock = 2;
constexpr std::size_t kBusyThreads = 256;  // fewer take as long
constexpr double kOffChipSlowdown = 2.5;
constexpr double kCyclesPerCopy = 1500;
constexpr double kCyclesPerJoin = 60;
constexpr double kCyclesPerMeeting = 5000;
constexpr double kCyclesOfLaunches = 25'000;

class Planner {
 public:
  Planner(std::size_t particles, const SwarmNetwork& network, const Device::Properties& device)
      : particles_(particles), network_(network), device_(device) {}

  CostedPlan cheapest() {
    const std::size_t even =
        round_up(divide_up(particles_, device_.multiprocessors), kSmallestGroup);
    if (device_.cooperative && even <= kBlockThreads) consider(Kernel::resident, even);
    for (std::size_t size = kBlockThreads; size >= kSmallestGroup; size /= 2) {
      consider(Kernel::score_on_chip, size);
      if (size <= kWarpThreads) consider(Kernel::score_off_chip, size);
    }
    return best_;
  }

 private:
  /// With as many parts as fit, then as large a tile, and each number of slices.
  void consider(Kernel scoring, std::size_t group_size) {
    const std::uint32_t blocks = network_.block_count;
    Plan plan{scoring, Seating::of(narrow(group_size)), narrow(divide_up(particles_, group_size)),
              1};
    const bool tiled = scoring == Kernel::score_on_chip;
    for (plan.parts = std::min(plan.seats.turns, blocks); plan.parts > 0; --plan.parts) {
      plan.tile_blocks = tiled ? plan.parts : blocks;
      if (lay_out(plan)) break;
    }
    if (plan.parts == 0) return;
    for (Plan larger = plan; tiled && larger.tile_blocks < kMostTileRounds * plan.parts;) {
      larger.tile_blocks += plan.parts;
      if (lay_out(larger)) plan = larger;
    }
    const std::size_t most_slices =
        scoring == Kernel::resident ? 1 : std::min<std::size_t>(device_.multiprocessors, blocks);
    for (; plan.slices <= most_slices; ++plan.slices) {
      if (cycles(plan) < best_.cycles) best_ = {plan, cycles(plan)};
    }
  }

  /// Returns whether the plan's arrays fit in shared memory.
  bool lay_out(Plan& plan) const {
    Chip& chip = plan.chip = {};
    const auto add = [&]<class T>(Place<T>& place, std::size_t count) {
      place.offset = narrow(chip.bytes);
      chip.bytes += round_up(count * sizeof(T), 16);
    };
    const std::size_t dimensions = network_.weight_count;
    add(chip.winner, 1);
    add(chip.tallies, std::size_t{plan.seats.size} * plan.parts);
    if (plan.scoring != Kernel::score_off_chip) {
      add(chip.layers, network_.layer_count);
      add(chip.scratch, plan.scratch_floats(network_));
      add(chip.positions, dimensions * plan.seats.size);
      add(chip.rows, plan.tile_blocks * network_.block_floats());
    }
    if (plan.scoring == Kernel::resident) {
      for (Place<float>* place : {&chip.velocities, &chip.bests})
        add(*place, dimensions * plan.seats.size);
      for (Place<float>* place : {&chip.low, &chip.high, &chip.alphas, &chip.leader})
        add(*place, dimensions);
      add(chip.clock, 1);
      add(chip.leaders, 2);
      add(chip.best_fitness, plan.seats.size);
      add(chip.improved, plan.seats.size);
    }
    return chip.bytes <= device_.shared_bytes;
  }

  [[nodiscard]] double cycles(const Plan& plan) const {
    const auto ceiling = [](std::size_t a, std::size_t b) {
      return static_cast<double>(divide_up(a, b));
    };
    const std::size_t blocks = divide_up(network_.block_count, plan.slices);
    const std::size_t threads =
        std::max<std::size_t>(kBusyThreads, std::size_t{plan.seats.size} * plan.parts);
    const double scoring = ceiling(blocks, plan.parts) * static_cast<double>(threads) *
                           (kCyclesPerBlock + kCyclesPerWeight * network_.weight_count);
    if (plan.scoring == Kernel::resident) return scoring + kCyclesPerMeeting;
    const double slice = (plan.scoring == Kernel::score_off_chip ? kOffChipSlowdown : 1) * scoring +
                         kCyclesPerCopy * (2 + ceiling(blocks, plan.tile_blocks));
    const double waves = ceiling(std::size_t{plan.groups} * plan.slices, device_.multiprocessors);
    return waves * slice + kCyclesPerJoin * plan.slices + kCyclesOfLaunches;
  }

  std::size_t particles_;
  const SwarmNetwork& network_;
  const Device::Properties& device_;
  CostedPlan best_{.cycles = std::numeric_limits<double>::infinity()};
};

}  // namespace

CostedPlan choose_plan(std::size_t particles, const SwarmNetwork& network,
                       const Device::Properties& device) {
  return Planner(particles, network, device).cheapest();
}

}  // namespace shoal::cuda
