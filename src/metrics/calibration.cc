#include "metrics/calibration.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace shoal {
namespace {

struct Derivatives {
  double slope = 0;
  double curvature = 0;
};

/// Of the log loss by the scale: the logit's mean under the softmax less the label's, and its
/// variance.
Derivatives differentiate(const HeldOutLogits& rows, double scale) {
  const double softening = 1 / static_cast<double>(rows.labels.size() + 2);
  Derivatives total;
  for (std::size_t row = 0; row < rows.labels.size(); ++row) {
    const auto logits = std::span(rows.logits).subspan(row * rows.width, rows.width);
    const float top = std::ranges::max(logits);
    double mass = 0;
    double mean = 0;
    double square = 0;
    double plain_mean = 0;
    for (const float logit : logits) {
      const double gap = logit - top;
      const double odds = std::exp(static_cast<float>(scale * gap));
      mass += odds;
      mean += odds * gap;
      square += odds * gap * gap;
      plain_mean += gap / static_cast<double>(rows.width);
    }
    mean /= mass;
    const double chosen = logits[static_cast<std::size_t>(rows.labels[row])] - top;
    total.slope += rows.weights[row] * (mean - std::lerp(chosen, plain_mean, softening));
    total.curvature += rows.weights[row] * (square / mass - mean * mean);
  }
  return total;
}

}  // namespace

double fit_logit_scale(const HeldOutLogits& rows) {
  // The loss is convex in the scale. Newton's steps are kept inside a shrinking bracket.
  double low = 0.1;
  double high = 10;
  double scale = 1;
  for (int step = 0; step < 30; ++step) {
    const Derivatives at = differentiate(rows, scale);
    if (!(at.curvature > 0)) break;
    (at.slope > 0 ? high : low) = scale;
    const double newton = scale - at.slope / at.curvature;
    if (std::abs(newton - scale) < 1e-4) return newton;
    scale = newton > low && newton < high ? newton : std::sqrt(low * high);
  }
  return scale;
}

}  // namespace shoal
