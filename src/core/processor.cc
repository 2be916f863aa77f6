#include "core/processor.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>
#include <thread>

#include "core/ranges.h"
#include "shoal/error.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace shoal {
namespace {

#ifdef __x86_64__
constexpr std::uint64_t kFlushBits = 0x8040;  // FTZ and DAZ in MXCSR
std::uint64_t float_mode() { return _mm_getcsr(); }
void set_float_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#else
constexpr std::uint64_t kFlushBits = 1U << 24;  // FZ in AArch64's FPCR
std::uint64_t float_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_float_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#endif

std::optional<std::size_t> own_quota(const std::filesystem::path& folder) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return divide_up(static_cast<std::size_t>(quota), static_cast<std::size_t>(period));
}

std::size_t available_cores() {
  cpu_set_t mask;
  std::size_t cores = sched_getaffinity(0, sizeof mask, &mask) == 0
                          ? static_cast<std::size_t>(CPU_COUNT(&mask))
                          : std::max(1U, std::thread::hardware_concurrency());

  // Each line is "id:controllers:/group". Version 2 lists no controllers.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    if (controllers.empty() || controllers == "cpu" || controllers.starts_with("cpu,")) {
      const auto quota = cgroup_core_quota("/sys/fs/cgroup/" + controllers, group);
      cores = std::min(cores, quota.value_or(cores));
    }
  }

  // NOLINTNEXTLINE(concurrency-mt-unsafe): Shoal never writes the environment.
  if (const char* setting = std::getenv("OMP_NUM_THREADS")) {
    const std::size_t wanted = std::strtoul(setting, nullptr, 10);
    if (wanted > 0) cores = std::min(cores, wanted);
  }
  return cores;
}

}  // namespace

std::optional<std::size_t> cgroup_core_quota(const std::filesystem::path& root,
                                             std::filesystem::path group) {
  std::optional<std::size_t> least;
  for (group = group.relative_path();; group = group.parent_path()) {
    const auto quota = own_quota(root / group);
    if (quota && (!least || *quota < *least)) least = quota;
    if (group.empty()) return least;
  }
}

std::size_t thread_limit(std::optional<std::int64_t> n_jobs) {
  const std::int64_t jobs = n_jobs.value_or(-1);
  if (jobs == 0) throw OptionError("n_jobs is 0, but must be a number of threads, or -1 for all");
  if (jobs > 0) return static_cast<std::size_t>(jobs);
  const auto cores = static_cast<std::int64_t>(available_cores());
  return static_cast<std::size_t>(std::clamp<std::int64_t>(cores + 1 + jobs, 1, cores));
}

void check_fits_in_memory(double bytes, std::string_view what) {
  const double memory =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (bytes <= memory) return;
  throw Error(fmt::format("{} would take {:.1f} GB, but this machine has {:.1f} GB of memory", what,
                          bytes / 1e9, memory / 1e9));
}

FlushDenormals::FlushDenormals() : saved_mode_(float_mode()) {
  set_float_mode(saved_mode_ | kFlushBits);
}

FlushDenormals::~FlushDenormals() { set_float_mode(saved_mode_); }

}  // namespace shoal
