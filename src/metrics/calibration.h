#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace shoal {

/// The logits that networks gave to rows that they did not train on.
struct HeldOutLogits {
  std::size_t width = 0;
  std::vector<float> logits{};
  std::vector<std::int32_t> labels{};
  std::vector<float> weights{};
};

/// Temperature scaling (Guo and others, 2017): the factor on the logits with the least log loss. As
/// in Platt's method the labels are softened a little, so that rows without a single error do not
/// make the model certain.
double fit_logit_scale(const HeldOutLogits& rows);

}  // namespace shoal
