#pragma once

#include <span>
#include <vector>

#include "model/state.h"
#include "train/labelled_rows.h"
#include "train/member_trainer.h"

namespace shoal {

/// The factors of `class_weight` for each class; in a multilabel task, for each label's no and yes.
std::vector<double> decision_weights(const ModelState& state, const EncodedRows& rows);

/// Gives each category's unseen level the mean entry of the training rows, which makes it neutral.
void neutralise_unseen_levels(const Encoder& encoder, Member& member);

/// The scale that calibrates the members' held-out logits, or 1 if there are none.
double pooled_logit_scale(std::span<const MemberOutcome> outcomes);

}  // namespace shoal
