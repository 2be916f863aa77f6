#include "train/boost_weights.h"

#include <algorithm>
#include <cmath>

namespace shoal {

BoostWeights::BoostWeights(engine::Selection training, std::size_t row_count,
                           std::span<const float> given)
    : training_(training), logarithms_(training.count, 0.0F), weights_(row_count, 0.0F) {
  for (std::size_t i = 0; !given.empty() && i < training.count; ++i)
    logarithms_[i] = std::log(given[training[i]]);
  normalise();
}

void BoostWeights::normalise() {
  const float top = std::ranges::max(logarithms_);
  double total = 0;
  for (std::size_t i = 0; i < training_.count; ++i) {
    logarithms_[i] -= top;
    total += weights_[training_[i]] = std::exp(std::max(logarithms_[i], -80.0F));
  }
  const auto scale = static_cast<float>(static_cast<double>(training_.count) / total);
  for (float& weight : weights_) weight *= scale;
}

double BoostWeights::error(std::span<const float> misses) const {
  engine::LossSum sum;
  for (std::size_t i = 0; i < training_.count; ++i) {
    const double weight = weights_[training_[i]];
    sum += {weight * misses[i], weight};
  }
  return sum.mean();
}

void BoostWeights::raise(std::span<const float> misses, double vote) {
  for (std::size_t i = 0; i < training_.count; ++i)
    logarithms_[i] += static_cast<float>(vote) * misses[i];
  normalise();
}

Buffer<std::uint32_t> BoostWeights::draw(RandomStream random) const {
  // Sums of exponential gaps are sorted uniform draws, so one walk over the rows places them all.
  Buffer<double> places(training_.count + 1);
  double end = 0;
  for (double& place : places) place = end -= std::log((random.next() + 0.5) * 0x1p-32);
  const double scale = static_cast<double>(training_.count) / end;

  Buffer<std::uint32_t> rows(training_.count);
  std::size_t at = 0;
  double reached = weights_[training_[0]];
  for (std::size_t i = 0; i < rows.size(); ++i) {
    while (reached < places[i] * scale && at + 1 < training_.count)
      reached += weights_[training_[++at]];
    rows[i] = static_cast<std::uint32_t>(training_[at]);
  }
  return rows;
}

std::optional<double> vote_for(double error, std::size_t classes) {
  // A flawless network gets a large vote, but a finite one.
  constexpr double kLeastError = 1e-10;
  error = std::max(error, kLeastError);
  const double vote = std::log((1 - error) / error * static_cast<double>(classes - 1));
  // A network that the last reweighting was made to defeat comes out at zero, give or take
  // rounding.
  return vote > 1e-6 ? std::optional(vote) : std::nullopt;
}

}  // namespace shoal
