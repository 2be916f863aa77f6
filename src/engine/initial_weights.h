#pragma once

#include <cstdint>

#include "core/random.h"
#include "engine/layout.h"

namespace shoal::engine {

enum class Start : std::uint8_t {
  /// Uniform, with the variance of Glorot and Bengio (2010), doubled for rectifiers.
  glorot,
  /// For a rate per layer: variance 1 / fan-in, spread-out biases, and a silent output layer.
  fan_in,
};

/// Input scales start at 1 and tables at 0, so a level that is never seen adds nothing.
Packed initial_weights(const Layout& layout, Start start, RandomStream random);

}  // namespace shoal::engine
