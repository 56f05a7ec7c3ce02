file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS ${page} extract.cmake VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DOUTPUT=${name}.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake)
  list(APPEND sources ${name}.cpp)
endforeach()

eigenweave_test(docs ${sources})
target_link_libraries(test_docs PRIVATE eigenweave::io)
# A block may show a result without using it, and reuse an earlier block's names.
target_compile_options(test_docs PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-unused -Wno-shadow>)
