#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "core/buffer.h"

namespace shoal::data {

/// Numbers distinct words in the order in which they first come. The words lie end to end in one
/// string, so that a column of identifiers costs no allocation per cell.
class Dictionary {
 public:
  std::int32_t add(std::string_view word) { return add(word, key_of(word, false)); }
  /// Returns the code here of each word of `other`.
  std::vector<std::int32_t> add_all(const Dictionary& other);
  void clear();

  /// The code of a word, or -1. It is faster if eight bytes can be read from the word's start.
  [[nodiscard]] std::int32_t find(std::string_view word, bool padded) const {
    return slots_.empty() ? -1 : slots_[place_of(word, key_of(word, padded))].code;
  }

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t code) const {
    return {text_.data() + ends_[code], ends_[code + 1] - ends_[code]};
  }

  /// The words for a `Column`: null if there are none.
  [[nodiscard]] std::shared_ptr<const std::vector<std::string>> share() const;

 private:
  struct Slot {
    std::uint64_t key = 0;
    std::int32_t code = -1;
  };

  static constexpr std::size_t kShort = 7;

  /// A short word is its own key, so that no branch follows its letters. A long one has its hash.
  static std::uint64_t key_of(std::string_view word, bool padded) {
    if (word.size() > kShort) return std::hash<std::string_view>{}(word) | 1ULL << 63;
    std::uint64_t letters = 0;
    if (padded) {
      std::memcpy(&letters, word.begin(), sizeof letters);
    } else {
      for (const char letter : word | std::views::reverse)
        letters = letters << 8 | static_cast<unsigned char>(letter);
    }
    return (letters & ((1ULL << 8 * word.size()) - 1)) | word.size() << 8 * kShort;
  }

  static std::size_t home_of(std::uint64_t key) {
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15 >> 32;
  }

  /// The word's slot, or the empty one that it would get.
  [[nodiscard]] std::size_t place_of(std::string_view word, std::uint64_t key) const {
    for (std::size_t at = home_of(key);; ++at) {
      at &= slots_.size() - 1;
      const Slot& slot = slots_[at];
      if (slot.code < 0 ||
          (slot.key == key &&
           (word.size() <= kShort || (*this)[static_cast<std::size_t>(slot.code)] == word)))
        return at;
    }
  }

  std::int32_t add(std::string_view word, std::uint64_t key);
  void grow();

  std::string text_;
  std::vector<std::size_t> ends_{0};
  Buffer<Slot> slots_;  // open addressing, at most half full
};

}  // namespace shoal::data
