// What a formation costs, beside DetourCrowd only walking its units to the same slots.
#pragma once

namespace maniple::bench {

/// Prints a Markdown table. False if Maniple was slower in any row.
bool measure_formations();

}  // namespace maniple::bench
