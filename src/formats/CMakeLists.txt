find_package(LibLZMA REQUIRED)

faultline_library(USES support model logic spectra LIBRARIES pugixml::pugixml LibLZMA::LibLZMA)
