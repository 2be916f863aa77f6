#include "core/team.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "core/ranges.h"

namespace shoal {

void Signal::raise() {
  count_.fetch_add(1);
  if (sleepers_.load() > 0) {
    const std::scoped_lock lock(mutex_);
    wake_.notify_all();
  }
}

void Signal::wait_for(std::uint64_t count) {
  constexpr int kSpins = 128;
  constexpr std::chrono::microseconds kYieldTime{500};
  const auto reached = [&] { return count_.load() >= count; };

  for (int spin = 0; spin < kSpins; ++spin) {
    if (reached()) return;
    hwy::Pause();
  }
  const auto deadline = std::chrono::steady_clock::now() + kYieldTime;
  while (std::chrono::steady_clock::now() < deadline) {
    if (reached()) return;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  sleepers_.fetch_add(1);
  wake_.wait(lock, reached);
  sleepers_.fetch_sub(1);
}

Team::~Team() {
  job_ = nullptr;
  for (Worker& worker : workers_) worker.start.raise();
}

void Team::serve(Worker& worker, std::size_t thread) {
  for (std::uint64_t round = 1;; ++round) {
    worker.start.wait_for(round);
    if (job_ == nullptr) return;
    try {
      (*job_)(thread);
    } catch (...) {
      worker.failure = std::current_exception();
    }
    finished_.raise();
  }
}

void Team::run(std::size_t threads, const std::function<void(std::size_t)>& job) {
  const std::size_t helpers = threads - 1;
  while (workers_.size() < helpers) {
    Worker& worker = workers_.emplace_back();
    worker.thread = std::jthread(&Team::serve, this, std::ref(worker), workers_.size());
  }
  job_ = &job;
  active_ = threads;
  const std::uint64_t all_finished = finished_.count() + helpers;
  for (std::size_t i = 0; i < helpers; ++i) workers_[i].start.raise();

  std::exception_ptr failure;
  try {
    job(0);
  } catch (...) {
    failure = std::current_exception();
  }
  finished_.wait_for(all_finished);
  for (Worker& worker : workers_) {
    if (auto theirs = std::exchange(worker.failure, nullptr); !failure) failure = theirs;
  }
  if (failure) std::rethrow_exception(failure);
}

void Team::for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job) {
  const std::size_t threads = std::clamp<std::size_t>(count, 1, size_);
  run(threads, [&](std::size_t thread) {
    const Range items = share(count, thread, threads);
    for (std::size_t item = items.begin; item < items.end; ++item) job(item, thread);
  });
}

void Team::for_each(std::size_t count, std::size_t wave, const Poll& poll,
                    const std::function<void(std::size_t, std::size_t)>& job) {
  wave = round_up(std::max<std::size_t>(wave, 1), size_);
  for (std::size_t first = 0; first < count; first += wave) {
    if (poll) poll();
    for_each(std::min(wave, count - first),
             [&](std::size_t item, std::size_t thread) { job(first + item, thread); });
  }
}

void Team::barrier() {
  if (active_ == 1) return;
  const std::uint64_t release = released_.count() + 1;
  if (arrived_.fetch_add(1) + 1 < active_) {
    released_.wait_for(release);
    return;
  }
  arrived_.store(0, std::memory_order_relaxed);
  released_.raise();
}

}  // namespace shoal
