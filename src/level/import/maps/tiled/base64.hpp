#pragma once

#include <string>
#include <vector>

namespace maniple::importer {

/// As much of the text as is base64.
std::vector<unsigned char> from_base64(const std::string& text);

}  // namespace maniple::importer
