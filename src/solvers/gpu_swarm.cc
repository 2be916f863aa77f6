#include "solvers/gpu_swarm.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/flock.h"
#include "engine/swarm_task.h"
#include "shoal/error.h"

namespace shoal {

GpuSwarm::GpuSwarm(Setup setup, const engine::Pass& pass, engine::Selection rows, double alpha,
                   cuda::Device& device, const Poll& poll)
    : Swarm(std::move(setup)),
      swarm_(device, rules_, engine::SwarmTask(pass, rows, alpha).network(), space_.start, poll) {
  compare_with_cpu(pass, rows, alpha, poll);
}

void GpuSwarm::compare_with_cpu(const engine::Pass& pass, engine::Selection rows, double alpha,
                                const Poll& poll) {
  SwarmRules few = rules_;
  few.particles = std::min<std::uint32_t>(rules_.particles, engine::kLine);
  engine::Flock flock(few, space_.start);
  flock.move(0, 0, 0);
  const engine::SwarmTask task(pass, rows, alpha);
  const engine::ByParticle<double> expected = task.judge(flock.positions(0), poll);

  double slack = 1e-5;
  // Rounding may tip a row or two into another class.
  for (std::size_t i = 0; pass.criterion == Criterion::error_rate && i < rows.count; ++i) {
    const double weight = pass.samples.weights ? pass.samples.weights[rows[i]] : 1;
    slack = std::max(slack, 2 * weight / task.network().total_weight);
  }
  // The devices cut their sums differently, so near overflow one may be finite and the other not.
  const auto capped = [](double fitness) { return fitness < 1e25 ? fitness : 1e25; };
  for (std::size_t i = 0; const double actual : swarm_.best_fitness(few.particles)) {
    const double wanted = expected[i++];
    if (std::abs(capped(actual) - capped(wanted)) <= slack + 1e-3 * capped(wanted)) continue;
    throw DeviceError(
        fmt::format("the GPU gives particle {} the fitness {:.6g}, but the CPU {:.6g}; "
                    "use device cpu, and please report this",
                    i, actual, wanted));
  }
}

Swarm::Leader GpuSwarm::iterate(std::uint32_t iteration, float time_used) {
  if (iteration == 0) return {};  // The device scattered the particles when it got them.
  if (handed_out_ == burst_.fitness.size()) {
    burst_ = swarm_.fly(iteration, time_used);
    handed_out_ = 0;
  }
  const std::size_t step = handed_out_++;
  return {burst_.fitness[step],
          std::span(burst_.leaders).subspan(step * rules_.dimensions, rules_.dimensions)};
}

}  // namespace shoal
