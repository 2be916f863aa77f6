#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace shoal::engine {

/// Borrowed, encoded rows. Matrices are row-major and dense.
struct Samples {
  const float* inputs = nullptr;
  const std::int32_t* labels = nullptr;  // class indices, or null where there are targets
  const float* targets = nullptr;
  const float* weights = nullptr;  // null when all are 1
};

/// Which samples to visit: `indices[first, first + count)`, or that range itself without indices.
struct Selection {
  const std::uint32_t* indices = nullptr;
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] std::size_t operator[](std::size_t i) const {
    return indices != nullptr ? indices[first + i] : first + i;
  }

  /// At most `most` rows from position `from` on.
  [[nodiscard]] Selection slice(std::size_t from, std::size_t most) const {
    from = std::min(from, count);
    return {indices, first + from, std::min(most, count - from)};
  }
};

/// A weighted sum of row losses, and the sum of the weights.
struct LossSum {
  double loss = 0;
  double weight = 0;

  LossSum& operator+=(const LossSum& other) {
    loss += other.loss;
    weight += other.weight;
    return *this;
  }
  [[nodiscard]] double mean() const { return loss / weight; }
};

}  // namespace shoal::engine
