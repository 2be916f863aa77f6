#include "shoal/curves.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/ranges.h"
#include "core/text.h"
#include "data/curve_store.h"
#include "shoal/error.h"

namespace shoal {

void Curves::read(std::size_t index, std::size_t channel, double* to) const {
  const Case& one = cases[index];
  Numbers values = one.values;
  values.data = static_cast<const std::byte*>(values.data) +
                static_cast<std::ptrdiff_t>(channel) * one.channel_stride;
  values.read(0, {to, one.steps});
}

std::string Curves::describe(std::size_t index) const {
  return namer ? namer(index) : fmt::format("case {}", index + 1);
}

std::string Curves::describe_channel(std::size_t channel) const {
  return fmt::format("channel {}{}", channel + 1,
                     channel_names.empty() ? "" : " (" + quote(channel_names[channel]) + ")");
}

std::vector<Window> plan_windows(std::size_t steps, std::size_t size, std::size_t stride,
                                 bool blocks) {
  if (size < 2)
    throw OptionError(fmt::format("the window is {}, but must be at least 2 steps", size));
  if (stride == 0) stride = size / 2;
  // A block of four windows' length loses few at its ends. Two blocks are the fewest that validate.
  constexpr std::size_t kMostBlocks = 20;
  const std::size_t fewest = steps / size >= 2 ? 2 : 1;
  const std::size_t parts = blocks ? std::clamp(steps / size / 4, fewest, kMostBlocks) : 1;
  std::vector<Window> windows;
  for (std::size_t block = 0; block < parts; ++block) {
    const Range own = share(steps, block, parts);
    for (std::size_t i = 0; own.size() >= size && i <= (own.size() - size) / stride; ++i)
      windows.push_back({own.begin + i * stride, block});
  }
  return windows;
}

Curves data::CurveStore::finish(std::size_t channels) && {
  const auto kept = std::make_shared<CurveStore>(std::move(*this));
  Curves curves{.channels = channels, .owner = kept};
  const double* const shared = kept->grid.empty() ? nullptr : kept->grid.data();
  for (std::size_t first = 0; const std::size_t count : kept->steps) {
    curves.cases.push_back({Numbers::at(kept->values.data() + first * channels),
                            static_cast<std::ptrdiff_t>(count * sizeof(double)), count,
                            kept->times.empty() ? shared : kept->times.data() + first});
    first += count;
  }
  return curves;
}

}  // namespace shoal
