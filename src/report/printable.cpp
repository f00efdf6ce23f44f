#include "report/printable.hpp"

namespace faultline::report {

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte < ' ' && byte != '\t' && byte != '\n') {
      shown += {'\xE2', '\x90', static_cast<char>(0x80U + byte)};  // Unicode's Control Pictures
    } else if (text.substr(at, 3) == "\uFFFE" || text.substr(at, 3) == "\uFFFF") {
      shown += "\uFFFD";
      at += 2;
    } else {
      shown += text[at];
    }
  }
  return shown;
}

}  // namespace faultline::report
