# A user's project. With EIGENWEAVE_REPOSITORY it fetches Eigenweave, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES CXX)

if(EIGENWEAVE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(eigenweave GIT_REPOSITORY ${EIGENWEAVE_REPOSITORY} GIT_TAG ${EIGENWEAVE_COMMIT})
  FetchContent_MakeAvailable(eigenweave)
else()
  find_package(eigenweave 0.1 REQUIRED OPTIONAL_COMPONENTS io)
endif()

# The user's flags differ from the library's, and with them Eigen's alignment and allocator.
add_executable(outside main.cpp)
target_compile_options(outside PRIVATE -O2 -march=native)
if(TARGET eigenweave::io)
  target_link_libraries(outside PRIVATE eigenweave::io)
  target_compile_definitions(outside PRIVATE WITH_IO)
else()
  target_link_libraries(outside PRIVATE eigenweave::eigenweave)
endif()
