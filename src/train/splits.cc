#include "train/splits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "core/random.h"
#include "features/keys.h"
#include "shoal/error.h"

namespace shoal {
namespace {

/// Past this many units, their hashes are ranks enough: chance spreads the classes evenly.
constexpr std::size_t kMostDealtUnits = std::size_t{1} << 17;

std::uint64_t hash_row(const EncodedRows& rows, std::size_t row, std::uint64_t seed) {
  std::uint64_t hash = mix_bits(seed + 1);
  for (const float value : std::span(rows.samples().inputs + row * rows.width, rows.width))
    hash = std::rotl(hash ^ std::bit_cast<std::uint32_t>(value + 0.0F), 27) * 0x9E3779B97F4A7C15;
  return mix_bits(hash);
}

}  // namespace

Units Units::of_groups(const Table& groups) {
  const Levels found = read_groups(groups, 0, "group");
  Units units{Buffer<std::uint32_t>(groups.rows()), found.levels.size()};
  std::ranges::copy(found.codes, units.ranks.begin());
  return units;
}

Units Units::of_times(const Table& times, const Options& options) {
  const std::vector<double> moments = read_times(times, 0, options).values;
  Buffer<std::uint32_t> order(moments.size());
  std::ranges::iota(order, 0UZ);
  if (!std::ranges::is_sorted(moments))
    std::ranges::sort(order, {}, [&](std::uint32_t row) { return moments[row]; });
  Units units{Buffer<std::uint32_t>(moments.size()), 0, true};
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || moments[order[i]] != moments[order[i - 1]]) ++units.count;
    units.ranks[order[i]] = static_cast<std::uint32_t>(units.count - 1);
  }
  return units;
}

Units Units::of_identical_rows(const EncodedRows& rows, std::uint64_t seed) {
  Units units{Buffer<std::uint32_t>(rows.count)};
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  numbers.reserve(std::min(rows.count, kMostDealtUnits));
  for (std::size_t row = 0; row < rows.count; ++row) {
    units.ranks[row] = numbers.try_emplace(hash_row(rows, row, seed), numbers.size()).first->second;
    if (numbers.size() > kMostDealtUnits) return {{}, std::uint64_t{1} << 32, false, &rows, seed};
  }
  units.count = numbers.size();
  units.deal(rows.labels, seed);
  return units;
}

std::uint32_t Units::rank(std::size_t row) const {
  return hashed != nullptr ? static_cast<std::uint32_t>(hash_row(*hashed, row, hash_seed))
                           : ranks[row];
}

void Units::store_ranks() {
  ranks.resize(rows());
  for (std::size_t row = 0; row < ranks.size(); ++row) ranks[row] = rank(row);
  hashed = nullptr;
}

void Units::deal(std::span<const std::int32_t> labels, std::uint64_t seed) {
  std::vector<std::size_t> strata(count);
  for (std::size_t row = 0; row < labels.size(); ++row)
    strata[ranks[row]] = static_cast<std::size_t>(labels[row]);
  std::vector<double> sizes(std::ranges::max(strata) + 1);
  for (const std::size_t stratum : strata) ++sizes[stratum];

  // A unit's place is how far through its class it comes in a random order.
  std::vector<std::uint32_t> order(count);
  std::ranges::iota(order, 0UZ);
  shuffle(order, {seed, RandomUse::split});
  std::vector<double> seen(sizes.size());
  std::vector<double> places(count);
  for (const std::uint32_t unit : order)
    places[unit] = (seen[strata[unit]]++ + 0.5) / sizes[strata[unit]];
  if (sizes.size() > 1)
    std::ranges::stable_sort(order, {}, [&](std::uint32_t unit) { return places[unit]; });

  std::vector<std::uint32_t> dealt(count);
  for (std::uint32_t rank = 0; rank < count; ++rank) dealt[order[rank]] = rank;
  for (std::uint32_t& rank : ranks) rank = dealt[rank];
}

Split split_for_member(const Units& units, std::span<const std::int32_t> labels, double fraction,
                       std::size_t member) {
  const auto wanted =
      static_cast<std::uint64_t>(std::llround(fraction * static_cast<double>(units.count)));
  const std::uint64_t held = std::clamp<std::uint64_t>(wanted, 1, units.count - 1);
  const std::uint64_t first = units.by_time ? units.count - held : member * held % units.count;
  const auto in_window = [&](std::uint64_t rank) {
    return (rank < first ? rank + units.count : rank) - first < held;
  };

  std::vector<std::uint32_t> spared;
  if (!labels.empty() && !units.by_time) {
    std::vector<char> trained(static_cast<std::size_t>(std::ranges::max(labels)) + 1);
    for (std::size_t row = 0; row < labels.size(); ++row) {
      char& seen = trained[static_cast<std::size_t>(labels[row])];
      if (seen == 0 && !in_window(units.rank(row))) seen = 1;
    }
    for (std::size_t row = 0; row < labels.size(); ++row) {
      if (std::exchange(trained[static_cast<std::size_t>(labels[row])], 1) == 0)
        spared.push_back(units.rank(row));
    }
    std::ranges::sort(spared);
  }

  Split split;
  split.training.reserve(units.rows());
  for (std::uint32_t row = 0; row < units.rows(); ++row) {
    const std::uint32_t rank = units.rank(row);
    const bool validates = in_window(rank) && !std::ranges::binary_search(spared, rank);
    (validates ? split.validation : split.training).push_back(row);
  }
  return split;
}

}  // namespace shoal
