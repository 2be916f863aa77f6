#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/buffer.h"
#include "core/random.h"
#include "engine/samples.h"

namespace shoal {

/// How much each training row counts in a round of boosting. The factors are kept as logarithms,
/// because hundreds of rounds take them past what any float holds.
class BoostWeights {
 public:
  /// `given` is empty, or has the user's weight for each of all `row_count` rows.
  BoostWeights(engine::Selection training, std::size_t row_count, std::span<const float> given);

  /// By row, with a mean of 1 over the training rows.
  [[nodiscard]] const float* by_row() const { return weights_.data(); }

  /// The weighted mean of `misses`, which has one from 0 to 1 for each training row in order.
  [[nodiscard]] double error(std::span<const float> misses) const;

  /// Multiplies each weight by exp(vote * miss).
  void raise(std::span<const float> misses, double vote);

  /// As many rows as there are training rows, drawn by weight with replacement.
  [[nodiscard]] Buffer<std::uint32_t> draw(RandomStream random) const;

 private:
  void normalise();

  engine::Selection training_;
  Buffer<float> logarithms_;
  Buffer<float> weights_;
};

/// The vote of a network with this weighted error, before shrinking: SAMME's (Zhu and others,
/// 2009), which for two classes is also AdaBoost.R2's (Drucker, 1997). None if it is no better than
/// chance.
std::optional<double> vote_for(double error, std::size_t classes);

}  // namespace shoal
