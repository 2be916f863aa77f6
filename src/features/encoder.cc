#include "features/encoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "shoal/error.h"

namespace shoal {
namespace {

/// Far outside any training data, yet its square fits a float.
constexpr double kFarthest = 1e15;

/// Written without an early exit, so that it is vectorised.
bool all_finite(std::span<const float> values) {
  constexpr std::int32_t kExponent = 0x7F80'0000;
  std::int32_t largest = 0;
  for (const float value : values)
    largest = std::max(largest, std::bit_cast<std::int32_t>(value) & kExponent);
  return largest != kExponent;
}

}  // namespace

Encoder::Encoder(Preprocessing preprocessing, std::vector<InputColumn> columns)
    : preprocessing_(preprocessing), columns_(std::move(columns)) {
  for (const InputColumn& column : columns_) {
    dense_width_ += column.dense_width();
    if (column.type == ColumnType::category) level_indices_.emplace_back(column.levels);
  }
  dense_width_ = std::max<std::size_t>(dense_width_, 1);
}

Encoder::CurveInputs Encoder::curve_inputs() const {
  for (std::size_t first = 0; const InputColumn& column : columns_) {
    if (column.curves) return {column.curves.get(), first};
    first += column.dense_width();
  }
  return {};
}

std::vector<std::size_t> Encoder::category_sizes() const {
  std::vector<std::size_t> sizes;
  for (const InputColumn& column : columns_) {
    if (column.type == ColumnType::category) sizes.push_back(column.levels.size() + 1);
  }
  return sizes;
}

void encode_values(const InputColumn& about, Preprocessing preprocessing,
                   std::span<const double> values, float* inputs, std::size_t stride) {
  // z / sqrt(1 + (z / 3)^2) bends towards 3 (Holzmueller and others, 2024).
  const float bend = preprocessing == Preprocessing::robust ? 1.0F / 9 : 0;
  const double center = about.center;
  const double scale = about.scale;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double scaled = (values[i] - center) * scale;
    const auto z = static_cast<float>(
        std::isnan(scaled) ? 0 : std::max(-kFarthest, std::min(kFarthest, scaled)));
    inputs[i * stride] = z / std::sqrt(1 + bend * z * z);
  }
  ++inputs;
  for (const double period : about.periods) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double turns = values[i] / period;
      const auto angle = static_cast<float>(2 * std::numbers::pi * (turns - std::floor(turns)));
      inputs[i * stride] = std::isnan(angle) ? 0 : std::sin(angle);
      inputs[i * stride + 1] = std::isnan(angle) ? 0 : std::cos(angle);
    }
    inputs += 2;
  }
  for (std::size_t i = 0; about.flags_missing && i < values.size(); ++i)
    inputs[i * stride] = std::isnan(values[i]) ? 1 : 0;
}

TableEncoder::TableEncoder(const Encoder& encoder, const Table& table)
    : encoder_(encoder),
      table_(table),
      readers_(encoder.columns().size()),
      word_codes_(encoder.columns().size()) {
  if (encoder.preprocessing() == Preprocessing::none &&
      encoder.row_width() == table.columns().size())
    matrix_ = table.float_matrix();
  auto index = encoder.level_indices_.begin();
  for (std::size_t i = 0; i < readers_.size(); ++i) {
    const InputColumn& about = encoder.columns()[i];
    if (about.used() && (about.curves != nullptr) != (table.columns()[i].curves != nullptr))
      throw DataError(table.describe(i) +
                      (about.curves ? " must hold curves" : " must not hold curves"));
    if (about.dense()) readers_[i].emplace(table, i, about);
    if (about.type != ColumnType::category) continue;
    if (table.columns()[i].discarded)
      throw DataError(table.describe(i) + " holds free text, not categories");
    if (const auto& words = table.columns()[i].words) {
      for (const std::string& word : *words)
        word_codes_[i].push_back(index->code(LevelRules{about.missing_words}.key(word)));
    }
    ++index;
  }
}

std::size_t TableEncoder::piece_rows() const {
  constexpr std::size_t kFloats = 1U << 15;
  const std::size_t rows =
      std::clamp<std::size_t>(kFloats / encoder_.row_width() / 64 * 64, 64, kPieceRows);
  return table_.curves() != nullptr ? std::min(rows, curves::cases_per_task(*table_.curves()))
                                    : rows;
}

void TableEncoder::encode_numbers(std::size_t column, Range rows, float* inputs) const {
  std::array<double, kPieceRows> memory;  // filled by the reader
  const auto values = std::span(memory).first(rows.size());
  readers_[column]->read(rows.begin, values);  // NOLINT(*-optional-access): dense columns have one
  const std::size_t stride = encoder_.row_width();
  if (encoder_.preprocessing() != Preprocessing::none) {
    encode_values(encoder_.columns()[column], encoder_.preprocessing(), values, inputs, stride);
    return;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!(std::abs(values[i]) <= std::numeric_limits<float>::max())) {
      throw DataError(
          fmt::format("{}: the value is {}, which needs a preprocessing other than none",
                      table_.describe(column, rows.begin + i),
                      std::isnan(values[i]) ? "missing (NaN)" : "too large for float32"));
    }
    inputs[i * stride] = static_cast<float>(values[i]);
  }
}

void TableEncoder::encode_levels(std::size_t column, const LevelIndex& index, Range rows,
                                 float* codes) const {
  std::array<double, kPieceRows> numbers;
  std::array<std::int32_t, kPieceRows> words;
  table_.read_numbers(column, rows.begin, std::span(numbers).first(rows.size()));
  table_.read_codes(column, rows.begin, std::span(words).first(rows.size()));
  const LevelRules rules{encoder_.columns()[column].missing_words};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::int32_t code = words[i] >= 0 ? word_codes_[column].at(static_cast<std::size_t>(words[i]))
                                      : index.code(numbers[i]);
    if (code == 0 && words[i] < 0 && !rules.missing_words.empty())
      code = index.code(rules.key(numbers[i]));
    codes[i * encoder_.row_width()] = static_cast<float>(code);
  }
}

const float* TableEncoder::encode(Range rows, float* room) const {
  const std::size_t width = encoder_.row_width();
  // If they are not finite, the long way below finds the cell to blame.
  if (in_place() && all_finite({matrix_ + rows.begin * width, rows.size() * width}))
    return matrix_ + rows.begin * width;

  std::size_t dense = 0;
  std::size_t category = 0;
  for (std::size_t column = 0; column < readers_.size(); ++column) {
    const InputColumn& about = encoder_.columns()[column];
    if (about.dense()) encode_numbers(column, rows, room + dense);
    if (about.curves) {
      std::vector<double> cases(rows.size());
      table_.read_numbers(column, rows.begin, cases);
      about.curves->encode(*table_.columns()[column].curves, cases, room + dense, width);
    }
    dense += about.dense_width();
    if (about.type != ColumnType::category) continue;
    encode_levels(column, encoder_.level_indices_[category], rows,
                  room + encoder_.dense_width() + category);
    ++category;
  }
  for (std::size_t row = 0; dense == 0 && row < rows.size(); ++row) room[row * width] = 0;
  return room;
}

}  // namespace shoal
