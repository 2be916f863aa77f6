# The GPU plug-in, which is built if nvcc is found. Each program finds it by its run path.

find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: Shoal is built without its CUDA plug-in")
  return()
endif()

# nvcc lags behind GCC, so the plug-in and the headers that it includes are C++20, and it gets the
# newest host compiler that nvcc accepts.
function(nvcc_accepts result compiler)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -ccbin ${compiler} -std=c++20 -E -x cu /dev/null
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(CMAKE_CUDA_HOST_COMPILER
  NAMES $ENV{CUDAHOSTCXX} g++ g++-15 g++-14 g++-13 g++-12 VALIDATOR nvcc_accepts)
if(NOT CMAKE_CUDA_HOST_COMPILER)
  message(WARNING "Shoal is built without its CUDA plug-in, which needs nvcc 12 or later and a g++ "
    "that it accepts; install an older g++, or name one in CUDAHOSTCXX")
  return()
endif()

set(architectures 75-real 80-real 86-real 89-real 90)
if(DEFINED ENV{CUDAARCHS})
  set(architectures $ENV{CUDAARCHS})
endif()
enable_language(CUDA)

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
