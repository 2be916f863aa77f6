find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cc)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${binding_sources})
target_link_libraries(_core PRIVATE shoal_objects)
shoal_compile_by_folder(_core)

# The wheel is this component.
install(TARGETS _core LIBRARY DESTINATION shoal COMPONENT python EXCLUDE_FROM_ALL)
if(TARGET shoal_cuda)
  install(TARGETS shoal_cuda LIBRARY DESTINATION shoal COMPONENT python EXCLUDE_FROM_ALL)
endif()
if(SKBUILD)
  set(library $ORIGIN/../lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR})
  set_property(TARGET shoal_cli APPEND PROPERTY
    INSTALL_RPATH ${library}/site-packages/shoal ${library}/dist-packages/shoal)
  install(TARGETS shoal_cli RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python EXCLUDE_FROM_ALL)
endif()
