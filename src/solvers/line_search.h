#pragma once

#include <functional>

namespace shoal {

/// A function's value and slope at some step along a line.
struct LinePoint {
  double step = 0;
  double value = 0;
  double slope = 0;
};

/// Looks for a step that meets the strong Wolfe conditions (Nocedal and Wright, algorithms 3.5 and
/// 3.6). `origin` must slope down. If rounding or a kink leaves no such step, it returns the lowest
/// point that it saw, which may be the origin.
LinePoint search_line(const std::function<LinePoint(double step)>& probe, LinePoint origin,
                      double first_step);

}  // namespace shoal
