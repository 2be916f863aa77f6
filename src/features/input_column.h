#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/names.h"
#include "core/text.h"
#include "curves/encoding.h"
#include "shoal/options.h"

namespace shoal {

enum class ColumnType : std::uint8_t { number, boolean, date, category, identifier, empty, curves };

constexpr auto names(ColumnType /*tag*/) {
  return name_list("number", "boolean", "date", "category", "identifier", "empty", "curves");
}

/// What training learned about one column.
struct InputColumn {
  std::string name{};
  std::size_t position = 0;
  ColumnType type = ColumnType::number;
  /// Spellings of a missing value, beside the usual ones.
  std::vector<std::string> missing_words{};
  std::optional<DateOrder> date_order{};

  /// A value becomes (value - center) * scale, and a missing one zero.
  double center = 0;
  double scale = 1;
  bool flags_missing = false;
  /// A date also gives a sine and a cosine for each of these periods, in seconds.
  std::vector<double> periods{};

  /// The keys of a category's levels, whose codes start at 1. Code 0 is any other level.
  std::vector<std::string> levels{};
  /// For each code, its share of the training rows.
  std::vector<float> shares{};

  std::shared_ptr<const curves::CurveEncoder> curves{};

  [[nodiscard]] bool used() const {
    return type != ColumnType::identifier && type != ColumnType::empty;
  }
  /// Whether each cell is read as one number.
  [[nodiscard]] bool dense() const {
    return used() && type != ColumnType::category && type != ColumnType::curves;
  }
  [[nodiscard]] std::size_t dense_width() const {
    if (curves) return curves->about().width();
    return dense() ? 1 + 2 * periods.size() + (flags_missing ? 1 : 0) : 0;
  }
};

/// An input or target column for messages: its name in quotes, or "column 3".
std::string label_of(const auto& column) {
  return column.name.empty() ? "column " + std::to_string(column.position + 1) : quote(column.name);
}

}  // namespace shoal
