# Debian's OpenCV has a CMake file only in the package that pulls in all its modules.
find_path(OPENCV_INCLUDE opencv2/ml.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_ML opencv_ml REQUIRED)
find_library(LIBLINEAR linear REQUIRED)
find_library(LIBSVM svm REQUIRED)

faultline_library(USES support model spectra localization
                  LIBRARIES nlohmann_json::nlohmann_json ${OPENCV_ML} ${OPENCV_CORE} ${LIBLINEAR} ${LIBSVM})
target_include_directories(faultline_false_pass SYSTEM PRIVATE ${OPENCV_INCLUDE})

foreach(method default knn)
  file(READ shipped/${method}.json ${method}_text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shipped/${method}.json)
endforeach()
configure_file(shipped/texts.cpp.in texts.cpp @ONLY)
target_sources(faultline_false_pass PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/texts.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/texts.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
