#pragma once

#include <cstddef>
#include <span>

#include "core/team.h"
#include "curves/encoding.h"
#include "features/fit_encoder.h"

namespace shoal {

/// The median of the cases' steps.
std::size_t usual_steps(const Curves& curves);

/// The functions or bands that a basis has unless more is known.
std::size_t usual_size(Basis basis, std::size_t steps);

/// Finds the domain of a column of curves, and the scales of its inputs on the `sample` rows.
curves::Encoding fit_curves(const Table& table, std::size_t column, const EncoderRequest& request,
                            std::span<const std::size_t> sample, Team& team, const Poll& poll);

/// For notes: `3 channels over 850 to 1050, as 16 cosine functions with one scale`.
std::string describe_curves(const curves::Encoding& about);

}  // namespace shoal
