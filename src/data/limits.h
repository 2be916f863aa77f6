#pragma once

#include <cstddef>

namespace shoal::data {

inline constexpr std::size_t kMaxColumns = 100'000;
inline constexpr std::size_t kMaxFieldBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxRowBytes = std::size_t{16} << 20;

/// A column with more distinct words than this is free text, and a reader lets it go.
inline constexpr std::size_t kMaxWords = std::size_t{1} << 20;
inline constexpr std::size_t kMaxWordBytes = std::size_t{64} << 20;

}  // namespace shoal::data
