#include "core/random.h"

#include <algorithm>
#include <array>
#include <utility>

namespace shoal {

void shuffle(std::span<std::uint32_t> items, RandomStream random) {
  // Partners are drawn a group ahead of their swaps, so that their cache misses overlap.
  std::array<std::uint32_t, 64> partners{};
  for (std::size_t first = 0; first < items.size(); first += partners.size()) {
    const std::size_t count = std::min(partners.size(), items.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      partners[i] = random.below(static_cast<std::uint32_t>(first + i + 1));
      __builtin_prefetch(&items[partners[i]]);
    }
    for (std::size_t i = 0; i < count; ++i) std::swap(items[first + i], items[partners[i]]);
  }
}

}  // namespace shoal
