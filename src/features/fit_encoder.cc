#include "features/fit_encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.h"
#include "core/text.h"
#include "data/limits.h"
#include "features/column_types.h"
#include "features/fit_curves.h"
#include "features/statistics.h"
#include "shoal/error.h"

namespace shoal {
namespace {

using Edges = std::vector<std::vector<float>>;
using Point = Distribution::Point;

constexpr double kDay = 86'400;
constexpr double kWeek = 7 * kDay;
constexpr double kYear = 365.2425 * kDay;

/// Rising rows from which quantiles are estimated: one from each of equal stretches.
std::vector<std::size_t> sample_rows(const Table& table) {
  const std::size_t wanted =
      std::clamp<std::size_t>((std::size_t{1} << 21) / table.columns().size(), 2048, 32'768);
  std::vector<std::size_t> rows(std::min(wanted, table.rows()));
  RandomStream random(0, RandomUse::sample);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Range stretch = share(table.rows(), i, rows.size());
    rows[i] = stretch.begin + random.below(static_cast<std::uint32_t>(stretch.size()));
  }
  return rows;
}

/// The cycles that the dates repeat and resolve.
std::vector<double> choose_periods(const Moments& moments, std::span<const Point> sample) {
  const auto varies_within = [&](double period) {
    return std::ranges::any_of(sample, [&](Point point) {
      return std::fmod(point.value - sample.front().value, period) != 0;
    });
  };
  const double span = moments.most() - moments.least();
  std::vector<double> periods;
  if (span >= kDay && varies_within(kDay)) periods.push_back(kDay);
  if (span >= 2 * kWeek && varies_within(kWeek)) periods.push_back(kWeek);
  if (span >= 0.9 * kYear) periods.push_back(kYear);
  return periods;
}

class ColumnFitter {
 public:
  ColumnFitter(const Table& table, const EncoderRequest& request)
      : table_(table),
        request_(request),
        preprocessing_(request.options.preprocessing.value_or(Preprocessing::robust)),
        sample_rows_(sample_rows(table)) {}

  void fit_numbers(std::size_t column, InputColumn& about, Edges& edges) const {
    const bool sampled = preprocessing_ == Preprocessing::robust || about.type == ColumnType::date;
    Moments moments;
    std::vector<Point> sample;
    auto next = sample_rows_.begin();
    NumberReader(table_, column, about, kStrayRemedy)
        .for_each_piece([&](std::size_t first, std::span<const double> values) {
          moments.add(values, weights_of(request_.weights, first, values.size()));
          for (; sampled && next != sample_rows_.end() && *next < first + values.size(); ++next) {
            if (!std::isnan(values[*next - first]))
              sample.push_back({values[*next - first], weight(*next)});
          }
        });
    about.flags_missing = moments.has_missing();
    if (moments.empty()) {
      if (!request_.incremental) about.type = ColumnType::empty;
      return;
    }
    if (about.type == ColumnType::date) about.periods = choose_periods(moments, sample);

    double spread = moments.deviation();
    about.center = moments.mean();
    if (preprocessing_ == Preprocessing::robust && !sample.empty()) {
      const Distribution distribution(sample);
      about.center = distribution.quantile(0.5);
      spread = distribution.quantile(0.75) - distribution.quantile(0.25);
      if (spread == 0) spread = moments.most() / 2 - moments.least() / 2;
    }
    if (!std::isfinite(spread) || !std::isfinite(about.center)) {
      throw DataError(table_.describe(column) + " holds numbers too large to scale");
    }
    const double constant_scale =
        request_.incremental ? 1 / std::max(1.0, std::abs(about.center)) : 0;
    about.scale = std::isfinite(1 / spread) ? 1 / spread : constant_scale;
    if (request_.bins > 1 && !sample.empty()) edges = find_edges(about, std::move(sample));
  }

  void fit_levels(std::size_t column, InputColumn& about) const {
    const auto found = Levels::collect(table_, column, {about.missing_words}, data::kMaxWords);
    if (!found) {
      throw DataError(fmt::format("{} has more than the limit of {} for a category",
                                  table_.describe(column),
                                  count_of(data::kMaxWords, "distinct value")));
    }
    std::vector<std::pair<double, std::string>> levels{{0, ""}};
    for (const Levels::Level& level : found->levels) levels.emplace_back(0, level.key);
    for (std::size_t row = 0; row < table_.rows(); ++row)
      levels[static_cast<std::size_t>(found->codes[row]) + 1].first -= weight(row);
    if (found->missing == 0) levels.erase(levels.begin());
    const double total = std::transform_reduce(levels.begin(), levels.end(), 0.0, std::plus{},
                                               [](const auto& level) { return level.first; });

    // Frequent levels first, then by key, so that the order of the rows does not matter.
    std::ranges::sort(levels);
    about.shares = {0};
    for (auto& [negated_weight, key] : levels) {
      const auto share = static_cast<float>(negated_weight / total);
      if (about.levels.size() < kMaxLevels) {
        about.levels.push_back(std::move(key));
        about.shares.push_back(share);
      } else {
        about.shares.front() += share;
      }
    }
  }

 private:
  [[nodiscard]] double weight(std::size_t row) const {
    return request_.weights.empty() ? 1 : static_cast<double>(request_.weights[row]);
  }

