#pragma once

#include <cstddef>
#include <functional>

#include "shoal/options.h"

namespace shoal {

/// The learning rate over a run, whose progress goes from 0 to 1.
struct RateSchedule {
  /// Where the cosine schedule is at its top.
  static constexpr double kPeak = 0.2;

  Schedule kind = Schedule::constant;
  double top = 0;

  [[nodiscard]] double at(double progress) const;
  [[nodiscard]] bool rising(double progress) const {
    return kind == Schedule::cosine && progress < kPeak;
  }
};

/// Where one epoch lies in its run.
struct Epoch {
  std::size_t index = 0;
  std::size_t count = 1;
  /// The part of the allowed time that is used up. The schedule follows it when it is ahead of the
  /// steps, and a mini-batch epoch ends when it reaches 1. It hears the part of the epoch that is
  /// done.
  std::function<double(double done)> time_used = [](double /*done*/) { return 0.0; };
};

/// A solver at work on the weights that it was given.
class Optimiser {
 public:
  Optimiser() = default;
  Optimiser(const Optimiser&) = delete;
  Optimiser& operator=(const Optimiser&) = delete;
  virtual ~Optimiser() = default;

  /// Runs one epoch or iteration, and returns the training loss with its penalty.
  virtual double run(const Epoch& epoch) = 0;

  /// Whether the last `run` found no step that lowers the loss.
  [[nodiscard]] virtual bool converged() const { return false; }
};

}  // namespace shoal
