faultline_library(COLD USES support model spectra formats source sampling isolation localization false_pass
                       toolchain process store project coverage build_systems runner)
