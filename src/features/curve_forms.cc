#include "features/curve_forms.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

#include "core/text.h"
#include "features/column_types.h"
#include "features/levels.h"
#include "shoal/error.h"

namespace shoal {
namespace {

std::optional<std::size_t> first_named(const Table& table,
                                       std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find_if(
        table.columns(), [&](const Column& column) { return lowercase(column.name) == name; });
    if (found != table.columns().end()) return found - table.columns().begin();
  }
  return std::nullopt;
}

constexpr auto kCaseNames =
    name_list("case", "case_id", "series", "series_id", "curve", "curve_id", "unique_id",
              "instance", "id", "sample", "sample_id", "subject");

/// Whether a column of times suggests a row for each step, and no wide training file says
/// otherwise.
bool hints_at_long_form(const Table& table, const CurveLayout& layout) {
  return layout.step_names.empty() &&
         (!layout.time_column.empty() ||
          std::ranges::any_of(table.columns(), names_a_time, &Column::name));
}

/// Fills in a long form's column of cases if it has a usual name. Returns whether the table is one.
bool settle_long_form(const Table& table, CurveLayout& layout) {
  const bool implied = !layout.case_column.empty() || !layout.channels.empty() || layout.window > 0;
  if (layout.form && layout.form != CurveForm::long_form) {
    if (implied) throw OptionError("a column of cases, channels and windows need the long form");
    return false;
  }
  const bool asked = implied || layout.form;
  if (!asked && !hints_at_long_form(table, layout)) return false;
  if (const auto found = first_named(table, kCaseNames); found && layout.case_column.empty()) {
    const bool free = !marked_columns(table, layout.scalars)[*found] &&
                      !marked_columns(table, layout.channels)[*found];
    // A column in which few values repeat numbers the rows, not the cases.
    if (free && Levels::collect(table, *found, {}, table.rows() / 2))
      layout.case_column = table.columns()[*found].name;
  }
  if (asked && layout.case_column.empty() && layout.window == 0)
    throw OptionError(
        "the long form needs --case, the column that tells the cases apart, or --window");
  return asked || !layout.case_column.empty();
}

/// Whether a row's cells but the outermost rise evenly, as a header's wavelengths do.
bool rises_evenly(const Table& table, std::size_t row) {
  std::vector<double> cells(table.filled_columns());
  if (row >= table.rows() || cells.size() < 6) return false;
  for (std::size_t i = 0; i < cells.size(); ++i) table.read_numbers(i, row, {&cells[i], 1});
  const double step = cells[2] - cells[1];
  return step > 0 &&
         std::ranges::all_of(std::views::iota(2UZ, cells.size() - 1), [&](std::size_t i) {
           return std::abs(cells[i] - cells[i - 1] - step) < step / 10;
         });
}

/// Settles which columns of a file without a header are no steps. Returns whether the first is a
/// label by UCR's convention.
bool settle_unnamed(const Table& table, const std::filesystem::path& path, CurveLayout& layout) {
  const std::size_t width = table.filled_columns();
  const auto others =
      static_cast<std::size_t>(std::ranges::count(marked_columns(table, layout.scalars), true) +
                               std::ranges::count(marked_columns(table, layout.ignored), true));
  if (!layout.form && rises_evenly(table, 0) && !rises_evenly(table, 1)) {
    throw DataError(table.describe_row(0) +
                    " rises evenly, so it may hold times or a curve; give --header if it holds "
                    "times, and otherwise the form, as in --curves wide");
  }
  if (width == layout.steps && !layout.form) {
    layout.scalars.clear();
    layout.ignored.clear();
    return false;
  }
  if (layout.form) return layout.form == CurveForm::ucr;
  if (others > 0) {
    if (layout.steps == 0 || width == layout.steps + others) return false;
    throw DataError(
        fmt::format("{} has no header and {}, but the model's files have {} steps and {} others",
                    path.string(), count_of(width, "column"), layout.steps, others));
  }
  if (has_ucr_extension(path)) return true;
  throw DataError(
      fmt::format("{} has no header, so name its target column, or give its form: ucr if the label "
                  "comes first, and wide if it has none",
                  path.string()));
}

bool are_whole_numbers(const Table& table, std::size_t column) {
  std::vector<double> numbers(table.rows());
  table.read_numbers(column, 0, numbers);
  return std::ranges::none_of(numbers,
                              [](double number) { return number - std::floor(number) > 0; });
}

Cells gather_cells(const Table& source, const ScalarColumn& scalar) {
  struct Memory {
    std::vector<double> numbers;
    std::vector<std::int32_t> codes;
  };
  const auto memory = std::make_shared<Memory>(std::vector<double>(scalar.rows.size()),
                                               std::vector<std::int32_t>(scalar.rows.size()));
  for (std::size_t i = 0; i < scalar.rows.size(); ++i) {
    source.read_numbers(scalar.column, scalar.rows[i], {&memory->numbers[i], 1});
    source.read_codes(scalar.column, scalar.rows[i], {&memory->codes[i], 1});
  }
  return {Numbers::at(memory->numbers.data()),
          source.columns()[scalar.column].words ? memory->codes.data() : nullptr, memory};
}

std::vector<std::size_t> evident_target(const Table& table) {
  if (const auto found = first_named(table, kTargetNames)) return {*found};
  const CurveLayout& layout = table.curves()->layout;
  if (!layout.scalars.empty()) return {};
  const std::vector<bool> taken = marked_columns(
      table, std::array<std::string, 3>{layout.case_column, layout.time_column, kBlockColumn});
  std::vector<std::size_t> scalars;
  for (std::size_t i = 1; i < taken.size(); ++i) {
    if (!taken[i] && type_column(table, i, {}).used()) scalars.push_back(i);
  }
  return scalars.size() == 1 ? scalars : std::vector<std::size_t>{};
}

}  // namespace

