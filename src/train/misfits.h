#pragma once

#include "train/recipe.h"

namespace shoal {

/// Throws OptionError, with the reason, for a solver, loss, ensemble and device that cannot work
/// together.
void refuse_misfits(const Recipe& recipe, const Problem& problem);

}  // namespace shoal
