#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace shoal {

/// The weighted mean and spread of the values that are not missing.
class Moments {
 public:
  /// `weights` is empty, or has one for each value.
  void add(std::span<const double> values, std::span<const float> weights);

  [[nodiscard]] bool empty() const { return weight_ == 0; }
  [[nodiscard]] bool has_missing() const { return has_missing_; }
  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double most() const { return most_; }
  [[nodiscard]] double mean() const { return origin_ + sum_ / weight_; }
  [[nodiscard]] double deviation() const;

 private:
  double origin_ = 0;  // the first value: sums around it keep the precision of timestamps
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = -std::numeric_limits<double>::infinity();
  bool has_missing_ = false;
};

/// Weighted values. A weight of 3 acts exactly like three copies.
class Distribution {
 public:
  struct Point {
    double value;
    double weight;
  };

  explicit Distribution(std::vector<Point> points);

  [[nodiscard]] std::size_t distinct() const { return points_.size(); }
  [[nodiscard]] double quantile(double fraction) const;

  /// At most `bins + 1` values from the least to the most, with about equal weight between them. A
  /// value that many rows share uses up one edge only.
  [[nodiscard]] std::vector<double> edges(std::size_t bins) const;

 private:
  std::vector<Point> points_;  // distinct and rising
  double total_ = 0;
};

/// `count` weights from `first` on, or none if there are none.
inline std::span<const float> weights_of(std::span<const float> weights, std::size_t first,
                                         std::size_t count) {
  return weights.empty() ? weights : weights.subspan(first, count);
}

}  // namespace shoal
