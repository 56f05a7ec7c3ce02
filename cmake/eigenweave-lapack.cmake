# Defines eigenweave::lapack if there is a LAPACK. The build and the installed package both include this.
#
# Debian's OpenMP build of OpenBLAS comes first, because it shares our threads. The default build keeps a pool of its
# own, which spins for 0.1 s after start-up and after each call; that made small fits up to five times slower.
if(TARGET eigenweave::lapack)
  return()
endif()
if(OpenMP_CXX_FOUND AND NOT BLA_VENDOR)
  find_library(EIGENWEAVE_OPENBLAS_OPENMP openblas PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-openmp
               NO_DEFAULT_PATH)
endif()
if(EIGENWEAVE_OPENBLAS_OPENMP)
  set(eigenweave_lapack ${EIGENWEAVE_OPENBLAS_OPENMP})
else()
  find_package(LAPACK)
  if(NOT LAPACK_FOUND)
    return()
  endif()
  set(eigenweave_lapack LAPACK::LAPACK)
endif()
add_library(eigenweave::lapack INTERFACE IMPORTED GLOBAL)
target_link_libraries(eigenweave::lapack INTERFACE ${eigenweave_lapack})
