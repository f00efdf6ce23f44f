include(${PROJECT_SOURCE_DIR}/cmake/Grammars.cmake)
find_library(TREE_SITTER_LIBRARY tree-sitter REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

faultline_library(USES support model spectra
  LIBRARIES grammar_c grammar_cpp grammar_java ${TREE_SITTER_LIBRARY} ${XXHASH_LIBRARY})
