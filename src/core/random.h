#pragma once

#include <Random123/philox.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace shoal {

/// Each use of randomness has a stream of its own, so that none can shift another.
enum class RandomUse : std::uint8_t {
  initial_weights,
  shuffle,
  dropout,
  split,
  sample,
  resample,
  swarm
};

constexpr std::uint32_t stream_number(RandomUse use, std::size_t member) {
  return static_cast<std::uint32_t>(member << 8 | static_cast<unsigned>(use));
}

/// Counter-based random numbers: the arguments alone fix the sequence, on any thread or machine.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, RandomUse use, std::size_t member = 0, std::uint64_t round = 0)
      : key_{{low(seed), low(seed >> 32)}},
        counter_{{0, low(round), low(round >> 32), stream_number(use, member)}} {}

  std::uint32_t next() {
    if (used_ == kBlockSize) {
      block_ = Philox{}(counter_, key_);
      ++counter_[0];
      used_ = 0;
    }
    return block_[used_++];
  }

  /// Uniform on [-bound, bound).
  float symmetric(float bound) { return bound * (static_cast<float>(next() >> 8) * 0x1p-23F - 1); }

  /// Uniform on [0, bound), but for a bias of at most bound / 2^32.
  std::uint32_t below(std::uint32_t bound) { return low(std::uint64_t{next()} * bound >> 32); }

 private:
  using Philox = r123::Philox4x32;
  static constexpr std::size_t kBlockSize = 4;

  static std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

  Philox::key_type key_;
  Philox::ctr_type counter_;
  Philox::ctr_type block_{};
  std::size_t used_ = kBlockSize;
};

/// SplitMix64's finaliser: every bit of the result depends on every bit of `x`.
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

/// Fisher-Yates. Unlike std::shuffle, it gives the same order with every standard library.
void shuffle(std::span<std::uint32_t> items, RandomStream random);

}  // namespace shoal
