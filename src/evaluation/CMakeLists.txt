faultline_library(COLD USES support model spectra formats source sampling isolation localization false_pass
                       execution store project coverage hunt)
