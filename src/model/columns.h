#pragma once

#include "model/state.h"
#include "shoal/table.h"

namespace shoal {

/// The columns of `table` that the model reads, in its order. Those that it left out may be absent.
/// Throws DataError if they cannot be found.
Table match_inputs(const ModelState& state, const Table& table);

/// The same for a table of targets alone.
Table match_targets(const ModelState& state, const Table& targets);

}  // namespace shoal
