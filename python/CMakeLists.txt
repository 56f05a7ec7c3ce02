if(NOT EIGENWEAVE_IO)
  message(FATAL_ERROR "EIGENWEAVE_PYTHON needs EIGENWEAVE_IO, for model files and pictures")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The package is put together here, so that it can be imported without being installed.
set(package ${CMAKE_CURRENT_BINARY_DIR}/eigenweave)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
# The linker keeps one copy of each inline function, which must not be one that was optimised for size.
nanobind_add_module(eigenweave_binding NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
eigenweave_warn(eigenweave_binding)
set_target_properties(eigenweave_binding PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
set_target_properties(eigenweave_catalog PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # It is not ours to lint.
target_include_directories(eigenweave_binding PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(eigenweave_binding PRIVATE EIGENWEAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(eigenweave_binding PRIVATE eigenweave_catalog eigenweave::io)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The module exports none of the library, and loads only the libraries that it calls.
  target_link_options(eigenweave_binding PRIVATE LINKER:--exclude-libs,ALL,--as-needed)
  # A RUNPATH would hide the interpreter's own, and give a conda process the system's older libstdc++ and libpng.
  target_link_options(eigenweave_binding PRIVATE LINKER:--disable-new-dtags)
endif()

file(GLOB modules CONFIGURE_DEPENDS eigenweave/*.py eigenweave/py.typed)
set(stubs ${package}/__init__.pyi ${package}/_core.pyi)
add_custom_command(OUTPUT ${stubs}
                   COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package}
                   COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py ${package}
                   DEPENDS eigenweave_binding ${modules} write_stubs.py
                   COMMENT "Writing the Python package's type stubs" VERBATIM)
add_custom_target(eigenweave_python ALL DEPENDS ${stubs})

if(SKBUILD)
  # A dependency may lie outside the loader's path.
  set_target_properties(eigenweave_binding PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS eigenweave_binding LIBRARY DESTINATION eigenweave)
  install(FILES ${stubs} DESTINATION eigenweave)
endif()
