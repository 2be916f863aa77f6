#include "cuda/device.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "shoal/error.h"

namespace shoal::cuda {

std::unique_ptr<Device> open_device() {
  // The run path finds it. It stays loaded, because the CUDA runtime cannot be unloaded safely.
  void* plugin = dlopen("libshoal_cuda-" SHOAL_VERSION ".so", RTLD_NOW | RTLD_LOCAL);
  void* entry = plugin != nullptr ? dlsym(plugin, "shoal_open_cuda") : nullptr;
  if (entry == nullptr) {
    throw DeviceError(fmt::format(
        "device cuda needs Shoal's CUDA plug-in, which is not installed; build Shoal again with "
        "nvcc on the PATH ({})",
        dlerror()));  // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread.
  }
  return std::unique_ptr<Device>(reinterpret_cast<decltype(&shoal_open_cuda)>(entry)());
}

}  // namespace shoal::cuda
