include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/eigenweave)

if(BUILD_SHARED_LIBS)
  # Relative, so that the installed tree can be moved.
  set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(from_programs ${origin}/${to_libraries})
endif()

# A dependency may lie outside the loader's path.
set_target_properties(eigenweave PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS eigenweave EXPORT eigenweave-targets)
install(EXPORT eigenweave-targets NAMESPACE eigenweave:: DESTINATION ${package_folder})
install(DIRECTORY include/eigenweave TYPE INCLUDE PATTERN io EXCLUDE PATTERN mpi EXCLUDE)
install(FILES LICENSE TYPE DOC)

if(EIGENWEAVE_IO)
  set_target_properties(eigenweave_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH "${from_programs}")
  set_target_properties(eigenweave_io PROPERTIES INSTALL_RPATH "${origin}")
  install(TARGETS eigenweave_io eigenweave_program EXPORT eigenweave-io-targets)
  install(EXPORT eigenweave-io-targets NAMESPACE eigenweave:: DESTINATION ${package_folder})
  install(DIRECTORY include/eigenweave/io DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/eigenweave)
endif()

if(EIGENWEAVE_MPI)
  set_target_properties(eigenweave_mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH "${origin}")
  install(TARGETS eigenweave_mpi EXPORT eigenweave-mpi-targets)
  install(EXPORT eigenweave-mpi-targets NAMESPACE eigenweave:: DESTINATION ${package_folder})
  install(DIRECTORY include/eigenweave/mpi DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/eigenweave)
  if(EIGENWEAVE_IO)
    set_target_properties(eigenweave_mpi_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH "${from_programs}")
    install(TARGETS eigenweave_mpi_program)
  endif()
endif()

configure_package_config_file(cmake/eigenweave-config.cmake.in eigenweave-config.cmake
                              INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(eigenweave-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/eigenweave-config.cmake ${PROJECT_BINARY_DIR}/eigenweave-config-version.cmake
        DESTINATION ${package_folder})

include(${CMAKE_CURRENT_LIST_DIR}/pkg-config.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/build/" "/[.]git/" "_cache/" "/__pycache__/")
  set(CPACK_PACKAGE_FILE_NAME eigenweave-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  include(CPack)
endif()
