#include "train/member_solver.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/engine.h"
#include "solvers/backprop_objective.h"
#include "solvers/cpu_swarm.h"
#include "solvers/gpu_swarm.h"
#include "solvers/lbfgs.h"
#include "solvers/levenberg_marquardt.h"
#include "solvers/mini_batch.h"
#include "solvers/precise_objective.h"
#include "solvers/weightwise.h"
#include "train/swarm_space.h"

namespace shoal {
namespace {

using engine::Purpose;

MiniBatch::Settings mini_batch_settings(const Assignment& job) {
  const Recipe& recipe = job.recipe;
  const Options& options = recipe.options;
  return {.solver = recipe.solver,
          .rate = recipe.rate,
          .layer_rates = recipe.layer_rates,
          .batch_rows = std::min(recipe.batch_rows, job.rows.count),
          .alpha = job.alpha,
          .category_alpha = recipe.category_alpha,
          .momentum = options.momentum,
          .nesterov = options.nesterovs_momentum,
          .beta_1 = options.beta_1,
          .beta_2 = recipe.beta_2,
          .epsilon = options.epsilon,
          .shuffle = options.shuffle,
          .seed = static_cast<std::uint64_t>(options.random_state),
          .member = job.index,
          .earlier_epochs = job.member.loss_curve.size(),
          .mean_over_rows = job.boosted};
}

/// The process network's separate rates, as multiples of the usual one, for each flat weight.
std::vector<double> rate_factors(const Assignment& job) {
  const Options& options = job.recipe.options;
  if (!job.recipe.curves || (!options.process_rate && !options.threshold_rate)) return {};
  const double usual = job.recipe.rate.top;
  const double process = options.process_rate.value_or(usual) / usual;
  std::vector<double> factors;
  for (const engine::Layer& layer : job.member.layout.layers()) {
    factors.resize(factors.size() + layer.inputs * layer.outputs, factors.empty() ? process : 1);
    factors.resize(factors.size() + layer.outputs, options.threshold_rate.value_or(usual) / usual);
  }
  factors.resize(job.member.layout.flat_size(), process);
  return factors;
}

class MiniBatchSolver : public MemberSolver {
 public:
  explicit MiniBatchSolver(const Assignment& job)
      : engine_(job.member.layout, std::min(job.recipe.batch_rows, job.rows.count),
                job.pass.dropout.rate > 0 ? Purpose::training_with_dropout : Purpose::training,
                job.team, job.poll),
        solver_(mini_batch_settings(job), engine_, job.pass, job.member.weights, job.member.moments,
                job.order, job.rows.count) {}

  double run(const Epoch& epoch) override { return solver_.run(epoch); }
  [[nodiscard]] std::size_t threads() const override { return engine_.threads(); }

 private:
  engine::Engine engine_;
  MiniBatch solver_;
};

class FullBatchSolver : public MemberSolver {
 public:
  explicit FullBatchSolver(const Assignment& job)
      : weights_(job.member.weights),
        flat_(job.member.layout, job.alpha),
        threads_(job.team.size()) {
    const Recipe& recipe = job.recipe;
    if (recipe.solver == Solver::pso) {
      solver_ = swarm(job);
      return;
    }
    std::vector<double> start = flat_.read(weights_);
    if (recipe.solver == Solver::lm) {
      solver_ = std::make_unique<LevenbergMarquardt>(precise(job), std::move(start));
      return;
    }
    Objective& objective =
        recipe.options.gradient == Gradient::numeric ? precise(job) : backprop(job);
    if (recipe.solver == Solver::lbfgs) {
      const auto memory = static_cast<std::size_t>(recipe.options.lbfgs_memory);
      solver_ = std::make_unique<Lbfgs>(memory, objective, std::move(start));
    } else {
      solver_ = std::make_unique<Weightwise>(recipe.solver, recipe.rate, recipe.options, objective,
                                             std::move(start), rate_factors(job));
    }
  }

  double run(const Epoch& epoch) override {
    const double loss = solver_->run(epoch);
    flat_.write(solver_->point(), weights_);
    return loss;
  }
  [[nodiscard]] bool converged() const override { return solver_->converged(); }
  [[nodiscard]] std::size_t threads() const override { return threads_; }

 private:
  std::unique_ptr<FullBatch> swarm(const Assignment& job) {
    const Options& options = job.recipe.options;
    const bool trained = !job.member.loss_curve.empty() ||
                         (job.index > 0 && options.round_init == RoundInit::previous);
    Swarm::Setup setup{swarm_space(job.pass, job.rows, options.position_limit, trained), options,
                       job.recipe.particles(job.member.layout), job.recipe.epochs, job.index};
    if (options.device == DeviceKind::cuda) {
      threads_ = 1;
      device_ = cuda::open_device();
      return std::make_unique<GpuSwarm>(std::move(setup), job.pass, job.rows, job.alpha, *device_,
                                        job.poll);
    }
    auto swarm = std::make_unique<CpuSwarm>(std::move(setup), job.pass, job.rows, job.alpha,
                                            job.team, job.poll);
    threads_ = swarm->threads();
    return swarm;
  }

  LeastSquares& precise(const Assignment& job) {
    return precise_.emplace(job.pass, job.rows, flat_, job.team, job.poll);
  }

  Objective& backprop(const Assignment& job) {
    engine::Engine& engine =
        engine_.emplace(job.member.layout, job.rows.count, Purpose::training, job.team, job.poll);
    threads_ = engine.threads();
    return backprop_.emplace(engine, job.pass, job.rows, flat_);
  }

  std::span<float> weights_;
  FlatWeights flat_;
  std::size_t threads_;
  std::optional<engine::Engine> engine_;
  std::optional<BackpropObjective> backprop_;
  std::optional<PreciseObjective> precise_;
  std::unique_ptr<cuda::Device> device_;
  std::unique_ptr<FullBatch> solver_;
};

}  // namespace

std::unique_ptr<MemberSolver> MemberSolver::make(const Assignment& assignment) {
  if (assignment.recipe.full_batch) return std::make_unique<FullBatchSolver>(assignment);
  return std::make_unique<MiniBatchSolver>(assignment);
}

}  // namespace shoal
