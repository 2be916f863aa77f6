# The GPU plug-in, which is built if nvcc is found. Each program finds it by its run path.

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: Shoal is built without its CUDA plug-in")
  return()
endif()

set(architectures 75-real 80-real 86-real 89-real 90)
if(DEFINED ENV{CUDAARCHS})
  set(architectures $ENV{CUDAARCHS})
endif()
enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(STATUS "nvcc is older than 12: Shoal is built without its CUDA plug-in")
  return()
endif()

# CMake knows this flag only from 3.25.2 on.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)

add_library(shoal_cuda MODULE src/cuda/plugin.cu)
target_include_directories(shoal_cuda PRIVATE include src)
# As on the CPU, denormals are flushed and only the formulas fuse multiply-adds. A build with
# the tests fails on a spill.
target_compile_options(shoal_cuda PRIVATE
  --expt-relaxed-constexpr --fmad=false --ftz=true --prec-div=false
  -Xptxas=--warn-on-spills,--warn-on-local-memory-usage
  $<$<BOOL:${SHOAL_TESTS}>:-Xptxas=--warning-as-error>)
target_link_options(shoal_cuda PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(shoal_cuda PROPERTIES
  CUDA_STANDARD 20 CUDA_EXTENSIONS OFF CUDA_ARCHITECTURES "${architectures}"
  OUTPUT_NAME shoal_cuda-${PROJECT_VERSION} CUDA_RUNTIME_LIBRARY Static CUDA_VISIBILITY_PRESET hidden)
add_dependencies(shoal_cli shoal_cuda)
install(TARGETS shoal_cuda LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
