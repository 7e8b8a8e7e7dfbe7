// What can be told of a line from its text alone.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/speech.hpp"

namespace maniple::speech {

/// The same on every platform.
std::uint64_t fingerprint(std::string_view text);

/// In the ASCII that Flite reads, with typographer's marks made plain. An error says why it cannot be said.
Result<std::string> speakable(std::string_view text);

/// An upper estimate of how long that voice takes over speakable text.
float seconds_for(std::string_view text, const Voice& voice);

}  // namespace maniple::speech
