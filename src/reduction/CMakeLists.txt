find_library(FASTTEXT_LIBRARY fasttext REQUIRED)

faultline_library(USES support model spectra source LIBRARIES ${FASTTEXT_LIBRARY})
