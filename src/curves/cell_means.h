#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace shoal::curves {

/// The linear map from a curve's samples to its means over equal cells of [0, 1].
///
/// The curve is cubic between its samples and level beyond them. No system is solved, so no gap or
/// cluster of samples can make it leave their range by more than a fixed share.
class CellMeans {
 public:
  /// The places rise strictly, and there is at least one.
  void plan(std::span<const double> places, std::size_t cells);

  void apply(std::span<const double> samples, std::span<double> means) const;

  /// `[sample][column]`: this map, followed by the matrix `[cell][column]`.
  [[nodiscard]] std::vector<double> followed_by(std::span<const double> matrix,
                                                std::size_t columns) const;

 private:
  /// What the stretch after `sample` gives a cell, from the samples at -1, 0, 1 and 2 from it.
  struct Overlap {
    std::uint32_t cell;
    std::uint32_t sample;
    std::array<double, 4> weights;
  };

  template <class Weigh>
  void cover(std::size_t sample, double from, double to, const Weigh& weigh);
  [[nodiscard]] std::array<std::size_t, 4> neighbours(std::size_t sample) const;

  std::size_t samples_ = 0;
  std::size_t cells_ = 0;
  std::vector<Overlap> overlaps_;
};

}  // namespace shoal::curves
