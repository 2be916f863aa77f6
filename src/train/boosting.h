#pragma once

#include <vector>

#include "train/member_trainer.h"

namespace shoal {

/// Trains rounds of networks like the one member of `state`, and leaves there those that vote, with
/// their calibration. With validation, they are the best prefix of the rounds. Returns their
/// outcomes.
std::vector<MemberOutcome> boost(const Course& course, ModelState& state, Team& team);

}  // namespace shoal
