#pragma once

#include "engine/kernels.h"
#include "shoal/swarm.h"

namespace shoal {

/// The box in which a swarm looks for the weights of `pass`, and those as its start. Without a
/// `limit`, the box follows the size of the inputs and targets, and takes in weights that are
/// `trained`.
SearchSpace swarm_space(const engine::Pass& pass, engine::Selection rows, Auto<double> limit,
                        bool trained);

}  // namespace shoal
