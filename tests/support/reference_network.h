#pragma once

#include <cstddef>
#include <vector>

#include "engine/layout.h"
#include "formula/criterion.h"

namespace shoal::test {

using Doubles = std::vector<double>;

/// A textbook network in double precision that shares no code with the engine. Bins and categories
/// are spelled out as dense inputs.
struct ReferenceNetwork {
  struct Row {
    Doubles inputs;
    Doubles targets;  // one-hot for classes
    double weight = 1;
  };

  engine::Architecture architecture;
  Criterion criterion = Criterion::squared_error;
  double parameter = 0;

  [[nodiscard]] Doubles forward(const Doubles& weights, const Row& row) const;
  /// The weighted sum of the rows' losses, and its gradient by back-propagation.
  double loss(const Doubles& weights, const std::vector<Row>& rows,
              Doubles* gradient = nullptr) const;
};

double reference_activation(Activation activation, double x);

}  // namespace shoal::test
