#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "core/team.h"
#include "shoal/train.h"

namespace shoal {

/// Links the threads that train members with the caller, whose callbacks run on its own thread
/// only.
class Supervisor {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Supervisor(const FitControl& control) : control_(control) {}

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

  /// Throws Interrupted once the fit is to stop. On the caller's thread it also runs the callbacks.
  void poll();

  /// Calls `train(member, team)` for each member. With threads enough they train side by side,
  /// which needs no barriers.
  void run_members(std::size_t members, Team& team,
                   const std::function<void(std::size_t, Team&)>& train);

  /// For members that the caller trains one after another.
  void begin_rounds(std::size_t members) { fractions_.assign(members, 0); }

  /// The part of its time that a member has used, if all must end within `max_time`.
  [[nodiscard]] std::function<double()> timer(std::size_t member,
                                              std::optional<double> max_time) const;

  void report(std::size_t member, double fraction);
  void report(const Progress& epoch);

  [[nodiscard]] std::size_t side_by_side() const { return side_by_side_; }

 private:
  void attend();

  const FitControl& control_;
  const std::thread::id caller_ = std::this_thread::get_id();
  const Clock::time_point start_ = Clock::now();
  Clock::time_point next_attention_ = start_;
  std::size_t side_by_side_ = 1;
  std::atomic<bool> stop_ = false;

  std::mutex mutex_;
  Progress progress_;
  std::vector<double> fractions_;
};

}  // namespace shoal
