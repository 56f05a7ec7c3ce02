# A user's project. With EIGENWEAVE_REPOSITORY it fetches Eigenweave, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES CXX)
enable_testing()

# It has a LAPACK of its own, with 64-bit integers.
set(BLA_SIZEOF_INTEGER 8)
find_package(LAPACK)

if(EIGENWEAVE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(eigenweave GIT_REPOSITORY ${EIGENWEAVE_REPOSITORY} GIT_TAG ${EIGENWEAVE_COMMIT})
  FetchContent_MakeAvailable(eigenweave)
else()
  find_package(eigenweave 0.1 REQUIRED OPTIONAL_COMPONENTS io)
endif()

# The user's flags differ from the library's, and with them Eigen's alignment and allocator.
add_library(user OBJECT main.cpp)
target_compile_options(user PRIVATE -O2 -march=native)
if(TARGET eigenweave::io)
  target_link_libraries(user PUBLIC eigenweave::io)
  target_compile_definitions(user PRIVATE WITH_IO)
else()
  target_link_libraries(user PUBLIC eigenweave::eigenweave)
endif()

add_executable(outside)
target_link_libraries(outside PRIVATE user)
add_test(NAME outside COMMAND outside)

if(LAPACK_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(outside_with_lapack)
  target_link_libraries(outside_with_lapack PRIVATE user -Wl,--no-as-needed LAPACK::LAPACK)
  add_test(NAME outside_with_lapack COMMAND outside_with_lapack)
endif()
