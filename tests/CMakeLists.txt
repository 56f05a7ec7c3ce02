find_package(Catch2 REQUIRED)

# One program for each folder, so that ctest runs them side by side.
function(eigenweave_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  string(REPLACE "/" "_" name ${folder})
  add_executable(test_${name} ${sources})
  eigenweave_warn(test_${name})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_${name} PRIVATE EIGENWEAVE_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  # The heavy work is in the library; optimising the tests would only slow their build.
  target_compile_options(test_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  target_link_libraries(test_${name} PRIVATE eigenweave::eigenweave Catch2::Catch2WithMain ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

eigenweave_test_folder(core hwy::hwy)
foreach(folder solve neighbors graph evaluate model methods/manifold methods/linear methods/cross_view)
  eigenweave_test_folder(${folder})
endforeach()
