# Installed packages come first. A pinned release is fetched for any that is missing.

include(FetchContent)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

macro(shoal_dependency name repository tag)
  FetchContent_Declare(${name}
    GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON ${ARGN})
  FetchContent_MakeAvailable(${name})
endmacro()

foreach(extra HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_INSTALL HWY_ENABLE_TESTS FMT_INSTALL
        INSTALL_GTEST)
  set(${extra} OFF CACHE BOOL "")
endforeach()
set(FMT_SYSTEM_HEADERS ON CACHE BOOL "")

shoal_dependency(hwy google/highway 1.4.0 FIND_PACKAGE_ARGS 1.0.3)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()
shoal_dependency(fmt fmtlib/fmt 12.2.0 FIND_PACKAGE_ARGS 9)
shoal_dependency(nlohmann_json nlohmann/json v3.12.0 FIND_PACKAGE_ARGS 3.11)
shoal_dependency(CLI11 CLIUtils/CLI11 v2.7.2 FIND_PACKAGE_ARGS 2.1)
if(SHOAL_TESTS)
  shoal_dependency(GTest google/googletest v1.17.0 FIND_PACKAGE_ARGS 1.12 CONFIG)
endif()

# Eigen's own CMake project would add its tests and install rules, so only its headers are taken.
# Asking for 3.4 turns down Eigen 5, so that is asked for apart.
find_package(Eigen3 5 CONFIG QUIET)
if(NOT Eigen3_FOUND)
  shoal_dependency(Eigen3 eigen-mirror/eigen 5.0.1 SOURCE_SUBDIR none FIND_PACKAGE_ARGS 3.4 CONFIG)
endif()
if(NOT TARGET Eigen3::Eigen)
  add_library(Eigen3::Eigen INTERFACE IMPORTED)
  target_include_directories(Eigen3::Eigen INTERFACE ${eigen3_SOURCE_DIR})
endif()

# Random123 is headers without a CMake package.
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
  shoal_dependency(random123 DEShawResearch/random123 v1.14.0)
  set(RANDOM123_INCLUDE_DIR ${random123_SOURCE_DIR}/include)
endif()
add_library(Random123::Random123 INTERFACE IMPORTED)
target_include_directories(Random123::Random123 INTERFACE ${RANDOM123_INCLUDE_DIR})
