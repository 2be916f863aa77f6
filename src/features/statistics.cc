#include "features/statistics.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace shoal {

void Moments::add(std::span<const double> values, std::span<const float> weights) {
  Moments next = *this;  // a local copy stays in registers
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double value = values[i];
    if (std::isnan(value)) {
      next.has_missing_ = true;
      continue;
    }
    if (next.empty()) next.origin_ = value;
    const double weight = weights.empty() ? 1 : static_cast<double>(weights[i]);
    const double offset = value - next.origin_;
    next.weight_ += weight;
    next.sum_ += weight * offset;
    next.squares_ += weight * offset * offset;
    next.least_ = std::min(next.least_, value);
    next.most_ = std::max(next.most_, value);
  }
  *this = next;
}

double Moments::deviation() const {
  const double offset = sum_ / weight_;
  return std::sqrt(std::max(squares_ / weight_ - offset * offset, 0.0));
}

Distribution::Distribution(std::vector<Point> points) {
  std::ranges::sort(points, {}, &Point::value);
  for (const Point& point : points) {
    if (points_.empty() || points_.back().value != point.value) points_.push_back({point.value, 0});
    points_.back().weight += point.weight;
    total_ += point.weight;
  }
}

double Distribution::quantile(double fraction) const {
  // Rescaled weights must not tip a tie.
  const double slack = 1e-6 * total_;
  double below = -fraction * total_;
  for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
    below += points_[i].weight;
    if (below > slack) return points_[i].value;
    if (below >= -slack) return std::midpoint(points_[i].value, points_[i + 1].value);
  }
  return points_.back().value;
}

std::vector<double> Distribution::edges(std::size_t bins) const {
  // Find the weight of a bin if no value may fill more than one.
  std::vector<double> heaviest;
  heaviest.reserve(points_.size());
  for (const Point& point : points_) heaviest.push_back(point.weight);
  const std::size_t count = std::min(bins, heaviest.size());
  std::ranges::partial_sort(heaviest, heaviest.begin() + static_cast<std::ptrdiff_t>(count),
                            std::greater{});
  double rest = total_;
  std::size_t capped = 0;
  while (capped + 1 < count && heaviest[capped] * static_cast<double>(bins - capped) > rest)
    rest -= heaviest[capped++];
  const double bin_weight = rest / static_cast<double>(bins - capped);

  std::vector<double> edges{points_.front().value};
  double filled = 0;
  for (std::size_t i = 1; i + 1 < points_.size() && edges.size() < bins; ++i) {
    filled += std::min(points_[i].weight, bin_weight);
    if (points_.size() > bins + 1 &&
        filled < bin_weight * (static_cast<double>(edges.size()) - 1e-6))
      continue;
    edges.push_back(points_[i].value);
  }
  edges.push_back(points_.back().value);
  return edges;
}

}  // namespace shoal
