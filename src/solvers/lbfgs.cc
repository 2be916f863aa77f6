#include "solvers/lbfgs.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "solvers/line_search.h"

namespace shoal {
namespace {

Eigen::Map<Eigen::VectorXd> vector(std::vector<double>& values) {
  return {values.data(), std::ssize(values)};
}

}  // namespace

Lbfgs::Lbfgs(std::size_t memory, Objective& objective, std::vector<double> start)
    : FullBatch(std::move(start)),
      memory_(memory),
      objective_(objective),
      direction_(point_.size()),
      trial_(point_.size()),
      trial_gradient_(point_.size()) {}

/// The two-loop recursion. Without history, it is a step of at most unit length straight downhill.
void Lbfgs::choose_direction() {
  auto direction = vector(direction_);
  direction = -vector(gradient_);
  if (history_.empty()) {
    direction /= std::max(1.0, direction.norm());
    return;
  }
  for (Pair& pair : history_ | std::views::reverse) {
    pair.share = vector(pair.step).dot(direction) / pair.curvature;
    direction -= pair.share * vector(pair.change);
  }
  direction *= history_.back().curvature / vector(history_.back().change).squaredNorm();
  for (Pair& pair : history_)
    direction +=
        (pair.share - vector(pair.change).dot(direction) / pair.curvature) * vector(pair.step);
}

void Lbfgs::remember() {
  Pair pair;
  if (history_.size() == memory_) {
    pair = std::move(history_.front());
    history_.pop_front();
  }
  pair.step = trial_;
  pair.change = trial_gradient_;
  vector(pair.step) -= vector(point_);
  vector(pair.change) -= vector(gradient_);
  pair.curvature = vector(pair.step).dot(vector(pair.change));
  if (pair.curvature > 1e-10 * vector(pair.step).norm() * vector(pair.change).norm())
    history_.push_back(std::move(pair));
}

bool Lbfgs::advance() {
  choose_direction();
  const LinePoint origin{0, value_, vector(gradient_).dot(vector(direction_))};
  if (!(origin.slope < 0)) return false;
  double last_probe = 0;
  const auto probe = [&](double step) -> LinePoint {
    last_probe = step;
    vector(trial_) = vector(point_) + step * vector(direction_);
    const double value = objective_.evaluate(trial_, trial_gradient_);
    return {step, value, vector(trial_gradient_).dot(vector(direction_))};
  };
  const LinePoint found = search_line(probe, origin, 1);
  if (found.step == 0) return false;
  if (found.step != last_probe) probe(found.step);
  remember();
  point_.swap(trial_);
  gradient_.swap(trial_gradient_);
  value_ = found.value;
  return true;
}

double Lbfgs::run(const Epoch& epoch) {
  if (epoch.index == 0) value_ = objective_.evaluate(point_, gradient_);
  if (advance()) return value_;
  // The history may be to blame, so plain descent gets the last word.
  converged_ = std::exchange(history_, {}).empty() || !advance();
  return value_;
}

}  // namespace shoal
