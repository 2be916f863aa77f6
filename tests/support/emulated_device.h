#pragma once

#include <deque>
#include <vector>

#include "cuda/device.h"

namespace shoal::test {

/// Runs the kernels' bodies on the CPU, over the grids that a GPU gets. Every array and each
/// block's shared memory is an allocation of its own, for AddressSanitizer, and begins as NaN.
class EmulatedDevice : public cuda::Device {
 public:
  static Properties usual() { return {3, std::size_t{64} << 10}; }

  explicit EmulatedDevice(Properties about = usual()) : about_(about) {}

  Properties properties() override { return about_; }
  void* allocate(std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void record(const cuda::Job& given, std::span<const cuda::Launch> steps) override;
  void replay() override;
  bool busy() override { return false; }

  std::size_t free_bytes = std::size_t{1} << 28;
  cuda::Job job;
  std::vector<cuda::Launch> launches;
  /// A result that depends on the order of blocks and threads would be a race on a GPU.
  bool backwards = false;

 private:
  Properties about_;
  std::deque<std::vector<unsigned char>> memories_;
};

}  // namespace shoal::test
