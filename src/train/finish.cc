#include "train/finish.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "shoal/error.h"

namespace shoal {
namespace {

/// One over each class's weight in the rows. Only the ratios matter.
std::vector<double> balancing_weights(const TargetCodec& codec, const EncodedRows& rows) {
  const std::size_t width = codec.outputs();
  std::vector<double> totals(codec.task == Task::multilabel ? 2 * width : width);
  for (std::size_t row = 0; row < rows.count; ++row) {
    const double weight = rows.weights.empty() ? 1 : static_cast<double>(rows.weights[row]);
    if (codec.task == Task::classification)
      totals[static_cast<std::size_t>(rows.labels[row])] += weight;
    for (std::size_t i = 0; codec.task == Task::multilabel && i < width; ++i)
      totals[2 * i + (rows.targets[row * width + i] > 0 ? 1 : 0)] += weight;
  }
  for (double& total : totals) total = total > 0 ? static_cast<double>(rows.count) / total : 1;
  return totals;
}

template <class T>
void append(std::vector<T>& to, const std::vector<T>& from) {
  to.append_range(from);
}

}  // namespace

std::vector<double> decision_weights(const ModelState& state, const EncodedRows& rows) {
  const TargetCodec& codec = state.target;
  const std::optional<ClassWeights>& given = state.options.class_weight;
  if (!given || codec.task == Task::regression) return {};
  if (given->balanced) return balancing_weights(codec, rows);

  std::vector<std::string> labels;
  for (const auto& [label, weight] : given->by_label) labels.push_back(label);
  const std::vector<std::int32_t> classes = codec.find_classes(labels);
  const bool multilabel = codec.task == Task::multilabel;
  std::vector<double> weights(codec.outputs() * (multilabel ? 2 : 1), 1);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (classes[i] < 0)
      throw OptionError(fmt::format("class_weight names {}, but the classes are {}",
                                    quote(labels[i]), quote_some(codec.classes)));
    const auto index = static_cast<std::size_t>(classes[i]);
    weights[multilabel ? 2 * index + 1 : index] = given->by_label.at(labels[i]);
  }
  return weights;
}

void neutralise_unseen_levels(const Encoder& encoder, Member& member) {
  const std::size_t width = member.layout.entry_stride();
  auto table =
      member.layout.tables().begin() + static_cast<std::ptrdiff_t>(member.layout.binned_tables());
  for (const InputColumn& column : encoder.columns()) {
    if (column.type != ColumnType::category) continue;
    float* const entries = &member.weights[table++->weights];
    for (std::size_t unit = 0; unit < width; ++unit) entries[unit] *= column.shares.front();
    for (std::size_t code = 1; code < column.shares.size(); ++code) {
      for (std::size_t unit = 0; unit < width; ++unit)
        entries[unit] += column.shares[code] * entries[code * width + unit];
    }
  }
}

double pooled_logit_scale(std::span<const MemberOutcome> outcomes) {
  HeldOutLogits pool;
  for (const MemberOutcome& outcome : outcomes) {
    pool.width = std::max(pool.width, outcome.held_out.width);
    append(pool.logits, outcome.held_out.logits);
    append(pool.labels, outcome.held_out.labels);
    append(pool.weights, outcome.held_out.weights);
  }
  return pool.labels.empty() ? 1 : fit_logit_scale(pool);
}

}  // namespace shoal
