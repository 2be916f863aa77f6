// Turns the outputs of one tile into losses and deltas.

#if defined(SHOAL_ENGINE_LOSS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_LOSS_INL_H
#undef SHOAL_ENGINE_LOSS_INL_H
#else
#define SHOAL_ENGINE_LOSS_INL_H
#endif

#include <utility>

#include "engine/formula-inl.h"
#include "engine/kernels.h"
#include "engine/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// The outputs of one vector of rows.
struct OutputColumn {
  float* units;
  std::size_t stride;
  std::size_t width;

  [[nodiscard]] HWY_INLINE float* at(std::size_t unit) const { return units + unit * stride; }
};

struct Softmax {
  Vec total;
  Vec chosen;
};

/// Replaces the scores z by exp(z - max z). Returns their sum, and z - max z at `label`.
HWY_INLINE Softmax exponentiate(OutputColumn scores, Vec label) {
  Vec top = load(scores.at(0));
  for (std::size_t unit = 1; unit < scores.width; ++unit) top = max(top, load(scores.at(unit)));
  Softmax result{0.0F, 0.0F};
  Vec index = 0.0F;
  for (std::size_t unit = 0; unit < scores.width; ++unit, index = index + 1.0F) {
    const Vec score = load(scores.at(unit)) - top;
    const Vec exponential = exp(score);
    store(exponential, scores.at(unit));
    result = {result.total + exponential, select(equal(label, index), score, result.chosen)};
  }
  return result;
}

/// Both of these replace the outputs by the weighted derivatives of the loss by the last layer's
/// sums, and return the weighted losses by lane.
inline Vec cross_entropy_deltas(const Tile& tile, std::size_t width, float smoothing) {
  const std::size_t vectors = row_vectors(tile);
  const std::size_t stride = tile.capacity;
  float* const units = tile.layers.back().units;
  const float* const labels = tile.targets;
  const float* const weights = tile.row_weights;

  // One long chain per vector would wait on its own latency. Short loops overlap their rounds.
  Softmax softmax[Tile::kMostRows / kLanes];
  for (std::size_t v = 0; v < vectors; ++v) {
    softmax[v] = exponentiate({units + v * kLanes, stride, width}, load(labels + v * kLanes));
  }
  for (std::size_t v = 0; v < vectors; ++v) {
    const Vec label = load(labels + v * kLanes);
    const Vec weight = load(weights + v * kLanes);
    const Vec share = weight / softmax[v].total;
    const Vec off = weight * (smoothing / static_cast<float>(width));
    const Vec on = fma(weight, 1 - smoothing, off);
    Vec index = 0.0F;
    for (std::size_t unit = 0; unit < width; ++unit, index = index + 1.0F) {
      float* place = units + unit * stride + v * kLanes;
      store(softmax_loss_slope(load(place), share, select(equal(label, index), on, off)), place);
    }
  }
  Vec losses = 0.0F;
  for (std::size_t v = 0; v < vectors; ++v) {
    const Vec loss = softmax_loss(softmax[v].chosen, softmax[v].total);
    losses = fma(load(weights + v * kLanes), loss, losses);
  }
  return losses;
}

template <Criterion kCriterion>
HWY_NOINLINE Vec elementwise_deltas(const Pass& pass, const Tile& tile) {
  const auto [units, slopes, unused] = tile.layers.back();
  const bool one_hot = pass.samples.labels != nullptr;
  const Vec parameter = pass.loss_parameter;
  Vec losses = 0.0F;
  for (std::size_t unit = 0; unit < pass.layout->outputs(); ++unit) {
    for (std::size_t row = 0; row < tile.rows; row += kLanes) {
      const std::size_t at = unit * tile.capacity + row;
      const Vec weight = load(tile.row_weights + row);
      const Vec target =
          one_hot ? zero_unless(equal(load(tile.targets + row), static_cast<float>(unit)), 1.0F)
                  : load(tile.targets + at);
      const Penalty<Vec> penalty = penalise<kCriterion>(load(units + at), target, parameter);
      losses = fma(weight, penalty.value, losses);
      store(penalty.slope * (slopes != nullptr ? weight * load(slopes + at) : weight), units + at);
    }
  }
  return losses;
}

inline LossSum output_deltas(const Pass& pass, const Tile& tile) {
  using enum Criterion;
  // In the order of the enumeration.
  static constexpr Vec (*kElementwise[])(const Pass&, const Tile&) = {
      elementwise_deltas<squared_error>,
      elementwise_deltas<huber>,
      elementwise_deltas<quantile>,
      elementwise_deltas<poisson>,
      elementwise_deltas<binary_cross_entropy>,
      elementwise_deltas<given_gradient>};
  const Vec losses = pass.criterion == cross_entropy
                         ? cross_entropy_deltas(tile, pass.layout->outputs(), pass.loss_parameter)
                         : kElementwise[std::to_underlying(pass.criterion)](pass, tile);
  Vec weights = 0.0F;
  for (std::size_t row = 0; row < tile.rows; row += kLanes) {
    weights = weights + load(tile.row_weights + row);
  }
  return {sum_of_lanes(losses), sum_of_lanes(weights)};
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
