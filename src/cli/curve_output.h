#pragma once

#include "shoal/model.h"

namespace shoal::cli {

/// Each channel's sensitivity as a row of bars.
void print_sensitivity_bars(const Model& model);

/// Both write CSV, with a row for each value.
void write_sensitivity(const Model& model);
void write_weight_functions(const Model& model);

}  // namespace shoal::cli
