#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/ranges.h"
#include "features/input_column.h"
#include "features/levels.h"
#include "features/number_reader.h"
#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

/// Turns the columns of a table into the rows that the engine reads: the dense inputs, then the
/// code of each category.
class Encoder {
 public:
  Encoder(Preprocessing preprocessing, std::vector<InputColumn> columns);

  [[nodiscard]] Preprocessing preprocessing() const { return preprocessing_; }
  [[nodiscard]] const std::vector<InputColumn>& columns() const { return columns_; }
  /// At least 1: a table of nothing but categories gets an input that is always zero.
  [[nodiscard]] std::size_t dense_width() const { return dense_width_; }
  [[nodiscard]] std::size_t row_width() const { return dense_width_ + level_indices_.size(); }
  /// The number of codes of each category.
  [[nodiscard]] std::vector<std::size_t> category_sizes() const;

  struct CurveInputs {
    const curves::CurveEncoder* encoder = nullptr;  // null for a plain table
    std::size_t first = 0;                          // among the dense inputs
  };
  [[nodiscard]] CurveInputs curve_inputs() const;

 private:
  friend class TableEncoder;

  Preprocessing preprocessing_;
  std::vector<InputColumn> columns_;
  std::vector<LevelIndex> level_indices_;
  std::size_t dense_width_ = 0;
};

/// Writes the `about.dense_width()` inputs of each value, `stride` floats apart.
void encode_values(const InputColumn& about, Preprocessing preprocessing,
                   std::span<const double> values, float* inputs, std::size_t stride);

/// An encoder at work on one table, whose column `i` is the encoder's column `i`. Threads may share
/// it.
class TableEncoder {
 public:
  TableEncoder(const Encoder& encoder, const Table& table);

  /// How many rows to encode at a time, so that they stay in cache.
  [[nodiscard]] std::size_t piece_rows() const;

  /// Whether the table's own memory already holds the encoded rows.
  [[nodiscard]] bool in_place() const { return matrix_ != nullptr; }

  /// Returns at most `piece_rows()` encoded rows: in `room`, unless they are in place.
  /// Throws DataError for a bad cell.
  const float* encode(Range rows, float* room) const;

 private:
  void encode_numbers(std::size_t column, Range rows, float* inputs) const;
  void encode_levels(std::size_t column, const LevelIndex& index, Range rows, float* codes) const;

  const Encoder& encoder_;
  const Table& table_;
  const float* matrix_ = nullptr;
  std::vector<std::optional<NumberReader>> readers_;
  std::vector<std::vector<std::int32_t>> word_codes_;
};

/// Ends the message about a stray word in an input column.
inline constexpr std::string_view kStrayRemedy =
    "; correct it, list it in missing_values (--missing), or list the column in "
    "categorical_features (--categorical)";

}  // namespace shoal
