#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/buffer.h"
#include "shoal/table.h"

namespace shoal {

struct LevelRules {
  std::span<const std::string> missing_words{};
  /// Words are their own keys, and none means a missing value.
  bool literal = false;

  /// Empty for a missing value.
  [[nodiscard]] std::string key(const std::string& word) const;
  [[nodiscard]] std::string key(double number) const;
};

/// The distinct values of a column, in the order in which they first come.
struct Levels {
  struct Level {
    std::string key;
    std::string spelling;
    std::size_t first_row;
    std::size_t count = 0;
  };

  std::vector<Level> levels;
  /// For each row its level, or -1 if it is missing.
  Buffer<std::int32_t> codes;
  std::size_t missing = 0;

  /// Gives up, with no result, at more than `limit` levels.
  static std::optional<Levels> collect(const Table& table, std::size_t column, LevelRules rules,
                                       std::size_t limit);
};

/// Finds the codes of known levels. They start at 1, and any other value gets 0.
class LevelIndex {
 public:
  explicit LevelIndex(std::span<const std::string> keys);

  [[nodiscard]] std::int32_t code(const std::string& key) const;
  [[nodiscard]] std::int32_t code(double number) const;

 private:
  std::unordered_map<std::string, std::int32_t> by_key_;
  std::unordered_map<double, std::int32_t> by_number_;
  std::int32_t missing_ = 0;
};

}  // namespace shoal
