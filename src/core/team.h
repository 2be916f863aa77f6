#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

namespace shoal {

/// Long work calls this on the calling thread about every ten milliseconds. It ends the work by
/// throwing.
using Poll = std::function<void()>;

/// A rising count that threads can wait on. A waiter spins, then yields, then sleeps: steps last
/// microseconds, yet a team with more threads than free cores must not burn them.
class alignas(64) Signal {
 public:
  void raise();
  void wait_for(std::uint64_t count);
  [[nodiscard]] std::uint64_t count() const { return count_.load(); }

 private:
  std::atomic<std::uint64_t> count_{0};
  std::atomic<int> sleepers_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
};

/// The threads of one call into the library. They start on first use and end with the team, so
/// none is left over to hang a forked child.
class Team {
 public:
  explicit Team(std::size_t size) : size_(size) {}
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `job(thread)` on `threads <= size()` threads, of which the caller is number 0.
  /// Rethrows the exception of the lowest thread that threw.
  void run(std::size_t threads, const std::function<void(std::size_t)>& job);

  /// Calls `job(item, thread)` for each item in [0, count). Each thread takes a contiguous share,
  /// so the exception that comes out is that of the first bad item.
  void for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& job);

  /// The same in waves of `wave` items, with `poll` before each.
  void for_each(std::size_t count, std::size_t wave, const Poll& poll,
                const std::function<void(std::size_t, std::size_t)>& job);

  /// Waits for all threads of the current `run`. A job that uses it must not throw.
  void barrier();

 private:
  struct Worker {
    Signal start;
    std::exception_ptr failure;
    std::jthread thread;
  };

  void serve(Worker& worker, std::size_t thread);

  Signal finished_;
  Signal released_;
  alignas(64) std::atomic<std::size_t> arrived_{0};
  alignas(64) std::size_t size_;
  std::size_t active_ = 1;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::deque<Worker> workers_;
};

}  // namespace shoal