  [[nodiscard]] Edges find_edges(const InputColumn& about, std::vector<Point> sample) const {
    std::vector<double> values;
    values.reserve(sample.size());
    for (const Point& point : sample) values.push_back(point.value);
    const std::size_t width = about.dense_width();
    std::vector<float> inputs(values.size() * width);
    encode_values(about, preprocessing_, values, inputs.data(), width);

    Edges edges(width);
    for (std::size_t input = 0; input < width; ++input) {
      for (std::size_t i = 0; i < sample.size(); ++i) sample[i].value = inputs[i * width + input];
      const Distribution distribution(sample);
      if (distribution.distinct() < 3) continue;
      for (const double edge : distribution.edges(request_.bins)) {
        // Any narrower, and a bin would turn rounding errors into signal.
        if (edges[input].empty() || edge - edges[input].back() > 1e-5)
          edges[input].push_back(static_cast<float>(edge));
      }
      if (edges[input].size() < 3) edges[input].clear();
    }
    return edges;
  }

  const Table& table_;
  const EncoderRequest& request_;
  Preprocessing preprocessing_;
  std::vector<std::size_t> sample_rows_;
};

std::vector<std::optional<ColumnType>> forced_types(const Table& table, const Options& options) {
  std::vector<std::optional<ColumnType>> types(table.columns().size());
  const auto force = [&](const std::optional<std::vector<std::string>>& names, ColumnType type) {
    for (const std::string& name : names.value_or(std::vector<std::string>{})) {
      const std::size_t column = table.find(name);
      if (types[column].value_or(type) != type)
        throw OptionError(table.describe(column) + " cannot be both a category and a number");
      types[column] = type;
    }
  };
  force(options.categorical_features, ColumnType::category);
  force(options.numeric_features, ColumnType::number);
  return types;
}

}  // namespace

FittedEncoder fit_encoder(const Table& table, const EncoderRequest& request, Team& team,
                          const Poll& poll) {
  const Preprocessing preprocessing = request.options.preprocessing.value_or(Preprocessing::robust);
  std::vector<InputColumn> columns;
  for (const Column& column : table.columns()) {
    InputColumn& about =
        columns.emplace_back(InputColumn{.name = column.name, .position = column.position});
    if (!column.curves) continue;
    about.type = ColumnType::curves;
    about.curves = std::make_shared<curves::CurveEncoder>(
        fit_curves(table, columns.size() - 1, request, sample_rows(table), team, poll));
  }
  if (preprocessing == Preprocessing::none) return {Encoder(preprocessing, std::move(columns)), {}};

  const auto forced = forced_types(table, request.options);
  const ColumnFitter fitter(table, request);
  std::vector<Edges> edges(columns.size());
  team.for_each(columns.size(), (std::size_t{1} << 20) / table.rows(), poll,
                [&](std::size_t i, std::size_t /*thread*/) {
                  if (!columns[i].curves)
                    columns[i] = type_column(table, i, request.options, forced[i]);
                  if (columns[i].dense()) fitter.fit_numbers(i, columns[i], edges[i]);
                  if (columns[i].type == ColumnType::category) fitter.fit_levels(i, columns[i]);
                  edges[i].resize(columns[i].dense_width());
                });
  if (std::ranges::none_of(columns, &InputColumn::used)) {
    throw DataError(
        "every input is empty, an identifier or free text; categorical_features (--categorical) "
        "and "
        "numeric_features (--numeric) override that");
  }

  FittedEncoder fitted{Encoder(preprocessing, std::move(columns)), {}};
  for (Edges& part : edges) fitted.bin_edges.append_range(part);
  fitted.bin_edges.resize(fitted.encoder.dense_width());
  return fitted;
}

std::vector<Note> describe_columns(const Encoder& encoder, const Options& options) {
  std::vector<Note> notes;
  const auto list = [&](std::string_view heading, const auto& chosen) {
    std::vector<std::string> names;
    for (const InputColumn& column : encoder.columns()) {
      if (chosen(column)) names.push_back(label_of(column));
    }
    if (names.empty()) return;
    notes.push_back({fmt::format("{} ({}): {}.", heading, names.size(), list_some(names)),
                     heading.starts_with("Left out")});
  };
  if (const curves::CurveEncoder* found = encoder.curve_inputs().encoder)
    notes.push_back({fmt::format("Curves: {}.", describe_curves(found->about()))});
  using enum ColumnType;
  for (const auto& [type, heading] : {std::pair{number, "Numbers"},
                                      {boolean, "Booleans"},
                                      {date, "Dates"},
                                      {category, "Categories"},
                                      {identifier, "Left out as identifiers or free text"},
                                      {empty, "Left out as empty"}}) {
    list(heading, [wanted = type](const InputColumn& column) { return column.type == wanted; });
  }
  list("With missing values",
       [](const InputColumn& column) { return column.dense() && column.flags_missing; });
  const std::size_t given = options.missing_values ? options.missing_values->size() : 0;
  for (const InputColumn& column : encoder.columns()) {
    if (column.missing_words.size() > given) {
      const std::string words = quote_some(std::span(column.missing_words).subspan(given));
      notes.push_back(
          {fmt::format("Taken as missing among the numbers of {}: {}.", label_of(column), words),
           true});
    }
    if (!column.shares.empty() && column.shares.front() > 0) {
      notes.push_back({fmt::format("Kept the {} of {}; rarer ones count as unseen.",
                                   count_of(kMaxLevels, "most frequent level"), label_of(column)),
                       true});
    }
  }
  return notes;
}

}  // namespace shoal
