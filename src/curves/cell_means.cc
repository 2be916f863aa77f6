#include "curves/cell_means.h"

#include <algorithm>

#include "core/ranges.h"

namespace shoal::curves {
namespace {

using Four = std::array<double, 4>;

/// The share of a neighbouring secant in the slope at a sample. A parabola's is the one below, but
/// a very short secant, which noise makes steep, must not reach far into a gap.
double neighbours_share(double neighbour, double own) {
  const double parabola = own / (neighbour + own);
  return std::clamp(parabola, 1 - 3 * parabola, 3 * (1 - parabola));
}

/// A Hermite cubic between samples `i` and `i + 1`.
class Cubic {
 public:
  Cubic(std::span<const double> places, std::size_t i) {
    const double width = places[i + 1] - places[i];
    if (i > 0) {
      const double left = places[i] - places[i - 1];
      const double share = neighbours_share(left, width);
      before_ = share * width / left;
      own_first_ = 1 - share;
    }
    if (i + 2 < places.size()) {
      const double right = places[i + 2] - places[i + 1];
      const double share = neighbours_share(right, width);
      after_ = share * width / right;
      own_last_ = 1 - share;
    }
  }

  /// The four samples' weights in its integral up to `s`, where its width is 1.
  [[nodiscard]] Four integral(double s) const {
    const double cube = s * s * s;
    const double last_slope = cube * (s / 4 - 1.0 / 3);
    const double first_slope = last_slope + s * s / 2 - cube * (1.0 / 3);
    const double rise = cube * (1 - s / 2) + first_slope * own_first_ + last_slope * own_last_;
    return {-first_slope * before_, s - rise + first_slope * before_, rise - last_slope * after_,
            last_slope * after_};
  }

 private:
  // The two slopes are these multiples of the rises before, within and after it.
  double before_ = 0;
  double own_first_ = 1;
  double own_last_ = 1;
  double after_ = 0;
};

}  // namespace

/// `from` and `to` count in cells. `weigh(x)` gives the weights of the integral up to `x`.
template <class Weigh>
void CellMeans::cover(std::size_t sample, double from, double to, const Weigh& weigh) {
  from = std::max(from, 0.0);
  to = std::min(to, static_cast<double>(cells_));
  if (from >= to) return;
  Four before = weigh(from);
  for (auto cell = static_cast<std::uint32_t>(from); cell < to; ++cell) {
    const Four after = weigh(std::min(to, cell + 1.0));
    overlaps_.push_back(
        {cell,
         narrow(sample),
         {after[0] - before[0], after[1] - before[1], after[2] - before[2], after[3] - before[3]}});
    before = after;
  }
}

void CellMeans::plan(std::span<const double> places, std::size_t cells) {
  samples_ = places.size();
  cells_ = cells;
  overlaps_.clear();
  const auto count = static_cast<double>(cells);
  const auto level = [](double x) { return Four{0, x, 0, 0}; };
  cover(0, 0, places.front() * count, level);
  for (std::size_t i = 0; i + 1 < places.size(); ++i) {
    const Cubic cubic(places, i);
    const double start = places[i] * count;
    const double width = places[i + 1] * count - start;
    cover(i, start, places[i + 1] * count, [&, inverse = 1 / width](double x) {
      Four weights = cubic.integral((x - start) * inverse);
      for (double& weight : weights) weight *= width;
      return weights;
    });
  }
  cover(samples_ - 1, places.back() * count, count, level);
}

/// Those that do not exist have no weight.
std::array<std::size_t, 4> CellMeans::neighbours(std::size_t sample) const {
  return {sample - (sample > 0 ? 1 : 0), sample, std::min(sample + 1, samples_ - 1),
          std::min(sample + 2, samples_ - 1)};
}

void CellMeans::apply(std::span<const double> samples, std::span<double> means) const {
  std::ranges::fill(means, 0.0);
  for (const auto& [cell, sample, weights] : overlaps_) {
    const auto [a, b, c, d] = neighbours(sample);
    means[cell] += (weights[0] * samples[a] + weights[1] * samples[b]) +
                   (weights[2] * samples[c] + weights[3] * samples[d]);
  }
}

std::vector<double> CellMeans::followed_by(std::span<const double> matrix,
                                           std::size_t columns) const {
  std::vector<double> product(samples_ * columns);
  for (const auto& [cell, sample, weights] : overlaps_) {
    for (std::size_t i = 0; const std::size_t neighbour : neighbours(sample)) {
      const double weight = weights[i++];
      for (std::size_t column = 0; column < columns; ++column)
        product[neighbour * columns + column] += weight * matrix[cell * columns + column];
    }
  }
  return product;
}

}  // namespace shoal::curves
