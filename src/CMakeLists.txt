file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp kernels/*.cpp solve/*.cpp neighbors/*.cpp graph/*.cpp
     evaluate/*.cpp model/*.cpp)
add_library(eigenweave ${sources})
add_library(eigenweave::eigenweave ALIAS eigenweave)
eigenweave_library(eigenweave)
target_link_libraries(eigenweave PUBLIC Eigen3::Eigen PRIVATE hwy::hwy Threads::Threads
                      $<BUILD_INTERFACE:Spectra::Spectra> $<BUILD_INTERFACE:nanoflann::nanoflann>)
if(EIGENWEAVE_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(eigenweave PRIVATE OpenMP::OpenMP_CXX)
endif()
if(eigenweave_has_lapack)
  target_link_libraries(eigenweave PRIVATE eigenweave::lapack)
  set_property(SOURCE kernels/lapack.cpp APPEND PROPERTY COMPILE_DEFINITIONS EIGENWEAVE_HAS_LAPACK)
endif()

if(EIGENWEAVE_IO)
  add_subdirectory(io)
  add_subdirectory(cli)
endif()
