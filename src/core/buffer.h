#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace shoal {

void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory, std::size_t bytes) noexcept;

/// Aligns to cache lines and leaves new elements uninitialised, so that a page costs memory only
/// once it is written. Large blocks come straight from the kernel and go back to it when freed.
template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class U>
  explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept {
    free_aligned(memory, count * sizeof(T));
  }
  void construct(T* place) { ::new (static_cast<void*>(place)) T; }
  void construct(T* place, const T& value) { std::construct_at(place, value); }
  bool operator==(const AlignedAllocator&) const = default;
};

/// `Buffer<T>(n)` is uninitialised; `Buffer<T>(n, 0)` is zeroed.
template <class T>
using Buffer = std::vector<T, AlignedAllocator<T>>;

}  // namespace shoal
