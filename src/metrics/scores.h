#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "shoal/evaluate.h"

namespace shoal {

// Matrices are row-major with `width` columns, and `weights` may be empty.

Scores score_classes(std::span<const std::int32_t> truth, std::span<const std::int32_t> predicted,
                     std::span<const double> probabilities, std::span<const float> weights);

/// `accuracy` counts the rows with every label right. The other metrics are means over the labels.
Scores score_labels(std::span<const double> truth, std::span<const std::int32_t> predicted,
                    std::span<const double> probabilities, std::size_t width,
                    std::span<const float> weights);

/// `rmse` and `mae` are over all cells, and `r2` is the mean over the columns.
Scores score_numbers(std::span<const double> truth, std::span<const double> predicted,
                     std::size_t width, std::span<const float> weights);

}  // namespace shoal
