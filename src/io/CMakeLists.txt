file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(eigenweave_io ${sources})
add_library(eigenweave::io ALIAS eigenweave_io)
eigenweave_library(eigenweave_io)
set_target_properties(eigenweave_io PROPERTIES EXPORT_NAME io)
target_link_libraries(eigenweave_io PUBLIC eigenweave::eigenweave
                      PRIVATE PNG::PNG JPEG::JPEG PkgConfig::eigenweave_compression ${CMAKE_DL_LIBS}
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# matio is loaded on first use, by the name of its major version where it has one.
pkg_check_modules(eigenweave_matio REQUIRED matio)
list(GET eigenweave_matio_LINK_LIBRARIES 0 matio_library)
file(REAL_PATH ${matio_library} matio_library)
string(REGEX REPLACE ".*/(libmatio\\.so\\.[0-9]+).*" "\\1" matio_library ${matio_library})
target_include_directories(eigenweave_io SYSTEM PRIVATE ${eigenweave_matio_INCLUDE_DIRS})
target_compile_definitions(eigenweave_io PRIVATE EIGENWEAVE_MATIO_LIBRARY="${matio_library}")
