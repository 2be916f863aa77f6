#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "cuda/job.h"

namespace shoal::cuda {

/// All that needs the CUDA runtime. The plug-in implements it, and the tests emulate it. Failures
/// are DeviceErrors.
class Device {
 public:
  struct Properties {
    std::size_t multiprocessors = 0;
    std::size_t shared_bytes = 0;  // the most for one block
    /// Whether the blocks of a launch can wait for each other.
    bool cooperative = true;
  };

  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  virtual Properties properties() = 0;
  /// The memory lasts as long as the device. Null says that too little is free.
  virtual void* allocate(std::size_t bytes) = 0;
  /// In either direction. It waits for the launches before it, and returns once it is done.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;

  /// Makes the graph that `replay` starts.
  virtual void record(const Job& job, std::span<const Launch> launches) = 0;
  virtual void replay() = 0;
  virtual bool busy() = 0;
};

/// Loads the plug-in and opens the first visible GPU, or says which of them is missing.
std::unique_ptr<Device> open_device();

}  // namespace shoal::cuda

/// The plug-in's one symbol. The caller owns the result.
extern "C" [[gnu::visibility("default")]] shoal::cuda::Device* shoal_open_cuda();
