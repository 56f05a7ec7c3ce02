file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp system/*.cpp kernels/*.cpp algebra/*.cpp input/*.cpp solve/*.cpp neighbors/*.cpp graph/*.cpp stress/*.cpp evaluate/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX /system/posix/[^/]+$)
else()
  list(FILTER sources EXCLUDE REGEX /system/windows/[^/]+$)
endif()
add_library(eigenweave ${sources})
add_library(eigenweave::eigenweave ALIAS eigenweave)
eigenweave_library(eigenweave)
target_link_libraries(eigenweave PUBLIC Eigen3::Eigen PRIVATE hwy::hwy Threads::Threads ${CMAKE_DL_LIBS}
                      $<BUILD_INTERFACE:Spectra::Spectra> $<BUILD_INTERFACE:nanoflann::nanoflann>)
# The kernels keep arrays of vectors and size their tiles as they compile, so a vector's length must be known by then.
# Arm processors with SVE use NEON.
target_compile_definitions(eigenweave PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(EIGENWEAVE_OPENMP AND OpenMP_CXX_FOUND)
  target_link_libraries(eigenweave PRIVATE OpenMP::OpenMP_CXX)
endif()
set_property(SOURCE kernels/blas_library.cpp PROPERTY COMPILE_DEFINITIONS
             EIGENWEAVE_LAPACK_FILE="${eigenweave_lapack_file}")

if(EIGENWEAVE_IO)
  add_subdirectory(io)
  add_subdirectory(catalog)
  add_subdirectory(cli)
endif()
if(EIGENWEAVE_MPI)
  add_subdirectory(mpi)
endif()
