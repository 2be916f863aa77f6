include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shoal)
write_basic_package_version_file(shoalConfigVersion.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS shoal EXPORT shoal)
install(TARGETS shoal_cli)
install(DIRECTORY include/shoal TYPE INCLUDE)
install(EXPORT shoal NAMESPACE shoal:: FILE shoalConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/shoalConfigVersion.cmake DESTINATION ${package_folder})
