// The viewer's page, which the build bundles from viewer/ and compiles in.
#pragma once

#include <string_view>

namespace maniple::cli {

/// The two halves of one HTML document. A replay goes between them; with nothing there, the page is live.
std::string_view page_head();
std::string_view page_tail();

}  // namespace maniple::cli
