# A user's project on MPI.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES CXX)
enable_testing()

find_package(eigenweave REQUIRED COMPONENTS mpi)
add_executable(outside main.cpp)
target_link_libraries(outside PRIVATE eigenweave::mpi)
add_test(NAME outside COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:outside>)
