# Open MPI 4 and 5 need leave to start more ranks than there are cores, or as root. The ranks stay on this machine.
set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
                PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo)
set(launcher ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG})

add_executable(test_mpi_fit fit_test.cpp)
eigenweave_test_settings(test_mpi_fit)
target_link_libraries(test_mpi_fit PRIVATE eigenweave::mpi)
set_target_properties(test_mpi_fit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME mpi/fit COMMAND ${launcher} 3 $<TARGET_FILE:test_mpi_fit>)

add_custom_target(mpi_tests DEPENDS test_mpi_fit)

if(EIGENWEAVE_IO)
  eigenweave_test(mpi/program program_test.cpp)
  target_link_libraries(test_mpi_program PRIVATE eigenweave::io)
  target_compile_definitions(test_mpi_program PRIVATE EIGENWEAVE_PROGRAM="$<TARGET_FILE:eigenweave_program>")
  add_dependencies(test_mpi_program eigenweave_program eigenweave_mpi_program)
  add_dependencies(mpi_tests test_mpi_program)
endif()

if(EIGENWEAVE_INSTALL AND PROJECT_IS_TOP_LEVEL)
  add_test(NAME mpi/outside
           COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/outside
                   -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/outside.cmake)
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)  # A hang is a failure.
