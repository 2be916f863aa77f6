#include "features/levels.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.h"
#include "data/numbers.h"
#include "data/words.h"
#include "features/number_reader.h"

namespace shoal {
namespace {

constexpr std::int32_t kUnseen = -2;

/// Numbers that share a key share this value.
double key_value(double number) {
  return number == std::trunc(number) ? number : static_cast<double>(static_cast<float>(number));
}

class Collector {
 public:
  Collector(const Column& column, LevelRules rules)
      : column_(column), rules_(rules), by_word_(column.words ? column.words->size() : 0, kUnseen) {
    by_small_number_.fill(kUnseen);
  }

  std::int32_t word(std::int32_t code, std::size_t row) {
    std::int32_t& level = by_word_.at(static_cast<std::size_t>(code));
    if (level == kUnseen) {
      const std::string& text = (*column_.words)[static_cast<std::size_t>(code)];
      level = add(rules_.key(text), rules_.literal ? text : std::string(trim(text)), row);
    }
    return level;
  }

  std::int32_t number(double value, std::size_t row) {
    if (std::isnan(value)) return -1;
    // Class labels are nearly always small whole numbers, and there are millions of them.
    const bool small = value >= 0 && value < kSmall && value == static_cast<int>(value);
    std::int32_t& level = small
                              ? by_small_number_[static_cast<std::size_t>(static_cast<int>(value))]
                              : by_number_.try_emplace(value, kUnseen).first->second;
    if (level == kUnseen) level = add(rules_.key(value), spell(value), row);
    return level;
  }

  Levels result;

 private:
  static constexpr int kSmall = 256;

  [[nodiscard]] std::string spell(double value) const {
    if (column_.unit == Column::Unit::boolean) return value == 0 ? "False" : "True";
    return data::level_key(value);
  }

  std::int32_t add(std::string key, std::string spelling, std::size_t row) {
    if (key.empty()) return -1;
    const auto [place, fresh] = by_key_.try_emplace(key, result.levels.size());
    if (fresh) result.levels.push_back({std::move(key), std::move(spelling), row});
    return place->second;
  }

  const Column& column_;
  LevelRules rules_;
  std::vector<std::int32_t> by_word_;
  std::array<std::int32_t, kSmall> by_small_number_{};
  std::unordered_map<double, std::int32_t> by_number_;
  std::unordered_map<std::string, std::int32_t> by_key_;
};

}  // namespace

std::string LevelRules::key(const std::string& word) const {
  if (literal) return word;
  return data::is_missing(trim(word)) || is_listed(word, missing_words) ? ""
                                                                        : data::level_key(word);
}

std::string LevelRules::key(double number) const {
  std::string key = data::level_key(number);
  return !literal && is_listed(key, missing_words) ? "" : key;
}

std::optional<Levels> Levels::collect(const Table& table, std::size_t column, LevelRules rules,
                                      std::size_t limit) {
  if (table.columns()[column].discarded) return std::nullopt;
  Collector collector(table.columns()[column], rules);
  Levels& result = collector.result;
  result.codes.resize(table.rows());
  std::vector<double> numbers(kPieceRows);
  for (std::size_t first = 0; first < table.rows(); first += kPieceRows) {
    const auto codes =
        std::span(result.codes).subspan(first, std::min(kPieceRows, table.rows() - first));
    table.read_codes(column, first, codes);
    table.read_numbers(column, first, std::span(numbers).first(codes.size()));
    for (std::size_t i = 0; i < codes.size(); ++i) {
      codes[i] = codes[i] >= 0 ? collector.word(codes[i], first + i)
                               : collector.number(numbers[i], first + i);
      ++(codes[i] < 0 ? result.missing : result.levels[static_cast<std::size_t>(codes[i])].count);
    }
    if (result.levels.size() > limit) return std::nullopt;
  }
  return std::move(result);
}

LevelIndex::LevelIndex(std::span<const std::string> keys) {
  std::int32_t code = 0;
  for (const std::string& key : keys) {
    by_key_.emplace(key, ++code);
    if (key.empty()) missing_ = code;
    if (const auto number = data::parse_number(key)) by_number_.emplace(key_value(*number), code);
  }
}

std::int32_t LevelIndex::code(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? 0 : found->second;
}

std::int32_t LevelIndex::code(double number) const {
  if (std::isnan(number)) return missing_;
  const auto found = by_number_.find(key_value(number));
  return found == by_number_.end() ? 0 : found->second;
}

}  // namespace shoal
