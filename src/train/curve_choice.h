#pragma once

#include "core/team.h"
#include "shoal/train.h"

namespace shoal {

/// Settles those of a new model's basis, size, scaling and penalty that are left on auto, by
/// cross-validation on `data`, which holds curves.
Options choose_for_curves(const Dataset& data, Options options, const FitControl& control,
                          Team& team);

}  // namespace shoal
