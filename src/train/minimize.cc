#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/option_table.h"
#include "core/random.h"
#include "shoal/error.h"
#include "shoal/swarm.h"
#include "solvers/cpu_swarm.h"
#include "train/supervisor.h"

namespace shoal {
namespace {

void check_space(const SearchSpace& space) {
  const std::size_t size = space.low.size();
  if (size == 0 || size > engine::Layout::kMaxWeights || space.high.size() != size ||
      (!space.start.empty() && space.start.size() != size)) {
    throw OptionError(
        fmt::format("there are {} lower bounds, {} upper bounds and {} starting values, but each "
                    "dimension needs one of each",
                    size, space.high.size(), space.start.size()));
  }
  for (std::size_t i = 0; i < size; ++i) {
    const float start = space.start.empty() ? space.low[i] : space.start[i];
    const bool rising =
        -1e30F <= space.low[i] && space.low[i] <= space.high[i] && space.high[i] <= 1e30F;
    if (!rising) {
      throw OptionError(fmt::format(
          "the bounds at index {} are [{}, {}], but must rise and lie within 1e30 of zero", i,
          space.low[i], space.high[i]));
    }
    if (std::clamp(start, space.low[i], space.high[i]) != start)
      throw OptionError(fmt::format("the start at index {} is {}, outside its bounds", i, start));
  }
}

}  // namespace

Minimum minimize(const BatchFitness& fitness, SearchSpace space, const Options& options) {
  check_bounds(options);
  check_space(space);
  RandomStream random(static_cast<std::uint64_t>(options.random_state), RandomUse::initial_weights);
  for (std::size_t i = space.start.size(); i < space.low.size(); ++i)
    space.start.push_back(std::midpoint(space.low[i], space.high[i]) +
                          random.symmetric((space.high[i] - space.low[i]) / 2));

  const FitControl control;
  Supervisor supervisor(control);
  supervisor.begin_rounds(1);
  const auto time_used = supervisor.timer(0, options.max_time);
  Epoch epoch{.count = static_cast<std::size_t>(options.max_iter.value_or(1000)),
              .time_used = [&](double /*done*/) { return time_used(); }};
  const auto particles = static_cast<std::size_t>(options.n_particles.value_or(128));
  FunctionSwarm swarm({std::move(space), options, particles, epoch.count}, fitness);

  Minimum found;
  for (; epoch.index < epoch.count && found.stop_reason == StopReason::max_iter; ++epoch.index) {
    found.fitness = found.curve.emplace_back(swarm.run(epoch));
    if (time_used() >= 1) found.stop_reason = StopReason::max_time;
    if (options.target_loss && found.fitness <= options.target_loss)
      found.stop_reason = StopReason::target_loss;
  }
  if (std::isinf(found.fitness) && found.fitness > 0)
    throw DataError("the fitness was NaN or infinite at every position that the swarm tried");
  for (const double value : swarm.point()) found.position.push_back(static_cast<float>(value));
  return found;
}

}  // namespace shoal
