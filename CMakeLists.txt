cmake_minimum_required(VERSION 4.4)
project(shoal VERSION 0.1.0 LANGUAGES C CXX DESCRIPTION "Small and medium neural networks, trained fast")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Shoal needs GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}; name another in CXX")
endif()

option(SHOAL_TESTS "Build the C++ tests" OFF)
option(SHOAL_PYTHON "Build the Python extension" OFF)
option(SHOAL_CUDA "Build the CUDA plug-in if nvcc is found" ON)
option(SHOAL_UNITY "Compile the files of each folder as one" ON)
option(SHOAL_FUZZERS "Build the fuzzers, which need Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
# Where plug-ins are looked for, after LD_LIBRARY_PATH whatever the linker's default.
add_link_options(LINKER:--enable-new-dtags)
set(CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH $ORIGIN $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
include(cmake/Dependencies.cmake)
include(cmake/Unity.cmake)

# What every Shoal source is compiled with.
add_library(shoal_settings INTERFACE)
target_include_directories(shoal_settings INTERFACE include src)
target_link_libraries(shoal_settings INTERFACE
  hwy::hwy Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json Random123::Random123 ZLIB::ZLIB
  Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(shoal_settings INTERFACE SHOAL_VERSION="${PROJECT_VERSION}")
# The compiler may fuse no multiply-add of its own: an inlined copy would then round differently.
target_compile_options(shoal_settings INTERFACE
  -ffp-contract=off -fno-math-errno -fno-trapping-math -fno-semantic-interposition
  -Wall -Wextra -Wshadow -Wconversion)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # The baseline is x86-64-v2. The kernels are also built for AVX2 and AVX-512, and for nothing else.
  target_compile_options(shoal_settings INTERFACE -msse4.2)
  target_compile_definitions(shoal_settings INTERFACE
    HWY_DISABLE_PCLMUL_AES "HWY_DISABLED_TARGETS=(~(HWY_SSE4|HWY_AVX2|HWY_AVX3|HWY_EMU128|HWY_SCALAR))")
else()
  target_compile_definitions(shoal_settings INTERFACE HWY_COMPILE_ONLY_STATIC)
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cc)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(shoal_objects OBJECT ${library_sources})
target_link_libraries(shoal_objects PUBLIC shoal_settings)
shoal_compile_by_folder(shoal_objects)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cc)
add_executable(shoal_cli ${cli_sources})
target_link_libraries(shoal_cli PRIVATE shoal_objects CLI11::CLI11)
set_target_properties(shoal_cli PROPERTIES OUTPUT_NAME shoal)
shoal_compile_by_folder(shoal_cli)

# Shared, so that its users need none of its dependencies' headers.
add_library(shoal SHARED)
add_library(shoal::shoal ALIAS shoal)
target_link_libraries(shoal PRIVATE shoal_objects)
target_include_directories(shoal PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(shoal PUBLIC cxx_std_23)
set_target_properties(shoal PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_executable(swarm_table EXCLUDE_FROM_ALL bench/swarm_table.cc)
target_link_libraries(swarm_table PRIVATE shoal_objects)

if(SHOAL_CUDA)
  include(cmake/Cuda.cmake)
endif()
include(cmake/Install.cmake)
if(SHOAL_PYTHON)
  add_subdirectory(python)
endif()
if(SHOAL_TESTS OR SHOAL_FUZZERS)
  enable_testing()
  add_subdirectory(tests)
endif()
