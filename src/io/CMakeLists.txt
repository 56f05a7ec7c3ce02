file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(eigenweave_io ${sources})
add_library(eigenweave::io ALIAS eigenweave_io)
eigenweave_library(eigenweave_io)
set_target_properties(eigenweave_io PROPERTIES EXPORT_NAME io)
target_link_libraries(eigenweave_io PUBLIC eigenweave::eigenweave
                      PRIVATE PNG::PNG JPEG::JPEG PkgConfig::eigenweave_compression PkgConfig::eigenweave_images
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# These two are loaded on first use, by the name of their major version where they have one.
foreach(name matio hdf5)
  pkg_check_modules(eigenweave_${name} REQUIRED ${name})
  list(GET eigenweave_${name}_LINK_LIBRARIES 0 library)
  file(REAL_PATH ${library} library)
  string(REGEX REPLACE ".*/(lib[^/]+\\.so\\.[0-9]+).*" "\\1" library ${library})
  string(TOUPPER ${name} upper_name)
  target_include_directories(eigenweave_io SYSTEM PRIVATE ${eigenweave_${name}_INCLUDE_DIRS})
  target_compile_definitions(eigenweave_io PRIVATE EIGENWEAVE_${upper_name}_LIBRARY="${library}")
endforeach()
