#pragma once

#include <cstddef>
#include <vector>

#include "engine/samples.h"
#include "model/state.h"

namespace shoal {

std::size_t sensitivity_size(const curves::Encoding& about);

/// What `ModelState::sensitivity` holds, from some of the `rows` training rows. Empty for a table.
std::vector<float> measure_sensitivity(const ModelState& state, const engine::Samples& samples,
                                       std::size_t rows);

}  // namespace shoal
