#include "support/emulated_device.h"

#include <array>
#include <cstring>

#include "cuda/kernels.h"
#include "shoal/error.h"

namespace shoal::test {
namespace {

using cuda::Kernel;

struct HostBlock {
  std::uint32_t index;
  std::uint32_t count;
  std::byte* shared;
  bool backwards;

  template <class Work>
  void each_thread(const Work& work) {
    for (std::uint32_t i = 0; i < cuda::kBlockThreads; ++i)
      work(backwards ? cuda::kBlockThreads - 1 - i : i);
  }

  template <class Nominate>
  void choose(std::uint32_t nominees, const Nominate& nominate, cuda::Candidate& to) {
    cuda::Candidate best = cuda::nobody();
    for (std::uint32_t i = 0; i < nominees; ++i)
      best = cuda::Fitter{}(best, nominate(backwards ? nominees - 1 - i : i));
    to = best;
  }
};

}  // namespace

void* EmulatedDevice::allocate(std::size_t bytes) {
  if (bytes > free_bytes) return nullptr;
  free_bytes -= bytes;
  return memories_.emplace_back(bytes, 0xFF).data();
}

void EmulatedDevice::copy(void* to, const void* from, std::size_t bytes) {
  std::memcpy(to, from, bytes);
}

void EmulatedDevice::record(const cuda::Job& given, std::span<const cuda::Launch> steps) {
  job = given;
  launches.assign(steps.begin(), steps.end());
}

void EmulatedDevice::replay() {
  using cuda::run_block;
  static constexpr std::array kBodies{
      &run_block<Kernel::score_off_chip, HostBlock>, &run_block<Kernel::score_on_chip, HostBlock>,
      &run_block<Kernel::resident, HostBlock>,       &run_block<Kernel::move, HostBlock>,
      &run_block<Kernel::settle, HostBlock>,         &run_block<Kernel::crown, HostBlock>};
  for (const cuda::Launch& launch : launches) {
    const bool resident = launch.kernel == Kernel::resident;
    if (launch.blocks == 0 || launch.shared_bytes > about_.shared_bytes ||
        (resident && launch.blocks > about_.multiprocessors))
      throw DeviceError("a GPU would refuse this launch");
    std::vector shared(launch.blocks, std::vector(launch.shared_bytes, std::byte{0xFF}));
    bool more = true;
    for (std::uint32_t step = launch.step; more; ++step) {
      for (std::uint32_t i = 0; i < launch.blocks; ++i) {
        const std::uint32_t index = backwards ? launch.blocks - 1 - i : i;
        more = kBodies.at(static_cast<std::size_t>(launch.kernel))(
            job, step, {index, launch.blocks, shared[index].data(), backwards});
      }
    }
  }
}

}  // namespace shoal::test
