#pragma once

#include <cstdint>

namespace shoal {

/// How outputs are compared with targets.
enum class Criterion : std::uint8_t {
  squared_error,
  huber,
  quantile,
  poisson,               // the output is the logarithm of the rate
  binary_cross_entropy,  // the output is the logit
  given_gradient,        // the target is the derivative itself
  cross_entropy,         // of the softmax of all outputs
  error_rate,
  max_error,
};

/// Only a swarm can lower the others.
constexpr bool has_gradient(Criterion criterion) { return criterion < Criterion::error_rate; }

}  // namespace shoal
