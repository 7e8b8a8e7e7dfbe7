// The profiles that the tests of guards share.
#pragma once

#include "maniple/profile.hpp"

namespace maniple::test {

inline constexpr Profile kWatchman = {
    .speed = 5, .disposition = Disposition::hostile, .role = Role::pacifier, .hearing = 1};
/// It sees and hears, and never moves or turns.
inline constexpr Profile kSentry = {
    .operation = Operation::stationary, .disposition = Disposition::hostile, .hearing = 1};

}  // namespace maniple::test
