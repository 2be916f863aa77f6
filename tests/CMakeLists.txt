if(SHOAL_TESTS)
  include(GoogleTest)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cc support/*.cc)
  add_executable(shoal_tests ${test_sources})
  target_include_directories(shoal_tests PRIVATE .)
  target_link_libraries(shoal_tests PRIVATE shoal_objects GTest::gmock_main)
  set_target_properties(shoal_tests PROPERTIES UNITY_BUILD ${SHOAL_UNITY})
  # Optimising the tests themselves would take longer than running them.
  target_compile_options(shoal_tests PRIVATE -O0 -Wno-missing-field-initializers)
  gtest_discover_tests(shoal_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

  add_library(shoal_emulator MODULE cuda/emulator_plugin.cc support/emulated_device.cc)
  target_include_directories(shoal_emulator PRIVATE .)
  target_link_libraries(shoal_emulator PRIVATE shoal_settings)
  set_target_properties(shoal_emulator PROPERTIES
    OUTPUT_NAME shoal_cuda-${PROJECT_VERSION} LIBRARY_OUTPUT_DIRECTORY emulator)

  # Never built here. It tells clang-tidy how these files compile.
  file(GLOB other_sources fuzz/*.cc ../examples/cpp/*.cc)
  add_library(shoal_linted OBJECT EXCLUDE_FROM_ALL ${other_sources})
  target_link_libraries(shoal_linted PRIVATE shoal_settings)
endif()

if(SHOAL_FUZZERS)
  foreach(fuzzer fuzz_reader fuzz_model)
    add_executable(${fuzzer} fuzz/${fuzzer}.cc)
    target_link_libraries(${fuzzer} PRIVATE shoal_objects)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
