#include "solvers/weightwise.h"

#include <algorithm>
#include <utility>

#include "formula/scalar.h"

namespace shoal {

Weightwise::Weightwise(Solver solver, RateSchedule rate, const Options& options,
                       Objective& objective, std::vector<double> start,
                       std::vector<double> rate_factors)
    : FullBatch(std::move(start)),
      solver_(solver),
      rate_(rate),
      options_(options),
      objective_(objective),
      rate_factors_(std::move(rate_factors)),
      last_gradient_(point_.size()),
      steps_(point_.size(), solver == Solver::rprop ? rate.top : 0) {}

void Weightwise::step(Range weights, double rate) {
  if (solver_ == Solver::gd) {
    for (std::size_t i = weights.begin; i < weights.end; ++i)
      point_[i] = scalar::steepest_descent(point_[i], gradient_[i],
                                           rate_factors_.empty() ? rate : rate * rate_factors_[i]);
  } else if (solver_ == Solver::quickprop) {
    const double growth = options_.quickprop_growth;
    for (std::size_t i = weights.begin; i < weights.end; ++i)
      point_[i] =
          scalar::quickprop(point_[i], gradient_[i], last_gradient_[i], steps_[i], rate, growth);
  } else {
    const scalar::StepSizes<double> sizes{options_.rprop_increase, options_.rprop_decrease,
                                          options_.rprop_min_step, options_.rprop_max_step};
    const bool undo = rose_ && options_.rprop_variant == RpropVariant::plus;
    for (std::size_t i = weights.begin; i < weights.end; ++i)
      point_[i] = scalar::rprop(point_[i], gradient_[i], last_gradient_[i], steps_[i], sizes, undo);
  }
}

/// QuickProp's parabolas ignore how the weights interact, so its steps can grow without bound. Once
/// they have thrown the loss far above its best, it starts afresh from there.
void Weightwise::guard_quickprop() {
  constexpr double kRunaway = 3;
  if (value_ < best_value_) {
    best_value_ = value_;
    best_point_ = point_;
  }
  if (value_ <= kRunaway * best_value_) return;
  const bool first_step = fresh_steps_ == 1;
  if (first_step) rate_.top /= 2;
  fresh_steps_ = 0;
  point_ = best_point_;
  std::ranges::fill(steps_, 0.0);
  value_ = objective_.evaluate(point_, gradient_);
}

double Weightwise::run(const Epoch& epoch) {
  if (epoch.index == 0) {
    best_value_ = value_ = objective_.evaluate(point_, gradient_);
    if (solver_ == Solver::quickprop) best_point_ = point_;
  }
  const double progress =
      (static_cast<double>(epoch.index) + 0.5) / static_cast<double>(epoch.count);
  step({0, point_.size()}, rate_.at(std::max(progress, epoch.time_used(0))));
  ++fresh_steps_;
  const bool last = epoch.index + 1 == epoch.count;
  const double before =
      std::exchange(value_, objective_.evaluate(point_, last ? std::span<double>{} : gradient_));
  rose_ = value_ > before;
  if (solver_ == Solver::quickprop) guard_quickprop();
  return value_;
}

}  // namespace shoal
