// Applies one piece of the gradient while it is in cache.

#if defined(SHOAL_ENGINE_UPDATE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SHOAL_ENGINE_UPDATE_INL_H
#undef SHOAL_ENGINE_UPDATE_INL_H
#else
#define SHOAL_ENGINE_UPDATE_INL_H
#endif

#include "engine/formula-inl.h"
#include "engine/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace shoal::engine::HWY_NAMESPACE {

/// A dense `rows` x `width` piece of the gradient, and where it lies in the packed weights.
struct Piece {
  const float* gradient;
  std::size_t rows;
  std::size_t width;
  std::size_t offset;
  std::size_t stride;
  const Segment* segment;
};

template <Update::Rule kRule>
HWY_INLINE void step_weights(const Update& update, const Piece& piece) {
  const Vec rate = update.rate * (update.segment_rates ? piece.segment->rate_factor : 1);
  const float alpha = update.alpha + (piece.segment->of_levels ? update.category_alpha : 0);
  const Vec decay = piece.segment->penalised ? alpha * update.scale : 0.0F;
  for (std::size_t row = 0; row < piece.rows; ++row) {
    for (std::size_t i = 0; i < piece.width; i += kLanes) {
      const std::size_t at = piece.offset + row * piece.stride + i;
      Vec weight = load(update.weights + at);
      Vec first = load(update.first_moment + at);
      const Vec sum = load(piece.gradient + row * piece.width + i);
      const Vec gradient = fma(weight, decay, sum * update.scale);
      if constexpr (kRule == Update::Rule::adam) {
        Vec second = load(update.second_moment + at);
        weight = adam<Vec>(weight, gradient, first, second, rate, update.fresh_1, update.fresh_2,
                           update.epsilon);
        store(second, update.second_moment + at);
      } else {
        weight = momentum_descent<Vec>(weight, gradient, first, rate, update.momentum,
                                       update.rule == Update::Rule::nesterov);
      }
      store(first, update.first_moment + at);
      store(weight, update.weights + at);
    }
  }
}

HWY_NOINLINE inline void apply_piece(Update update, Piece piece) {
  if (update.rule == Update::Rule::adam) {
    step_weights<Update::Rule::adam>(update, piece);
  } else if (update.rule != Update::Rule::accumulate) {
    step_weights<Update::Rule::momentum>(update, piece);
  } else {
    for (std::size_t row = 0; row < piece.rows; ++row) {
      double* total = update.total + piece.offset + row * piece.stride;
      for (std::size_t i = 0; i < piece.width; ++i)
        total[i] += piece.gradient[row * piece.width + i];
    }
  }
}

}  // namespace shoal::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
