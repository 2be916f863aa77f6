// The one file that needs nvcc: the kernels' entry points, and Device over the CUDA runtime.

#include <cooperative_groups.h>
#include <cuda_runtime.h>

#include <algorithm>
#include <array>
#include <cub/warp/warp_reduce.cuh>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "cuda/device.h"
#include "cuda/kernels.h"
#include "shoal/error.h"

namespace shoal::cuda {
namespace {

struct DeviceBlock {
  std::uint32_t index;
  std::uint32_t count;
  std::byte* shared;

  template <class Work>
  __device__ __forceinline__ void each_thread(const Work& work) {
    work(threadIdx.x);
    __syncthreads();
  }

  template <class Nominate>
  __device__ __forceinline__ void choose(std::uint32_t nominees, const Nominate& nominate,
                                         Candidate& to) {
    if (threadIdx.x < kWarpThreads) {
      Candidate best = nobody();
      for (std::uint32_t i = threadIdx.x; i < nominees; i += kWarpThreads)
        best = Fitter{}(best, nominate(i));
      // A whole warp reduces by shuffles, and its storage is empty.
      cub::WarpReduce<Candidate>::TempStorage unused;
      best = cub::WarpReduce<Candidate>(unused).Reduce(best, Fitter{});
      if (threadIdx.x == 0) to = best;
    }
    __syncthreads();
  }
};

template <Kernel kKernel>
__global__ void __launch_bounds__(kBlockThreads, 1)
    entry(const __grid_constant__ Job job, std::uint32_t step) {
  extern __shared__ __align__(16) std::byte shared[];
  while (run_block<kKernel>(job, step++, DeviceBlock{blockIdx.x, gridDim.x, shared}))
    cooperative_groups::this_grid().sync();
}

const void* entry_of(Kernel kernel) {
  // In the order of the enumeration.
  const std::array entries{&entry<Kernel::score_off_chip>, &entry<Kernel::score_on_chip>,
                           &entry<Kernel::resident>,       &entry<Kernel::move>,
                           &entry<Kernel::settle>,         &entry<Kernel::crown>};
  return reinterpret_cast<const void*>(entries.at(static_cast<std::size_t>(kernel)));
}

std::string explain(cudaError_t status) {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "device cuda needs an NVIDIA driver, and none is installed";
  switch (status) {
    case cudaErrorInsufficientDriver:
      return "the NVIDIA driver is for CUDA " + std::to_string(driver / 1000) +
             ", but Shoal was built with CUDA " + std::to_string(CUDART_VERSION / 1000);
    case cudaErrorNoDevice:
      return "the NVIDIA driver sees no GPU; check nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorNoKernelImageForDevice:
      return "this GPU is too old: Shoal needs compute capability 7.5 or later";
    case cudaErrorMemoryAllocation:
      return "the GPU has too little free memory; use fewer particles, weights or rows";
    case cudaErrorInitializationError:
      return "CUDA could not start, as in a process that was forked after using it";
    default:
      return std::string("CUDA failed: ") + cudaGetErrorString(status);
  }
}

void check(cudaError_t status) {
  if (status != cudaSuccess) throw DeviceError(explain(status));
}

int current_device() {
  int device = 0;
  check(cudaGetDevice(&device));
  return device;
}

int attribute(cudaDeviceAttr which) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, current_device()));
  return value;
}

/// Mapping memory anew takes as long as a small fit, so the device's pool keeps a little.
void keep_some_memory() {
  constexpr std::uint64_t kKeptBytes = std::uint64_t{32} << 20;
  cudaMemPool_t pool = nullptr;
  std::uint64_t kept = 0;
  check(cudaDeviceGetMemPool(&pool, current_device()));
  check(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
  kept = std::max(kept, kKeptBytes);
  check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept));
}

/// Owns a handle of the runtime.
template <class Handle, cudaError_t (*kRelease)(Handle)>
struct Release {
  void operator()(Handle handle) const { kRelease(handle); }
};
template <class Handle, cudaError_t (*kRelease)(Handle)>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<Handle, kRelease>>;

class CudaDevice : public Device {
 public:
  CudaDevice() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    stream_.reset(stream);
    keep_some_memory();
    for (const Kernel kernel : {Kernel::score_on_chip, Kernel::resident}) {
      check(cudaFuncSetAttribute(entry_of(kernel), cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)));
    }
  }
  ~CudaDevice() override {
    for (void* memory : memories_) cudaFreeAsync(memory, stream_.get());
    cudaStreamSynchronize(stream_.get());
  }

  Properties properties() override {
    return {static_cast<std::size_t>(attribute(cudaDevAttrMultiProcessorCount)),
            static_cast<std::size_t>(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)),
            attribute(cudaDevAttrCooperativeLaunch) != 0};
  }

  void* allocate(std::size_t bytes) override {
    void* memory = nullptr;
    const cudaError_t status = cudaMallocAsync(&memory, bytes, stream_.get());
    if (status == cudaErrorMemoryAllocation) return nullptr;
    check(status);
    return memories_.emplace_back(memory);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_.get()));
    check(cudaStreamSynchronize(stream_.get()));
  }

  void record(const Job& job, std::span<const Launch> launches) override {
    cudaGraph_t graph = nullptr;
    check(cudaGraphCreate(&graph, 0));
    const Owned<cudaGraph_t, cudaGraphDestroy> owner(graph);
    cudaGraphNode_t last = nullptr;
    for (Launch launch : launches) {
      // The node keeps copies of the arguments.
      Job argument = job;
      std::array<void*, 2> arguments{&argument, &launch.step};
      cudaKernelNodeParams node{};
      node.func = const_cast<void*>(entry_of(launch.kernel));
      node.gridDim = dim3(launch.blocks);
      node.blockDim = dim3(kBlockThreads);
      node.sharedMemBytes = static_cast<unsigned>(launch.shared_bytes);
      node.kernelParams = arguments.data();
      const cudaGraphNode_t before = last;
      check(
          cudaGraphAddKernelNode(&last, graph, before ? &before : nullptr, before ? 1 : 0, &node));
      if (launch.kernel != Kernel::resident) continue;
      const cudaKernelNodeAttrValue all_at_once{.cooperative = 1};
      check(
          cudaGraphKernelNodeSetAttribute(last, cudaKernelNodeAttributeCooperative, &all_at_once));
    }
    cudaGraphExec_t ready = nullptr;
    check(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    graph_.reset(ready);
  }

  void replay() override { check(cudaGraphLaunch(graph_.get(), stream_.get())); }

  bool busy() override {
    const cudaError_t status = cudaStreamQuery(stream_.get());
    if (status != cudaErrorNotReady) check(status);
    return status == cudaErrorNotReady;
  }

 private:
  Owned<cudaStream_t, cudaStreamDestroy> stream_;
  std::vector<void*> memories_;
  Owned<cudaGraphExec_t, cudaGraphExecDestroy> graph_;
};

}  // namespace
}  // namespace shoal::cuda

shoal::cuda::Device* shoal_open_cuda() { return new shoal::cuda::CudaDevice; }
