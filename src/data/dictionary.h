#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shoal::data {

/// Numbers distinct words in the order in which they first come. The words lie end to end in one
/// string, so that a column of identifiers costs no allocation per cell.
class Dictionary {
 public:
  std::int32_t add(std::string_view word);
  void clear();

  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t code) const {
    return {text_.data() + ends_[code], ends_[code + 1] - ends_[code]};
  }

  /// The words for a `Column`: null if there are none.
  [[nodiscard]] std::shared_ptr<const std::vector<std::string>> share() const;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t code = -1;
  };

  void grow();

  std::string text_;
  std::vector<std::size_t> ends_{0};
  std::vector<Slot> slots_;  // open addressing, at most half full
};

}  // namespace shoal::data
