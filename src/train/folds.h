#pragma once

#include "core/ranges.h"
#include "shoal/train.h"
#include "train/splits.h"

namespace shoal {

/// Leaves the usable rows in `data`, settles its task and classes for all folds alike, and ranks
/// the rows.
Units plan_folds(Dataset& data, const Options& options, const FitControl& control);

}  // namespace shoal
