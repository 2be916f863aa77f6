#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "train/recipe.h"

namespace shoal {

/// The options that have no effect on a run, each with the reason.
std::vector<std::pair<std::string_view, std::string>> unused_options(const Recipe& recipe,
                                                                     const Problem& problem,
                                                                     bool splits, bool validates);

}  // namespace shoal
