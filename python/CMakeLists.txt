find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cc)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${binding_sources})
target_link_libraries(_core PRIVATE shoal_objects)

# The wheel is this component.
install(TARGETS _core LIBRARY DESTINATION shoal COMPONENT python EXCLUDE_FROM_ALL)
if(SKBUILD)
  install(TARGETS shoal_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python EXCLUDE_FROM_ALL)
endif()
