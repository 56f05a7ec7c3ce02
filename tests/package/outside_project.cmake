# Builds and runs outside/ in WORK, against a CPack archive of BUILD (ROUTE install) or the last commit (ROUTE fetch).
function(must_run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
if(ROUTE STREQUAL install)
  # The archive is unpacked where nothing was configured to be, which shows that the install is relocatable.
  must_run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -B ${WORK}/packed -D CPACK_PACKAGE_FILE_NAME=moved)
  must_run(${CMAKE_COMMAND} -E tar xf packed/moved.tar.gz)
  file(REMOVE_RECURSE ${WORK}/packed)
  if(WITH_IO)
    must_run(${WORK}/moved/bin/eigenweave --version)
  endif()
  set(route -Deigenweave_ROOT=${WORK}/moved)
else()
  execute_process(COMMAND git -C ${SOURCE} rev-parse HEAD OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
  set(route -DEIGENWEAVE_REPOSITORY=file://${SOURCE} -DEIGENWEAVE_COMMIT=${commit} -DBUILD_SHARED_LIBS=ON)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
must_run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/outside -B build -G ${GENERATOR} ${route}
         -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS} -DCMAKE_PREFIX_PATH=${PREFIX_PATH}
         -DCMAKE_EXE_LINKER_FLAGS=${LINKER_FLAGS})
must_run(${CMAKE_COMMAND} --build build --parallel ${cores})
must_run(${CMAKE_CTEST_COMMAND} --test-dir build --output-on-failure --no-tests=error)

# The same program again, built by one command with no flags but pkg-config's.
if(ROUTE STREQUAL install)
  file(GLOB_RECURSE description ${WORK}/moved/eigenweave.pc)
  cmake_path(GET description PARENT_PATH folder)
  set(ENV{PKG_CONFIG_PATH} "${folder}:${PREFIX_PATH}/share/pkgconfig:$ENV{PKG_CONFIG_PATH}")
  set(ENV{LD_LIBRARY_PATH} "${folder}/..:$ENV{LD_LIBRARY_PATH}")
  set(package eigenweave)
  if(WITH_IO)
    set(package eigenweave-io)
    string(APPEND FLAGS " -DWITH_IO")
  endif()
  execute_process(COMMAND pkg-config --cflags --libs ${package} OUTPUT_VARIABLE found COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${FLAGS} ${LINKER_FLAGS} ${found}")
  must_run(${COMPILER} -std=c++20 ${CMAKE_CURRENT_LIST_DIR}/outside/main.cpp ${flags} -o plain)
  must_run(${WORK}/plain)
endif()
