#pragma once

#include <span>
#include <vector>

#include "engine/engine.h"

namespace shoal {

/// A function of a flat vector, which is all that a full-batch solver sees.
class Objective {
 public:
  Objective() = default;
  Objective(const Objective&) = delete;
  Objective& operator=(const Objective&) = delete;
  virtual ~Objective() = default;

  /// Returns the value at `point`, and writes the gradient unless that is empty.
  virtual double evaluate(std::span<const double> point, std::span<double> gradient) = 0;
};

/// The mean loss of a network over some rows, with its L2 penalty. Each evaluation leaves its point
/// in the packed `weights`, which `pass` reads.
class NetworkObjective : public Objective {
 public:
  NetworkObjective(engine::Engine& engine, const engine::Pass& pass, std::span<float> weights,
                   engine::Selection rows, double alpha);

  [[nodiscard]] std::vector<double> point() const;
  double evaluate(std::span<const double> point, std::span<double> gradient) override;

 private:
  engine::Engine& engine_;
  engine::Pass pass_;
  std::span<float> weights_;
  engine::Selection rows_;
  double alpha_;
  Buffer<double> total_;
};

}  // namespace shoal
