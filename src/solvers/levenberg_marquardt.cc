#include "solvers/levenberg_marquardt.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <utility>

namespace shoal {

LevenbergMarquardt::LevenbergMarquardt(LeastSquares& objective, std::vector<double> start)
    : FullBatch(std::move(start)),
      objective_(objective),
      normal_(point_.size() * point_.size()),
      trial_(point_.size()) {}

double LevenbergMarquardt::run(const Epoch& epoch) {
  using Vector = Eigen::Map<Eigen::VectorXd>;
  const Eigen::Index size = std::ssize(point_);
  const Eigen::Map<Eigen::MatrixXd> normal(normal_.data(), size, size);
  const Vector gradient(gradient_.data(), size);
  objective_.linearise(point_, gradient_, normal_);
  const double scale = normal.diagonal().maxCoeff();
  if (epoch.index == 0) {
    value_ = objective_.evaluate(point_, {});
    damping_ = 1e-2 * scale;
  }
  // Any less is lost in the matrix's rounding.
  damping_ = std::max(damping_, 1e-15 * scale);

  Eigen::MatrixXd damped;
  for (int failures = 1; damping_ < 1e15 * scale; damping_ = std::ldexp(damping_, failures++)) {
    damped = normal;
    damped.diagonal().array() += damping_;
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factor(damped);
    if (factor.info() != Eigen::Success) continue;
    const Eigen::VectorXd step = -factor.solve(gradient);
    Vector(trial_.data(), size) = Vector(point_.data(), size) + step;
    const double value = objective_.evaluate(trial_, {});
    if (!(value < value_)) continue;

    const double gain = (value_ - value) / (step.dot(damping_ * step - gradient) / 2);
    damping_ *= std::clamp(1 - std::pow(2 * gain - 1, 3), 1.0 / 3, 2.0);
    point_.swap(trial_);
    return value_ = value;
  }
  converged_ = true;
  return value_;
}

}  // namespace shoal
