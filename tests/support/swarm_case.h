#pragma once

#include <vector>

#include "solvers/swarm.h"
#include "support/engine_case.h"

namespace shoal::test {

/// An odd shape with any activation and loss, and at times with categories.
inline EngineCase random_swarm_case(unsigned seed) {
  const auto criterion = static_cast<Criterion>(seed % 9 == 5 ? 0 : seed % 9);
  engine::Architecture architecture{.activation = static_cast<Activation>(seed % 8)};
  for (unsigned layer = 0; layer < 2 + seed % 3; ++layer)
    architecture.sizes.push_back(1 + (seed + 3 * layer) % 5);
  if (seed % 5 < 2) architecture.categories = {3, 2};
  const bool classes = criterion == Criterion::cross_entropy || criterion == Criterion::error_rate;
  if (classes) ++architecture.sizes.back();
  if (criterion == Criterion::squared_error) architecture.output_activation = Activation::logistic;
  EngineCase test(architecture, classes ? Criterion::cross_entropy : criterion, 1 + seed * 7 % 30,
                  seed);
  test.reference.criterion = criterion;
  return test;
}

/// A box of 1 around zero.
inline Swarm::Setup swarm_setup(const EngineCase& test, const Options& options,
                                std::size_t particles, std::size_t iterations) {
  const std::size_t size = test.layout.flat_size();
  return {
      {std::vector<float>(size, -1), std::vector<float>(size, 1), test.layout.unpack(test.weights)},
      options,
      particles,
      iterations};
}

inline Doubles fly(Swarm& swarm, std::size_t iterations) {
  Doubles curve;
  for (std::size_t i = 0; i < iterations; ++i)
    curve.push_back(swarm.run({.index = i, .count = iterations}));
  return curve;
}

}  // namespace shoal::test
