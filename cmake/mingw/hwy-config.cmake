# Debian has no Highway for Windows. The preset mingw links nothing, so the headers on its include path are enough.
add_library(hwy::hwy INTERFACE IMPORTED)
