#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/state.h"

namespace shoal {

/// Combines the raw outputs of a model's members for some rows, one member after another.
///
/// Averaged members give their mean. Boosted ones give each class's share of the votes or, in a
/// regression, the weighted median.
class Tally {
 public:
  explicit Tally(const ModelState& state);

  [[nodiscard]] bool empty() const { return members_ == 0; }
  void reset(std::size_t rows);
  void add(std::span<const float> outputs, double vote);
  /// Row-major, for the members so far. The caller may overwrite it.
  std::span<double> result();

 private:
  enum class Rule : std::uint8_t { mean, votes, median };

  void add_to_medians(std::span<const float> outputs, float vote);

  Rule rule_ = Rule::mean;
  std::size_t width_;
  std::size_t members_ = 0;
  double total_vote_ = 0;
  std::vector<double> sums_;
  std::vector<double> result_;
  /// `[rank][cell]`: each cell's outputs in rising order, with their votes.
  std::vector<std::pair<float, float>> ranked_;
};

/// The first class with the highest score.
template <class T>
std::size_t best_class(std::span<T> scores) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < scores.size(); ++i) best = scores[i] > scores[best] ? i : best;
  return best;
}

}  // namespace shoal
