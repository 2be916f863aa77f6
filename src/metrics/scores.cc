#include "metrics/scores.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace shoal {
namespace {

constexpr std::size_t kMostConfusedClasses = 100;

class Mean {
 public:
  void add(double value, double weight = 1) {
    sum_ += weight * value;
    weight_ += weight;
  }
  [[nodiscard]] bool empty() const { return weight_ == 0; }
  [[nodiscard]] double value() const { return sum_ / weight_; }

 private:
  double sum_ = 0;
  double weight_ = 0;
};

double weight_of(std::span<const float> weights, std::size_t row) {
  return weights.empty() ? 1 : static_cast<double>(weights[row]);
}

double surprise(double probability) { return -std::log(std::max(probability, 0x1p-52)); }

void report(Scores& scores, const char* name, const Mean& mean) {
  if (!mean.empty()) scores.metrics.emplace_back(name, mean.value());
}

/// Adds the chance that a positive row scores above a negative one, with ties as halves.
template <class IsPositive>
void add_auc(Mean& aucs, std::span<const double> probabilities, std::size_t column,
             std::size_t width, std::span<const float> weights, IsPositive is_positive) {
  struct Ranked {
    double score;
    float positive;
    float negative;
  };
  std::vector<Ranked> rows;
  rows.reserve(probabilities.size() / width);
  for (std::size_t row = 0; row < probabilities.size() / width; ++row) {
    const auto weight = static_cast<float>(weight_of(weights, row));
    rows.push_back({probabilities[row * width + column], is_positive(row) ? weight : 0,
                    is_positive(row) ? 0 : weight});
  }
  std::ranges::sort(rows, {}, &Ranked::score);
  double area = 0;
  double positives = 0;
  double negatives = 0;
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    const double positives_below = positives;
    const double negatives_below = negatives;
    for (; end < rows.size() && rows[end].score == rows[first].score; ++end) {
      positives += rows[end].positive;
      negatives += rows[end].negative;
    }
    area += (positives - positives_below) * (negatives + negatives_below) / 2;
  }
  if (positives > 0 && negatives > 0) aucs.add(area / (positives * negatives));
}

}  // namespace

double Scores::operator[](std::string_view metric) const {
  for (const auto& [name, value] : metrics) {
    if (name == metric) return value;
  }
  throw std::out_of_range("there is no metric " + std::string(metric));
}

Scores score_classes(std::span<const std::int32_t> truth, std::span<const std::int32_t> predicted,
                     std::span<const double> probabilities, std::span<const float> weights) {
  const std::size_t classes = probabilities.size() / truth.size();
  Scores scores{.rows = truth.size()};
  if (classes <= kMostConfusedClasses)
    scores.confusion.assign(classes, std::vector<double>(classes));
  Mean accuracy;
  Mean loss;
  std::vector<Mean> recalls(classes);
  for (std::size_t row = 0; row < truth.size(); ++row) {
    const auto label = static_cast<std::size_t>(truth[row]);
    const double weight = weight_of(weights, row);
    const double right = truth[row] == predicted[row] ? 1 : 0;
    accuracy.add(right, weight);
    recalls[label].add(right, weight);
    loss.add(surprise(probabilities[row * classes + label]), weight);
    if (!scores.confusion.empty())
      scores.confusion[label][static_cast<std::size_t>(predicted[row])] += weight;
  }
  Mean balanced;
  Mean auc;
  for (std::size_t label = 0; label < classes; ++label) {
    if (recalls[label].empty()) continue;
    balanced.add(recalls[label].value());
    if (classes == 2 && label == 0) continue;
    add_auc(auc, probabilities, label, classes, weights,
            [&](std::size_t row) { return std::cmp_equal(truth[row], label); });
  }
  report(scores, "accuracy", accuracy);
  report(scores, "balanced_accuracy", balanced);
  report(scores, "log_loss", loss);
  report(scores, "roc_auc", auc);
  return scores;
}

Scores score_labels(std::span<const double> truth, std::span<const std::int32_t> predicted,
                    std::span<const double> probabilities, std::size_t width,
                    std::span<const float> weights) {
  Scores scores{.rows = truth.size() / width};
  Mean accuracy;
  Mean hamming;
  Mean loss;
  for (std::size_t row = 0; row < scores.rows; ++row) {
    const double weight = weight_of(weights, row);
    double all_right = 1;
    for (std::size_t at = row * width; at < (row + 1) * width; ++at) {
      const double wrong = std::abs(truth[at] - predicted[at]);
      all_right *= 1 - wrong;
      hamming.add(wrong, weight);
      loss.add(surprise(truth[at] == 1 ? probabilities[at] : 1 - probabilities[at]), weight);
    }
    accuracy.add(all_right, weight);
  }
  Mean auc;
  for (std::size_t label = 0; label < width; ++label) {
    add_auc(auc, probabilities, label, width, weights,
            [&](std::size_t row) { return truth[row * width + label] == 1; });
  }
  report(scores, "accuracy", accuracy);
  report(scores, "hamming_loss", hamming);
  report(scores, "log_loss", loss);
  report(scores, "roc_auc", auc);
  return scores;
}

Scores score_numbers(std::span<const double> truth, std::span<const double> predicted,
                     std::size_t width, std::span<const float> weights) {
  Scores scores{.rows = truth.size() / width};
  Mean squared;
  Mean absolute;
  Mean explained;
  for (std::size_t column = 0; column < width; ++column) {
    Mean offset;
    for (std::size_t row = 0; row < scores.rows; ++row)
      offset.add(truth[row * width + column] - truth[column], weight_of(weights, row));
    Mean residual;
    Mean variance;
    for (std::size_t row = 0; row < scores.rows; ++row) {
      const double weight = weight_of(weights, row);
      const double error = predicted[row * width + column] - truth[row * width + column];
      const double deviation = truth[row * width + column] - truth[column] - offset.value();
      absolute.add(std::abs(error), weight);
      residual.add(error * error, weight);
      variance.add(deviation * deviation, weight);
    }
    squared.add(residual.value());
    if (variance.value() > 0) explained.add(1 - residual.value() / variance.value());
  }
  scores.metrics.emplace_back("rmse", std::sqrt(squared.value()));
  report(scores, "mae", absolute);
  report(scores, "r2", explained);
  return scores;
}

}  // namespace shoal
