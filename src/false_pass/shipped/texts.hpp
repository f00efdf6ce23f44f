#pragma once

#include <string_view>

// The two model files of this folder, which scripts/train-audit writes.
namespace faultline::false_pass {

std::string_view shipped_default_text();
std::string_view shipped_knn_text();

}  // namespace faultline::false_pass
