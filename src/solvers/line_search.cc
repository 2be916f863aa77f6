#include "solvers/line_search.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace shoal {
namespace {

constexpr double kSufficientFall = 1e-4;
constexpr double kFlatEnough = 0.9;
constexpr int kMostProbes = 20;

/// The bottom of the cubic through two points, kept away from both.
double interpolate(LinePoint a, LinePoint b) {
  const double width = b.step - a.step;
  const double bend = a.slope + b.slope - 3 * (b.value - a.value) / width;
  const double root = std::copysign(std::sqrt(bend * bend - a.slope * b.slope), width);
  const double part = 1 - (b.slope + root - bend) / (b.slope - a.slope + 2 * root);
  const double fallback = std::isfinite(b.value) ? 0.5 : 0.1;
  return a.step + width * (std::isfinite(part) ? std::clamp(part, 0.1, 0.9) : fallback);
}

}  // namespace

LinePoint search_line(const std::function<LinePoint(double)>& probe, LinePoint origin,
                      double first_step) {
  // `low` is the best point so far. Once there is a `far` one, a fitting step lies between them.
  LinePoint low = origin;
  std::optional<LinePoint> far;
  double step = first_step;
  for (int count = 0; count < kMostProbes; ++count) {
    const LinePoint next = probe(step);
    const bool fell = next.value <= origin.value + kSufficientFall * step * origin.slope &&
                      next.value < low.value && std::isfinite(next.slope);
    if (!fell) {
      far = next;
    } else {
      if (std::abs(next.slope) <= -kFlatEnough * origin.slope) return next;
      if (next.slope * (next.step - low.step) > 0) far = low;
      low = next;
    }
    step = far ? interpolate(low, *far) : 4 * step;
  }
  return low;
}

}  // namespace shoal
