#include "solvers/flat_weights.h"

#include <functional>
#include <numeric>

namespace shoal {

FlatWeights::FlatWeights(const engine::Layout& layout, double alpha)
    : layout_(layout), places_(layout.flat_size()), alphas_(layout.flat_size()) {
  layout.for_each_weight([&](std::size_t flat, std::size_t packed) {
    places_[flat] = static_cast<std::uint32_t>(packed);
    alphas_[flat] = packed >= layout.penalised_begin() ? alpha : 0;
  });
}

double FlatWeights::penalty(std::span<const double> point) const {
  return std::transform_reduce(
             point.begin(), point.end(), alphas_.begin(), 0.0, std::plus{},
             [](double weight, double alpha) { return alpha * weight * weight; }) /
         2;
}

std::vector<double> FlatWeights::read(std::span<const float> packed) const {
  const std::vector<float> flat = layout_.unpack(packed);
  return {flat.begin(), flat.end()};
}

void FlatWeights::write(std::span<const double> point, std::span<float> packed) const {
  for (std::size_t i = 0; i < point.size(); ++i) packed[places_[i]] = static_cast<float>(point[i]);
  layout_.sum_bins(packed);
}

}  // namespace shoal
