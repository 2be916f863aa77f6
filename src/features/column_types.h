#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "features/input_column.h"
#include "shoal/options.h"
#include "shoal/table.h"

namespace shoal {

/// Counts the kinds of cell in a column. Missing values of any spelling are left out.
struct Census {
  Census(const Table& table, std::size_t column, std::span<const std::string> missing_words);

  /// Whether `count` cells leave so few others that those must be mistakes.
  [[nodiscard]] bool dominated_by(std::size_t count) const;

  std::size_t cells = 0;
  std::size_t numbers = 0;
  std::size_t booleans = 0;  // of one family, such as yes and no
  std::size_t day_first_dates = 0;
  std::size_t month_first_dates = 0;
  /// Words such as "None" that are missing values among numbers, and levels otherwise.
  std::size_t vague = 0;
  /// A word that is one date when the day comes first and another when the month does.
  std::optional<std::string> ambiguous_date;
};

/// Decides what a column holds and how to read it. `forced` overrides the type.
InputColumn type_column(const Table& table, std::size_t column, const Options& options,
                        std::optional<ColumnType> forced = {});

}  // namespace shoal
