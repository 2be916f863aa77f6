#include "core/buffer.h"

#include <sys/mman.h>

#include <cstdint>

#include "core/ranges.h"

namespace shoal {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr std::size_t kMapFrom = std::size_t{128} << 10;
constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::byte* map(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::byte*>(memory);
}

std::size_t mapped_size(std::size_t bytes) {
  return bytes < kHugePage ? bytes : round_up(bytes, kHugePage);
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  if (bytes < kMapFrom) return ::operator new(bytes, kCacheLine);
  if (bytes < kHugePage) return map(bytes);

  // Shuffled rows and strided weights miss the TLB on small pages. Huge ones need alignment.
  const std::size_t size = mapped_size(bytes);
  std::byte* const region = map(size + kHugePage);
  const auto address = reinterpret_cast<std::uintptr_t>(region);
  const std::size_t lead = round_up(address, kHugePage) - address;
  if (lead > 0) munmap(region, lead);
  munmap(region + lead + size, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  madvise(region + lead, size, MADV_HUGEPAGE);
#endif
  return region + lead;
}

void free_aligned(void* memory, std::size_t bytes) noexcept {
  if (bytes < kMapFrom) {
    ::operator delete(memory, kCacheLine);
  } else {
    munmap(memory, mapped_size(bytes));
  }
}

}  // namespace shoal
