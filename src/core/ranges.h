#pragma once

#include <cstddef>
#include <cstdint>

namespace shoal {

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return (value + divisor - 1) / divisor;
}

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return divide_up(value, multiple) * multiple;
}

/// For a size that some limit keeps within 32 bits.
constexpr std::uint32_t narrow(std::size_t size) { return static_cast<std::uint32_t>(size); }

struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] constexpr std::size_t size() const { return end - begin; }
};

/// Part `part` of `count` items that are dealt evenly into `parts` contiguous ranges.
constexpr Range share(std::size_t count, std::size_t part, std::size_t parts) {
  return {divide_up(count * part, parts), divide_up(count * (part + 1), parts)};
}

}  // namespace shoal