bool names_a_time(std::string_view name) {
  constexpr auto kWords = name_list("time", "times", "timestamp", "datetime", "date", "ds", "step",
                                    "timestep", "timepoint", "timepoints", "wavelength",
                                    "wavenumber", "depth", "day", "seconds", "elapsed");
  // A unit may follow, as in time_s or "Depth (m)". A capital T is a temperature.
  const std::string word = lowercase(name.substr(0, name.find_first_of("_ ([")));
  return name == "t" ||
         (std::ranges::contains(kWords, word) && std::ranges::none_of(name, is_digit));
}

bool has_ucr_extension(const std::filesystem::path& path) {
  const std::string extension =
      lowercase((path.extension() == ".gz" ? path.stem() : path).extension().string());
  return extension == ".tsv" || extension == ".txt";
}

std::vector<bool> marked_columns(const Table& table, std::span<const std::string> columns) {
  std::vector<bool> marks(table.columns().size());
  for (const std::string& name : columns) {
    if (const auto column = table.try_find(name)) marks[*column] = true;
  }
  return marks;
}

bool holds_measurements(const Table& table, std::size_t column, const CurveLayout& layout) {
  if (table.columns()[column].discarded) return false;
  if (!table.columns()[column].words)
    return type_column(table, column, {}).type == ColumnType::number;
  const Census census(table, column, layout.missing_words);
  return 2 * census.numbers >= census.cells;
}

NumberReader measurement_reader(const Table& table, std::size_t column, const CurveLayout& layout) {
  return {table,
          column,
          {.missing_words = layout.missing_words},
          "; correct it, list it in missing_values (--missing), or name the column as a target or "
          "a covariate"};
}

Table case_table(Curves curves, const Table& source, std::span<const ScalarColumn> scalars) {
  const std::size_t cases = curves.cases.size();
  const auto indices = std::make_shared<std::vector<std::uint32_t>>(cases);
  std::ranges::iota(*indices, 0U);
  curves.layout.form.reset();
  const auto namer = curves.namer;
  std::vector<Column> columns{{.name = "curves",
                               .position = source.columns().size(),
                               .curves = std::make_shared<Curves>(std::move(curves))}};
  Table::Block block{cases, {{.numbers = Numbers::at(indices->data()), .owner = indices}}};
  for (const ScalarColumn& scalar : scalars) {
    Column& column = columns.emplace_back(source.columns()[scalar.column]);
    column.name = column.name.empty() ? label_of(column) : column.name;
    block.cells.push_back(gather_cells(source, scalar));
  }
  return {std::move(columns), {std::move(block)}, namer};
}

DataFile as_curves(DataFile file, const std::filesystem::path& path, CurveLayout layout) {
  const Table& table = file.table;
  if (table.curves() != nullptr) return file;
  if (table.rows() == 0) throw DataError(path.string() + " has no cases");
  // A format's own targets are kept apart, and found again by their positions.
  std::vector<std::string> targets;
  targets.reserve(file.targets.size() + 1);
  for (const std::size_t column : file.targets) targets.push_back(fmt::to_string(column + 1));
  layout.scalars.append_range(targets);

  if (settle_long_form(table, layout)) {
    file.table = from_long_form(table, std::move(layout), file.notes);
  } else {
    const bool doubtful = !layout.form && hints_at_long_form(table, layout);
    if (!layout.time_column.empty())
      layout.scalars.push_back(std::exchange(layout.time_column, {}));
    const bool named = std::ranges::any_of(
        table.columns(), [](const Column& column) { return !column.name.empty(); });
    const bool ucr = named ? layout.form == CurveForm::ucr : settle_unnamed(table, path, layout);
    if (ucr) targets = {"1"};
    if (ucr && are_whole_numbers(table, 0)) file.task = Task::classification;
    file.table = from_wide_form(table, std::move(layout), ucr);
    if (doubtful && file.table.curves()->layout.naming == StepNaming::words) {
      throw DataError(path.string() +
                      " has a column of times, so it may have a row for each step; name the column "
                      "that tells its cases apart with --case, or give --curves wide");
    }
  }
  file.targets.clear();
  for (const std::string& name : targets) file.targets.push_back(file.table.find(name));
  return file;
}

DataFile read_curves(const std::filesystem::path& path, const CurveLayout& layout,
                     ReadOptions options) {
  options.known_names.append_range(layout.scalars);
  options.label_columns.append_range(layout.scalars);
  for (const std::string_view name : kTargetNames) options.known_names.emplace_back(name);
  DataFile file = read_file(path, options);
  if (file.table.curves() != nullptr) {
    if (!layout.form && layout.scalars.empty() && layout.channels.empty() &&
        layout.case_column.empty() && layout.time_column.empty() && layout.window == 0)
      return file;
    throw OptionError(path.string() + " is a .ts file, which takes no settings about its form");
  }
  file = as_curves(std::move(file), path, layout);
  if (file.targets.empty()) file.targets = evident_target(file.table);
  return file;
}

}  // namespace shoal
