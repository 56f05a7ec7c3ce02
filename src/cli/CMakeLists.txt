file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /main[.]cpp$)
add_library(eigenweave_cli OBJECT ${sources})
eigenweave_warn(eigenweave_cli)
target_link_libraries(eigenweave_cli PUBLIC eigenweave_catalog PRIVATE CLI11::CLI11)

add_executable(eigenweave_program main.cpp)
add_executable(eigenweave::program ALIAS eigenweave_program)
eigenweave_warn(eigenweave_program)
set_target_properties(eigenweave_program PROPERTIES OUTPUT_NAME eigenweave EXPORT_NAME program)
target_link_libraries(eigenweave_program PRIVATE eigenweave_cli eigenweave_catalog)

# These files only read the command line, and optimising them would take longer than all their runs together.
set_source_files_properties(command.cpp arguments.cpp option_groups.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
set_source_files_properties(command.cpp PROPERTIES COMPILE_DEFINITIONS EIGENWEAVE_VERSION="${PROJECT_VERSION}")
