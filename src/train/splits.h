#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/buffer.h"
#include "core/ranges.h"
#include "shoal/options.h"
#include "shoal/table.h"
#include "train/labelled_rows.h"

namespace shoal {

/// Rows that must stay on one side of a split form a unit: identical rows, a group or a moment.
/// Units are ranked so that any run of ranks is a fair sample, or by time.
struct Units {
  /// Each row's group, or the rank of its time, from 0.
  static Units of_groups(const Table& groups);
  static Units of_times(const Table& times, const Options& options);
  static Units of_identical_rows(const EncodedRows& rows, std::uint64_t seed);

  /// Ranks the units at random, with the classes of `labels`, if any, evenly spread.
  void deal(std::span<const std::int32_t> labels, std::uint64_t seed);

  /// Makes the units independent of the rows that they came from.
  void store_ranks();

  [[nodiscard]] std::size_t rows() const {
    return hashed != nullptr ? hashed->count : ranks.size();
  }
  [[nodiscard]] std::uint32_t rank(std::size_t row) const;

  Buffer<std::uint32_t> ranks;
  std::uint64_t count = 0;
  bool by_time = false;
  /// Of very many distinct rows, the hashes are the ranks, and are worked out when needed.
  const EncodedRows* hashed = nullptr;
  std::uint64_t hash_seed = 0;
};

struct Split {
  Buffer<std::uint32_t> training;
  Buffer<std::uint32_t> validation;
};

/// Each member validates on the next `fraction` of the units, or all on the latest. A class keeps
/// at least one unit for training.
Split split_for_member(const Units& units, std::span<const std::int32_t> labels, double fraction,
                       std::size_t member);

}  // namespace shoal
