#include "features/targets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <unordered_map>

#include "core/ranges.h"
#include "core/text.h"
#include "data/numbers.h"
#include "data/words.h"
#include "features/column_types.h"
#include "features/levels.h"
#include "features/number_reader.h"
#include "features/statistics.h"
#include "shoal/error.h"

namespace shoal {
namespace {

constexpr std::size_t kMostGuessedClasses = 20;

LevelRules rules_of(const TargetCodec& codec) {
  return {codec.missing_words, codec.literal_labels};
}

NumberReader number_reader(const TargetCodec& codec, const Table& targets, std::size_t column) {
  const bool numbers = codec.task == Task::regression;
  return {targets,
          column,
          {.type = numbers ? ColumnType::number : ColumnType::boolean,
           .missing_words = codec.missing_words},
          "; correct it, list it in missing_values (--missing), or make the task classification "
          "(--task)"};
}

Levels collect_labels(const TargetCodec& codec, const Table& labels) {
  std::optional<Levels> found = Levels::collect(labels, 0, rules_of(codec), kMaxClasses);
  if (found) return std::move(*found);
  throw DataError(
      fmt::format("the target has more than the limit of {}; numbers may need a regression",
                  count_of(kMaxClasses, "class")));
}

void recode(Buffer<std::int32_t>& codes, std::span<const std::int32_t> by_code) {
  for (std::int32_t& code : codes) code = code < 0 ? code : by_code[static_cast<std::size_t>(code)];
}

LabelKind label_kind(const Levels& found, bool literal) {
  const auto all = [&](auto test) { return std::ranges::all_of(found.levels, test); };
  if (literal) return LabelKind::text;
  if (all([](const auto& level) {
        return data::parse_boolean(level.spelling) && level.key != level.spelling;
      }))
    return LabelKind::boolean;
  if (!all([](const auto& level) {
        return std::abs(data::parse_number(level.key).value_or(1e300)) <= 0x1p53;
      }))
    return LabelKind::text;
  return all([](const auto& level) {
    return level.key.find_first_not_of("-0123456789") == std::string::npos;
  })
             ? LabelKind::integer
             : LabelKind::real;
}

/// Whether a column holds nothing but yes and no, in some spelling.
bool is_indicator(const Table& targets, std::size_t column, LevelRules rules) {
  const auto found = Levels::collect(targets, column, rules, 2);
  return found && std::ranges::all_of(found->levels, [](const Levels::Level& level) {
           return level.key == "0" || level.key == "1" || level.key == "-1" ||
                  data::parse_boolean(level.key);
         });
}

/// Each row's only column with a 1, or -1.
Buffer<std::int32_t> hot_columns(const TargetCodec& codec, const Table& targets) {
  const std::size_t width = targets.columns().size();
  const Buffer<float> marks = encode_numbers<float>(codec, targets, false);
  Buffer<std::int32_t> hot(targets.rows());
  for (std::size_t row = 0; row < hot.size(); ++row) {
    const auto mine = std::span(marks).subspan(row * width, width);
    hot[row] = std::ranges::count(mine, 1.0F) == 1
                   ? static_cast<std::int32_t>(std::ranges::find(mine, 1.0F) - mine.begin())
                   : -1;
  }
  return hot;
}

Task choose_task_for_several(const Dataset& data, LevelRules rules) {
  for (std::size_t column = 0; column < data.targets.columns().size(); ++column) {
    if (!is_indicator(data.targets, column, rules))
      return data.task ? Task::multilabel : Task::regression;
  }
  TargetCodec codec{.task = Task::multilabel,
                    .missing_words = {rules.missing_words.begin(), rules.missing_words.end()}};
  std::vector<bool> keep(data.targets.rows(), true);
  drop_missing_targets(codec, data.targets, keep);
  const auto hot = hot_columns(codec, Table(data.targets).filter(std::move(keep)));
  return !std::ranges::contains(hot, -1) ? Task::classification : Task::multilabel;
}

}  // namespace

std::vector<std::int32_t> TargetCodec::find_classes(std::span<const std::string> labels) const {
  std::unordered_map<std::string, std::int32_t> by_spelling;
  std::unordered_map<std::string, std::int32_t> by_key;
  for (std::int32_t i = 0; const std::string& label : classes) {
    by_spelling.emplace(label, i);
    by_key.emplace(data::level_key(label), i++);
  }
  std::vector<std::int32_t> found;
  for (const std::string& label : labels) {
    const auto exact = by_spelling.find(label);
    const auto alike = by_key.find(data::level_key(label));
    found.push_back(exact != by_spelling.end() ? exact->second
                                               : (alike != by_key.end() ? alike->second : -1));
  }
  return found;
}

Task choose_task(const Dataset& data, const Options& options) {
  const std::vector<std::string> missing_words =
      options.missing_values.value_or(std::vector<std::string>{});
  const LevelRules rules{missing_words, data.literal_labels};
  if (data.task == Task::regression || data.task == Task::multilabel) return *data.task;
  const bool of_classes = options.loss == Loss::log_loss || options.loss == Loss::error_rate;
  if (!data.task && options.loss > Loss::log_loss && !of_classes) return Task::regression;
  if (data.targets.columns().size() > 1) return choose_task_for_several(data, rules);
  if (data.task || data.literal_labels || of_classes || options.class_weight)
    return Task::classification;

  // A stray word among numbers makes it a regression, which then reports the word.
  const Census census(data.targets, 0, missing_words);
  if (!census.dominated_by(census.numbers)) return Task::classification;
  const auto found = Levels::collect(data.targets, 0, rules, kMostGuessedClasses);
  if (!found || census.numbers < census.cells || census.vague > 0 ||
      label_kind(*found, false) == LabelKind::real)
    return Task::regression;
  return found->levels.size() <= 2 || 2 * found->levels.size() <= census.cells
             ? Task::classification
             : Task::regression;
}

std::size_t drop_missing_targets(const TargetCodec& codec, const Table& targets,
                                 std::vector<bool>& keep) {
  std::size_t dropped = 0;
  const auto drop = [&](std::size_t row) {
    if (keep[row]) ++dropped;
    keep[row] = false;
  };
  const Column& first = targets.columns().front();
  if (codec.task == Task::classification && targets.columns().size() == 1 &&
      (first.words || first.discarded)) {
    const Levels found = collect_labels(codec, targets);
    for (std::size_t row = 0; found.missing > 0 && row < targets.rows(); ++row) {
      if (found.codes[row] < 0) drop(row);
    }
    return dropped;
  }
  for (std::size_t column = 0; column < targets.columns().size(); ++column) {
    number_reader(codec, targets, column)
        .for_each_piece([&](std::size_t row, std::span<const double> values) {
          for (std::size_t i = 0; i < values.size(); ++i) {
            if (std::isnan(values[i])) drop(row + i);
          }
        });
  }
  return dropped;
}

Buffer<std::int32_t> encode_labels(const TargetCodec& codec, const Table& targets) {
  if (codec.columns.size() > 1) {
    Buffer<std::int32_t> hot = hot_columns(codec, targets);
    const auto bad = std::ranges::find(hot, -1);
    if (bad == hot.end()) return hot;
    throw DataError(targets.describe(0, static_cast<std::size_t>(bad - hot.begin())) +
                    ": exactly one of the targets must be 1");
  }
  Levels found = collect_labels(codec, targets);
  std::vector<std::string> labels;
  labels.reserve(found.levels.size());
  for (const Levels::Level& level : found.levels) labels.push_back(level.spelling);
  const std::vector<std::int32_t> classes = codec.find_classes(labels);
  std::vector<std::string> unknown;
  std::size_t first_row = 0;
  for (std::size_t i = classes.size(); i-- > 0;) {
    if (classes[i] >= 0) continue;
    unknown.insert(unknown.begin(), labels[i]);
    first_row = found.levels[i].first_row;
  }
  if (!unknown.empty()) {
    throw DataError(fmt::format("{}: unknown label{} {}; the model's classes are {}",
                                targets.describe(0, first_row), unknown.size() > 1 ? "s" : "",
                                quote_some(unknown), quote_some(codec.classes)));
  }
  recode(found.codes, classes);
  return std::move(found.codes);
}

template <class T>
Buffer<T> encode_numbers(const TargetCodec& codec, const Table& targets, bool scaled) {
  const std::size_t width = targets.columns().size();
  Buffer<T> encoded(targets.rows() * width);
  for (std::size_t column = 0; column < width; ++column) {
    const TargetColumn about = scaled ? codec.columns[column] : TargetColumn{};
    number_reader(codec, targets, column)
        .for_each_piece([&](std::size_t row, std::span<const double> values) {
          for (const double given : values) {
            double value = (given - about.center) / about.spread;
            if (codec.task != Task::regression && value == -1) value = 0;
            if (codec.task != Task::regression && value != 0 && value != 1) {
              throw DataError(
                  fmt::format("{}: several class targets must each be 0 or 1, but this is {}",
                              targets.describe(column, row), given));
            }
            if (std::abs(value) > std::numeric_limits<T>::max())
              throw DataError(targets.describe(column, row) +
                              ": the target is too large for float32");
            encoded[row++ * width + column] = static_cast<T>(value);
          }
        });
  }
  return encoded;
}

template Buffer<float> encode_numbers(const TargetCodec&, const Table&, bool);
template Buffer<double> encode_numbers(const TargetCodec&, const Table&, bool);

Buffer<std::int32_t> fit_classes(TargetCodec& codec, const Table& labels) {
  Levels found = collect_labels(codec, labels);
  codec.label_kind = label_kind(found, codec.literal_labels && labels.columns().front().words);
  std::vector<std::size_t> order(found.levels.size());
  std::ranges::iota(order, 0UZ);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    const Levels::Level& level = found.levels[i];
    return std::pair(
        codec.label_kind == LabelKind::text ? std::nullopt : data::parse_number(level.key),
        std::string_view(level.spelling));
  });
  std::vector<std::int32_t> ranks(order.size());
  codec.classes.clear();
  for (const std::size_t level : order) {
    ranks[level] = static_cast<std::int32_t>(codec.classes.size());
    codec.classes.push_back(found.levels[level].spelling);
  }
  recode(found.codes, ranks);
  return std::move(found.codes);
}

