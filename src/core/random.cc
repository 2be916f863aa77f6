#include "core/random.h"

#include <algorithm>
#include <array>
#include <utility>

namespace shoal {

void shuffle(std::span<std::uint32_t> items, RandomStream random) {
  // SplitMix64, seeded from the stream. Philox would take a tenth of a narrow network's epoch.
  std::uint64_t counter = std::uint64_t{random.next()} << 32;
  counter |= random.next();
  // Partners are drawn a group ahead of their swaps, so that their cache misses overlap.
  std::array<std::uint32_t, 64> partners{};
  for (std::size_t first = 0; first < items.size(); first += partners.size()) {
    const std::size_t count = std::min(partners.size(), items.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t bits = mix_bits(counter += 0x9E3779B97F4A7C15) >> 32;
      partners[i] = static_cast<std::uint32_t>(bits * (first + i + 1) >> 32);
      __builtin_prefetch(&items[partners[i]]);
    }
    for (std::size_t i = 0; i < count; ++i) std::swap(items[first + i], items[partners[i]]);
  }
}

}  // namespace shoal
