# Most of a file's compile time goes into the standard library's headers and templates, so the files
# of a folder are compiled as one. Their anonymous namespaces must not repeat a name.

function(shoal_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHOAL_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Highway includes these once for each instruction set.
  list(FILTER sources EXCLUDE REGEX "kernels\\.cc$")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
