# Each file is a program, and a test: run with no arguments, it must succeed.
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
foreach(source ${examples})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  eigenweave_warn(${name})
  target_link_libraries(${name} PRIVATE eigenweave::io)
  add_test(NAME example/${name} COMMAND ${name})
endforeach()
