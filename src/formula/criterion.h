#pragma once

#include <cstdint>

namespace shoal {

/// How outputs are compared with targets. All but the last work on each output alone.
enum class Criterion : std::uint8_t {
  squared_error,
  huber,
  quantile,
  poisson,               // the output is the logarithm of the rate
  binary_cross_entropy,  // the output is the logit
  given_gradient,        // the target is the derivative itself
  cross_entropy,         // of the softmax of all outputs
};

}  // namespace shoal
