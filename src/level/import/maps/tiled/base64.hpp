#pragma once

#include <string>
#include <vector>

namespace maniple::importer {

/// Decodes the text up to the first character that is not base64.
std::vector<unsigned char> from_base64(const std::string& text);

}  // namespace maniple::importer
