#include "train/supervisor.h"

#include <algorithm>
#include <condition_variable>
#include <numeric>

#include "core/ranges.h"
#include "shoal/error.h"

namespace shoal {
namespace {

constexpr std::chrono::milliseconds kAttentionSpan{10};

}  // namespace

void Supervisor::attend() {
  const Clock::time_point now = Clock::now();
  if (now < next_attention_) return;
  next_attention_ = now + kAttentionSpan;
  if (!stop_ && control_.should_stop && control_.should_stop()) stop_ = true;
  if (!control_.on_progress || fractions_.empty()) return;
  std::unique_lock lock(mutex_);
  Progress progress = progress_;
  progress.fraction =
      std::reduce(fractions_.begin(), fractions_.end()) / static_cast<double>(fractions_.size());
  lock.unlock();
  control_.on_progress(progress);
}

void Supervisor::poll() {
  if (std::this_thread::get_id() == caller_) attend();
  if (stop_) throw Interrupted();
}

void Supervisor::run_members(std::size_t members, Team& team,
                             const std::function<void(std::size_t, Team&)>& train) {
  fractions_.assign(members, 0);
  side_by_side_ = std::min(members, team.size());
  if (side_by_side_ == 1) {
    for (std::size_t member = 0; member < members && !stop_; ++member) train(member, team);
    return;
  }

  std::atomic<std::size_t> next = 0;
  std::size_t working = side_by_side_;
  std::condition_variable finished;
  const auto work = [&] {
    Team own(team.size() / side_by_side_);
    for (std::size_t member = next++; member < members && !stop_; member = next++)
      train(member, own);
    const std::scoped_lock lock(mutex_);
    if (--working == 0) finished.notify_one();
  };
  const auto watch = [&] {
    for (bool done = false; !done && !stop_;) {
      attend();
      std::unique_lock lock(mutex_);
      done = finished.wait_for(lock, kAttentionSpan, [&] { return working == 0; });
    }
  };
  Team(side_by_side_ + 1).run(side_by_side_ + 1, [&](std::size_t thread) {
    try {
      thread == 0 ? watch() : work();
    } catch (...) {
      stop_ = true;
      throw;
    }
  });
}

std::function<double()> Supervisor::timer(std::size_t member,
                                          std::optional<double> max_time) const {
  if (!max_time) return [] { return 0.0; };
  // What is left is shared evenly among the rounds of members that are still to come.
  const double begin = seconds();
  const std::size_t rounds =
      divide_up(fractions_.size() - member / side_by_side_ * side_by_side_, side_by_side_);
  const double allowed = std::max((*max_time - begin) / static_cast<double>(rounds), 1e-9);
  return [this, begin, allowed] { return (seconds() - begin) / allowed; };
}

void Supervisor::report(std::size_t member, double fraction) {
  const std::scoped_lock lock(mutex_);
  fractions_[member] = std::min(fraction, 1.0);
}

void Supervisor::report(const Progress& epoch) {
  const std::scoped_lock lock(mutex_);
  progress_ = epoch;
}

}  // namespace shoal
