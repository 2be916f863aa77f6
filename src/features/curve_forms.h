#pragma once

// Tables that hold curves, as tables with a row for each case.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "features/number_reader.h"
#include "shoal/curves.h"

namespace shoal {

/// The names that mark a target, for a caller that names none.
inline constexpr std::array<std::string_view, 4> kTargetNames{"target", "label", "class", "y"};

bool names_a_time(std::string_view name);

/// Whether the file is named as those of the UCR archive are.
bool has_ucr_extension(const std::filesystem::path& path);

Table from_wide_form(const Table& table, CurveLayout layout, bool label_first);
Table from_long_form(const Table& table, CurveLayout layout, std::vector<std::string>& notes);

/// Marks those of the columns that the table has.
std::vector<bool> marked_columns(const Table& table, std::span<const std::string> columns);

/// Whether more of a column's cells are numbers than not, and it is no identifier.
bool holds_measurements(const Table& table, std::size_t column, const CurveLayout& layout);

NumberReader measurement_reader(const Table& table, std::size_t column, const CurveLayout& layout);

/// One value for each case of the column `column`: that in each of `rows`.
struct ScalarColumn {
  std::size_t column;
  std::vector<std::uint32_t> rows;
};

/// The curves and then the scalars, which keep their positions and all get names.
Table case_table(Curves curves, const Table& source, std::span<const ScalarColumn> scalars);

}  // namespace shoal
