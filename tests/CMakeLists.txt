# Where no program can be run, the most that can be shown is that a user's code compiles.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  add_library(outside OBJECT package/outside/main.cpp)
  eigenweave_warn(outside)
  target_link_libraries(outside PRIVATE eigenweave::eigenweave)
  return()
endif()

# A ready-made main of Catch2 2 would suit one processor and one standard library.
find_package(Catch2 REQUIRED)
if(Catch2_VERSION VERSION_LESS 3)
  add_library(catch_main STATIC support/catch_main.cpp)
  target_compile_options(catch_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
else()
  add_library(catch_main ALIAS Catch2::Catch2WithMain)
endif()

function(eigenweave_test_settings target)
  eigenweave_warn(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE EIGENWEAVE_TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
  # The heavy work is in the library; optimising the tests would only slow their build.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    target_compile_options(${target} PRIVATE -Wno-c2y-extensions)  # Catch2's macros use __COUNTER__.
  endif()
  target_link_libraries(${target} PRIVATE eigenweave::eigenweave catch_main)
endfunction()

# Catch2 and Eigen are most of a test file's compile time, so they are parsed once.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
eigenweave_test_settings(precompiled)
target_precompile_headers(precompiled PRIVATE support/catch.hpp <Eigen/Dense> <Eigen/SparseCore> <filesystem> <thread>)

add_library(test_reference STATIC support/reference.cpp)
eigenweave_test_settings(test_reference)
target_compile_options(test_reference PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

function(eigenweave_test name)
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${ARGN})
  eigenweave_test_settings(${target})
  target_link_libraries(${target} PRIVATE test_reference)
  target_precompile_headers(${target} REUSE_FROM precompiled)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${target})
endfunction()

# One program for each folder. Further arguments are libraries.
function(eigenweave_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    eigenweave_test(${folder} ${sources})
    string(REPLACE "/" "_" target test_${folder})
    target_link_libraries(${target} PRIVATE ${ARGN})
  endif()
endfunction()

eigenweave_test_folder(core hwy::hwy)
eigenweave_test_folder(neighbors hwy::hwy)
foreach(folder solve graph evaluate model methods methods/manifold methods/linear methods/cross_view)
  eigenweave_test_folder(${folder})
endforeach()
add_subdirectory(package)
if(EIGENWEAVE_MPI)
  add_subdirectory(mpi)
endif()

# These tests play a program with its own threads, children and limits, which they look up in Linux's /proc.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  eigenweave_test_folder(host)
  target_compile_definitions(test_host PRIVATE EIGENWEAVE_HAS_LAPACK=$<IF:$<BOOL:${eigenweave_lapack_file}>,true,false>)
  if(EIGENWEAVE_OPENMP AND OpenMP_CXX_FOUND)
    target_link_libraries(test_host PRIVATE OpenMP::OpenMP_CXX)
    set_target_properties(test_host PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endif()
endif()

if(EIGENWEAVE_IO)
  pkg_check_modules(eigenweave_hdf5 REQUIRED IMPORTED_TARGET hdf5)
  pkg_check_modules(eigenweave_matio REQUIRED IMPORTED_TARGET matio)
  eigenweave_test_folder(io eigenweave::io PkgConfig::eigenweave_compression PkgConfig::eigenweave_images JPEG::JPEG
                         nlohmann_json::nlohmann_json PkgConfig::eigenweave_hdf5 PkgConfig::eigenweave_matio)
  eigenweave_test_folder(cli eigenweave::io nlohmann_json::nlohmann_json)
  target_compile_definitions(test_cli PRIVATE EIGENWEAVE_PROGRAM="$<TARGET_FILE:eigenweave_program>")
  add_dependencies(test_cli eigenweave_program)
  add_subdirectory(docs)

  # Always compiled, so that it cannot rot; only the fuzz preset links it with libFuzzer.
  add_library(fuzz_entry OBJECT fuzz/entry.cpp)
  eigenweave_test_settings(fuzz_entry)
  target_link_libraries(fuzz_entry PUBLIC eigenweave::io PkgConfig::eigenweave_compression)
  if(EIGENWEAVE_FUZZER)
    add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
    target_link_libraries(fuzzer PRIVATE eigenweave::io PkgConfig::eigenweave_compression -fsanitize=fuzzer)
  endif()
endif()
