#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/buffer.h"
#include "core/team.h"
#include "engine/samples.h"
#include "features/encoder.h"
#include "features/targets.h"
#include "shoal/dataset.h"

namespace shoal {

/// A dataset without its rows of no weight or no target. Weight 0 thus equals removal.
struct LabelledRows {
  /// Of `codec` it needs the task and the rules for missing values. Throws DataError if the tables
  /// do not fit together, or if no row is left.
  LabelledRows(Dataset given, const TargetCodec& codec);

  [[nodiscard]] std::size_t size() const { return data.inputs.rows(); }

  Dataset data;
  /// Empty if all are alike. They are scaled to a mean of 1, so that floats hold them.
  Buffer<float> weights;
  double weight_unit = 1;
  std::size_t without_target = 0;
};

/// Throws DataError unless the tables have the same rows and the right columns.
void check_shapes(const Dataset& data);

/// Keeps the marked rows of every table.
void filter_rows(Dataset& data, const std::vector<bool>& keep);

/// Rows as the engine reads them.
struct EncodedRows {
  [[nodiscard]] engine::Samples samples() const;

  /// Encodes `table` and frees it on the way, or keeps it if it needs no encoding.
  void encode_inputs(const Encoder& encoder, Table table, Team& team, const Poll& poll);
  void encode_targets(const TargetCodec& codec, const Table& table, Loss loss);

  std::size_t count = 0;
  std::size_t width = 0;
  Table in_place;
  Buffer<float> inputs;
  Buffer<std::int32_t> labels;
  Buffer<float> targets;
  Buffer<float> weights;
};

}  // namespace shoal
