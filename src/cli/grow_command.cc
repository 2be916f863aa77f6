#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

#include "cli/commands.h"
#include "cli/csv_output.h"
#include "cli/input.h"
#include "core/processor.h"
#include "core/random.h"
#include "features/column_types.h"
#include "features/number_reader.h"
#include "features/statistics.h"
#include "shoal/error.h"

namespace shoal::cli {
namespace {

/// A column's numbers and how far they may move. It has none if it is copied as it is.
struct Jitter {
  std::vector<double> values;
  float reach = 0;
  int decimals = 0;
};

Jitter jitter_for(const Table& table, std::size_t column, double noise) {
  const InputColumn about = type_column(table, column, {});
  if (about.type != ColumnType::number) return {};
  std::vector<double> values(table.rows());
  NumberReader(table, column, about).read(0, values);
  Moments moments;
  moments.add(values, {});
  // Uniform on [-b, b] has the deviation b / sqrt(3).
  const auto reach = static_cast<float>(std::numbers::sqrt3 * noise * moments.deviation());
  if (!std::isnormal(reach)) return {};
  return {std::move(values), reach,
          std::max(0, 2 - static_cast<int>(std::floor(std::log10(reach))))};
}

}  // namespace

void grow(const Arguments& arguments) {
  if (!arguments.output.empty() && arguments.output != "-") check_output(arguments);
  Console console(arguments);
  DataFile file = read_input(arguments.data, arguments, arguments.reading, console);
  const Table& table = file.table;
  if (table.curves() != nullptr) throw DataError("grow takes tables, not curves");
  if (table.rows() == 0) throw DataError(arguments.data.string() + " has no rows of data");
  for (const std::string& name : expand_columns(arguments.roles.targets, table))
    file.targets.push_back(table.find(name));
  if (file.targets.empty()) throw OptionError("name the columns that get no noise with --target");

  std::vector<Jitter> jitters(table.columns().size());
  std::vector<std::string> names;
  for (std::size_t column = 0; column < jitters.size(); ++column) {
    if (table.columns()[column].discarded)
      throw DataError(table.describe(column) + " holds more free text than can be copied");
    if (!std::ranges::contains(file.targets, column))
      jitters[column] = jitter_for(table, column, arguments.noise);
    if (table.has_names()) names.push_back(csv_field(table.columns()[column].name));
  }

  const auto seed = static_cast<std::uint64_t>(arguments.options.random_state);
  write_csv(arguments.output, fmt::to_string(fmt::join(names, ",")), arguments.rows,
            thread_limit({}), [&](std::size_t row, std::string& text) {
              RandomStream random(seed, RandomUse::sample, 0, row);
              const std::size_t source = row % table.rows();
              for (std::size_t column = 0; const Jitter& jitter : jitters) {
                if (row == source || jitter.values.empty() || std::isnan(jitter.values[source])) {
                  append_cell(table, column, source, text);
                } else {
                  fmt::format_to(std::back_inserter(text), "{:.{}f}",
                                 jitter.values[source] + random.symmetric(jitter.reach),
                                 jitter.decimals);
                }
                if (++column < jitters.size()) text += ',';
              }
            });
}

}  // namespace shoal::cli
