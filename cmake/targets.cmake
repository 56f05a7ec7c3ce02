# Strict warnings for one of our own targets. Nothing here reaches a user's target.
function(eigenweave_warn target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                           -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${EIGENWEAVE_WERROR}>:-Werror>)
  endif()
endfunction()

# Settings of a library that users link.
function(eigenweave_library target)
  eigenweave_warn(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # The headers compile our types into the user's code, so every release has its own ABI.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION})
  # The user's Eigen may be another version or -march, and the linker would merge its inline functions with ours.
  target_compile_definitions(${target} PRIVATE Eigen=eigenweave_Eigen Spectra=eigenweave_Spectra
                             nanoflann=eigenweave_nanoflann EIGEN_DONT_PARALLELIZE)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -fno-math-errno -fno-semantic-interposition)
    # A parent project's debug or flagless build still gets fast numerics.
    if(NOT PROJECT_IS_TOP_LEVEL)
      target_compile_options(${target} PRIVATE -O3)
      target_compile_definitions(${target} PRIVATE NDEBUG)
    endif()
  endif()
endfunction()
