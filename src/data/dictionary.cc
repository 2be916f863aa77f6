#include "data/dictionary.h"

#include <algorithm>
#include <utility>

namespace shoal::data {

std::int32_t Dictionary::add(std::string_view word, std::uint64_t key) {
  if (2 * size() >= slots_.size()) grow();
  Slot& slot = slots_[place_of(word, key)];
  if (slot.code < 0) {
    slot = {key, static_cast<std::int32_t>(size())};
    ends_.push_back(text_.append(word).size());
  }
  return slot.code;
}

std::vector<std::int32_t> Dictionary::add_all(const Dictionary& other) {
  std::vector<std::uint64_t> keys(other.size());
  for (const Slot& slot : other.slots_) {
    if (slot.code >= 0) keys[static_cast<std::size_t>(slot.code)] = slot.key;
  }
  // A column of identifiers outgrows the cache, so slots are asked for well before their turn.
  constexpr std::size_t kAhead = 16;
  std::vector<std::int32_t> codes(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    codes[i] = add(other[i], keys[i]);
    if (i + kAhead < keys.size())
      __builtin_prefetch(&slots_[home_of(keys[i + kAhead]) & (slots_.size() - 1)]);
  }
  return codes;
}

void Dictionary::grow() {
  const std::size_t count = std::max<std::size_t>(16, 2 * slots_.size());
  for (const Slot& slot : std::exchange(slots_, Buffer<Slot>(count))) {
    if (slot.code < 0) continue;
    std::size_t at = home_of(slot.key);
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
