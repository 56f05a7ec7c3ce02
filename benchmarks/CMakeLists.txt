add_executable(benchmark_api api.cpp)
eigenweave_warn(benchmark_api)
target_link_libraries(benchmark_api PRIVATE eigenweave::io)