void fit_scaling(TargetCodec& codec, const Table& targets, std::span<const float> weights,
                 Loss loss) {
  // A loss that resists outliers must not get its units from them.
  const bool robust = loss == Loss::huber || loss == Loss::quantile;
  const std::size_t step = divide_up(targets.rows(), std::size_t{1} << 16);
  for (std::size_t column = 0; column < codec.columns.size(); ++column) {
    Moments moments;
    std::vector<Distribution::Point> sample;
    number_reader(codec, targets, column)
        .for_each_piece([&](std::size_t row, std::span<const double> values) {
          moments.add(values, weights_of(weights, row, values.size()));
          for (std::size_t at = round_up(row, step); robust && at < row + values.size(); at += step)
            sample.push_back({values[at - row], weights.empty() ? 1 : weights[at]});
        });
    double center = loss == Loss::poisson ? 0 : moments.mean();
    double spread = loss == Loss::poisson ? moments.mean() : moments.deviation();
    if (robust) {
      constexpr double kNormalQuartileRange = 1.349;
      const Distribution distribution(std::move(sample));
      const double range = distribution.quantile(0.75) - distribution.quantile(0.25);
      center = distribution.quantile(0.5);
      if (range > 0) spread = range / kNormalQuartileRange;
    }
    if (!std::isfinite(spread))
      throw DataError(targets.describe(column) + " holds targets too large to scale");
    codec.columns[column].center = center;
    codec.columns[column].spread = spread > 0 ? spread : 1;
  }
}

}  // namespace shoal
