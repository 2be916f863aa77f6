#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/team.h"
#include "features/encoder.h"
#include "shoal/options.h"
#include "shoal/table.h"
#include "shoal/train.h"

namespace shoal {

/// A category keeps its most frequent levels up to this number. The rest share one code.
inline constexpr std::size_t kMaxLevels = 32'767;

struct EncoderRequest {
  const Options& options;
  std::span<const float> weights{};
  std::size_t bins = 0;
  /// More rows will follow, so a column that is constant or empty now may not stay so.
  bool incremental = false;
};

struct FittedEncoder {
  Encoder encoder;
  /// For each dense input, the edges of its bins in encoded units. Two-valued inputs have none.
  std::vector<std::vector<float>> bin_edges;
};

FittedEncoder fit_encoder(const Table& table, const EncoderRequest& request, Team& team,
                          const Poll& poll);

/// Sentences that say how the columns are used.
std::vector<Note> describe_columns(const Encoder& encoder, const Options& options);

}  // namespace shoal
