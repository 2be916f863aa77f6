#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/layout.h"

namespace shoal {

/// Moves a network's weights between a solver's flat doubles and the kernels' packed floats, and
/// knows their L2 penalty.
class FlatWeights {
 public:
  FlatWeights(const engine::Layout& layout, double alpha);

  [[nodiscard]] std::size_t place(std::size_t flat) const { return places_[flat]; }
  /// The penalty is half of this times the squared weight.
  [[nodiscard]] double alpha(std::size_t flat) const { return alphas_[flat]; }
  [[nodiscard]] double penalty(std::span<const double> point) const;

  [[nodiscard]] std::vector<double> read(std::span<const float> packed) const;
  void write(std::span<const double> point, std::span<float> packed) const;

 private:
  const engine::Layout& layout_;
  std::vector<std::uint32_t> places_;
  std::vector<double> alphas_;
};

}  // namespace shoal
