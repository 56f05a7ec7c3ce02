# Sets eigenweave_lapack_file to the shared library of BLAS and LAPACK that is loaded on first use, if there is one.
#
# Debian's OpenMP build of OpenBLAS comes first, because it shares our threads. The default build keeps a pool of its
# own, which spins for 0.1 s after start-up and after each call; that made small fits up to five times slower.
function(eigenweave_find_lapack)
  if(OpenMP_CXX_FOUND)
    set(first_choice /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-openmp)
  endif()
  if(APPLE)
    set(EIGENWEAVE_LAPACK /System/Library/Frameworks/Accelerate.framework/Accelerate CACHE FILEPATH "")
  endif()
  set(CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_SHARED_LIBRARY_SUFFIX})
  find_library(EIGENWEAVE_LAPACK NAMES openblas mkl_rt flexiblas lapack HINTS ${first_choice}
               DOC "The shared library that gives BLAS and LAPACK")
  if(NOT EIGENWEAVE_LAPACK)
    message(WARNING "No shared LAPACK was found, so dense work will be slower. Set EIGENWEAVE_LAPACK to one, or "
                    "EIGENWEAVE_BLAS to OFF.")
    return()
  endif()
  # The name with the major version is there without the development package too.
  file(GLOB names ${EIGENWEAVE_LAPACK}.[0-9])
  list(APPEND names ${EIGENWEAVE_LAPACK})
  list(GET names 0 file)
  message(STATUS "BLAS and LAPACK: ${file}")
  set(eigenweave_lapack_file ${file} PARENT_SCOPE)
endfunction()

eigenweave_find_lapack()
