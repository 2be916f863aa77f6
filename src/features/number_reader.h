#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "features/input_column.h"
#include "shoal/table.h"

namespace shoal {

/// The rows that are read at a time. They fit the stack and the first-level cache.
inline constexpr std::size_t kPieceRows = 1024;

/// Reads a column as the numbers, booleans or dates that `about` says it holds.
class NumberReader {
 public:
  /// `remedy` ends the message about a word that does not belong.
  NumberReader(const Table& table, std::size_t column, const InputColumn& about = {},
               std::string_view remedy = {});

  /// Missing cells become NaN. Throws DataError for a stray word or an infinity.
  void read(std::size_t first_row, std::span<double> values) const;

  /// Calls `visit(first row, values)` for the whole column, a piece at a time.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    std::vector<double> values(std::min(kPieceRows, table_.rows()));
    for (std::size_t first = 0; first < table_.rows(); first += kPieceRows) {
      const auto piece = std::span(values).first(std::min(kPieceRows, table_.rows() - first));
      read(first, piece);
      visit(first, std::span<const double>(piece));
    }
  }

 private:
  void read_piece(std::size_t first_row, std::span<double> values) const;
  [[noreturn]] void fail(std::size_t row) const;

  const Table& table_;
  std::size_t column_;
  ColumnType type_;
  std::string_view remedy_;
  bool numbers_belong_;
  std::vector<float> missing_numbers_;
  std::vector<double> word_values_;  // infinite for a stray
};

/// Whether `word`, without its padding, is one of `words`.
bool is_listed(std::string_view word, std::span<const std::string> words);

}  // namespace shoal
