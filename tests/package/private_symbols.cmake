# Fails if LIBRARY holds a symbol that the linker could merge with the user's own Eigen, Spectra or nanoflann.
execute_process(COMMAND ${NM} --demangle ${LIBRARY} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
if(NOT symbols MATCHES "eigenweave::")
  message(FATAL_ERROR "${NM} listed none of our symbols in ${LIBRARY}")
endif()
if(symbols MATCHES "[^_a-z](Eigen|Spectra|nanoflann)::[^\n]*")
  message(FATAL_ERROR "${LIBRARY} shares a symbol with its users:${CMAKE_MATCH_0}")
endif()
