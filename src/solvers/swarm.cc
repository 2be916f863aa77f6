#include "solvers/swarm.h"

#include <algorithm>
#include <utility>

#include "core/random.h"

namespace shoal {
namespace {

SwarmRules rules_for(const Swarm::Setup& setup, const SearchSpace& space) {
  const Options& options = setup.options;
  return {
      .particles = static_cast<std::uint32_t>(setup.particles),
      .dimensions = static_cast<std::uint32_t>(space.low.size()),
      .iterations = static_cast<std::uint32_t>(std::min<std::size_t>(setup.iterations, 1U << 31)),
      .low = space.low.data(),
      .high = space.high.data(),
      .first_inertia = static_cast<float>(options.inertia.first),
      .last_inertia = static_cast<float>(options.inertia.last),
      .cognitive = static_cast<float>(options.cognitive),
      .social = static_cast<float>(options.social),
      .velocity_fraction = static_cast<float>(options.velocity_fraction),
      .rebound = options.boundary == Boundary::bounce ? -0.5F : 1,
      .seed = static_cast<std::uint64_t>(options.random_state),
      .stream = stream_number(RandomUse::swarm, setup.member)};
}

}  // namespace

Swarm::Swarm(Setup setup)
    : FullBatch({setup.space.start.begin(), setup.space.start.end()}),
      space_(std::move(setup.space)),
      rules_(rules_for(setup, space_)) {}

double Swarm::run(const Epoch& epoch) {
  if (epoch.index == 0) iterate(0, 0);
  const auto iteration = static_cast<std::uint32_t>(epoch.index % rules_.iterations + 1);
  const Leader leader = iterate(iteration, static_cast<float>(epoch.time_used(0)));
  std::ranges::copy(leader.position, point_.begin());
  return leader.fitness;
}

}  // namespace shoal
