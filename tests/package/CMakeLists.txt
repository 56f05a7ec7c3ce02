foreach(library eigenweave eigenweave_io)
  if(TARGET ${library})
    add_test(NAME package/symbols_of_${library}
             COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${library}>
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/private_symbols.cmake)
  endif()
endforeach()

add_test(NAME package/layers
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

add_test(NAME package/mistakes
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DMISTAKES=${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp.in
                 "-DINCLUDES=${PROJECT_SOURCE_DIR}/include;$<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>"
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cmake)

function(eigenweave_test_outside route)
  add_test(NAME package/${route}
           COMMAND ${CMAKE_COMMAND} -DROUTE=${route} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${route}
                   -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR} -DWITH_IO=${EIGENWEAVE_IO}
                   -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
                   "-DLINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}" "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}"
                   -DCMAKE_CPACK_COMMAND=${CMAKE_CPACK_COMMAND}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/outside_project.cmake)
endfunction()

if(EIGENWEAVE_INSTALL AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  eigenweave_test_outside(install)
endif()
if(EIGENWEAVE_LONG_TESTS)
  eigenweave_test_outside(fetch)
  set_tests_properties(package/fetch PROPERTIES RUN_SERIAL ON)
endif()
