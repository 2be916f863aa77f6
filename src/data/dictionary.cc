#include "data/dictionary.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace shoal::data {

std::int32_t Dictionary::add(std::string_view word) {
  if (2 * size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(word));
  for (std::size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.code < 0) {
      slot = {hash, static_cast<std::int32_t>(size())};
      ends_.push_back(text_.append(word).size());
      return slot.code;
    }
    if (slot.hash == hash && (*this)[static_cast<std::size_t>(slot.code)] == word) return slot.code;
  }
}

void Dictionary::grow() {
  const std::size_t count = std::max<std::size_t>(16, 2 * slots_.size());
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
    if (slot.code < 0) continue;
    std::size_t at = slot.hash;
    while (slots_[at & (count - 1)].code >= 0) ++at;
    slots_[at & (count - 1)] = slot;
  }
}

void Dictionary::clear() { *this = {}; }

std::shared_ptr<const std::vector<std::string>> Dictionary::share() const {
  if (size() == 0) return nullptr;
  auto words = std::make_shared<std::vector<std::string>>();
  words->reserve(size());
  for (std::size_t code = 0; code < size(); ++code) words->emplace_back((*this)[code]);
  return words;
}

}  // namespace shoal::data
