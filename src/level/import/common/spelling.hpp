// "Did you mean ...?" for error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace maniple {

/// Only ASCII letters change, whatever the locale.
std::string lower_case(std::string word);

/// The known word that `word` is most likely a typo for, or an empty string if none is near. ASCII case is
/// ignored, and of equally near words the first wins.
std::string nearest_word(std::string_view word, std::span<const std::string> known);

}  // namespace maniple
