#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace shoal {

/// The most threads that a call may use. No value means the least of the affinity mask, the cgroup
/// quota and OMP_NUM_THREADS. As in joblib, -1 is that number too and -2 is one fewer.
std::size_t thread_limit(std::optional<std::int64_t> n_jobs);

/// The cores that the cgroup `group` under `root` and its ancestors allow, rounded up.
std::optional<std::size_t> cgroup_core_quota(const std::filesystem::path& root,
                                             std::filesystem::path group);

/// Throws Error if `what` needs more than the machine's memory, before the kernel would kill us.
void check_fits_in_memory(double bytes, std::string_view what);

/// Treats denormal floats as zero on this thread while it lives. Decaying moments reach them, and
/// some processors then run a hundred times slower.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  std::uint64_t saved_mode_;
};

}  // namespace shoal
