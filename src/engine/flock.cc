#include "engine/flock.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/processor.h"

namespace shoal::engine {

Flock::Flock(const SwarmRules& rules, std::span<const float> start)
    : rules_(rules), group_size_(rules.dimensions * kLine), leader_(start.begin(), start.end()) {
  check_fits_in_memory(
      3.0 * sizeof(float) * rules.particles * (rules.dimensions + 2),
      fmt::format("{} particles of {} weights", rules.particles, rules.dimensions));
  memory_.resize(3 * groups() * group_size_);
  best_fitness_.resize(groups() * kLine, std::numeric_limits<double>::infinity());
}

Particles Flock::particles(std::size_t group) {
  float* start = &memory_[3 * group * group_size_];
  return {start, start + group_size_, start + 2 * group_size_, kLine};
}

void Flock::move(std::size_t group, std::uint32_t iteration, float time_used) {
  kernels_.move(rules_, {iteration, rules_.inertia(iteration, time_used), leader_.data()},
                static_cast<std::uint32_t>(group * kLine), particles(group));
}

void Flock::remember(std::size_t group, const ByParticle<double>& fitness) {
  ByParticle<float> marks;
  double* best = &best_fitness_[group * kLine];
  for (std::size_t lane = 0; lane < kLine; ++lane) {
    marks[lane] = fitness[lane] < best[lane] ? 1 : 0;
    best[lane] = std::min(best[lane], fitness[lane]);
  }
  kernels_.keep(particles(group), rules_.dimensions, marks);
}

double Flock::elect() {
  const auto fitness = std::span(best_fitness_).first(rules_.particles);
  const auto winner = static_cast<std::size_t>(std::ranges::min_element(fitness) - fitness.begin());
  const float* best = particles(winner / kLine).bests + winner % kLine;
  for (std::size_t i = 0; i < leader_.size(); ++i) leader_[i] = best[i * kLine];
  return fitness[winner];
}

}  // namespace shoal::engine
