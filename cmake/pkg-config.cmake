# Installs NAME.pc for a target. A static library also names what it links, so that `--libs` needs no `--static`.
function(eigenweave_install_pc name target description)
  cmake_parse_arguments(PARSE_ARGV 3 given "" "" "REQUIRES;STATIC_REQUIRES;STATIC_FLAGS")
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND given_REQUIRES ${given_STATIC_REQUIRES})
    list(JOIN given_STATIC_FLAGS " " flags)
  else()
    set(flags "")
  endif()
  list(JOIN given_REQUIRES ", " requires)
  # Relative, so that the installed tree can be moved.
  file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/eigenweave.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# OpenMP is named by its libraries: -fopenmp would change the user's own Eigen where one command compiles and links.
set(system_libraries ${CMAKE_DL_LIBS})
set(system_folders "")
if(EIGENWEAVE_OPENMP AND OpenMP_CXX_FOUND)
  list(APPEND system_libraries ${OpenMP_CXX_LIB_NAMES})
  list(TRANSFORM OpenMP_CXX_LIBRARIES REPLACE "/[^/]+$" "" OUTPUT_VARIABLE system_folders)
  list(REMOVE_ITEM system_folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
endif()
list(TRANSFORM system_folders PREPEND -L)
list(TRANSFORM system_libraries PREPEND -l)

eigenweave_install_pc(eigenweave eigenweave "Spectral embeddings, for C++20" REQUIRES eigen3 STATIC_REQUIRES libhwy
                      STATIC_FLAGS ${system_folders} ${system_libraries} ${CMAKE_THREAD_LIBS_INIT})
if(EIGENWEAVE_IO)
  eigenweave_install_pc(eigenweave-io eigenweave_io "Eigenweave's readers, writers, model files and pictures"
                        REQUIRES "eigenweave = ${PROJECT_VERSION}"
                        STATIC_REQUIRES libdeflate libzip zlib libpng libjpeg libtiff-4 libexif)
endif()
