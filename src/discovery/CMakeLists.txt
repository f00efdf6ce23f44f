faultline_library(COLD
  USES support model logic formats source execution project LIBRARIES nlohmann_json::nlohmann_json)
faultline_embed(read_kconfig.py)
