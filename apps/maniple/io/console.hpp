// The program's exit statuses, and its messages on standard error.
#pragma once

#include <cstdint>
#include <string_view>

namespace maniple::cli {

enum class Exit : std::uint8_t { success = 0, expectation_failed = 1, bad_input = 2 };

/// Writes lines to standard error, with any other control character spelt out.
void print_error(std::string_view message);
/// Prints the message as an error, and returns the status for bad input.
Exit exit_with_error(std::string_view message);

}  // namespace maniple::cli
