// Formations as the page sees them, and what it can tell them.
#pragma once

#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// Those that stand now, each with its state, its verdict and the shields that are up.
std::string formations_json(const Stage& stage);

/// The orders that summon one round a player, in place of the last that the page summoned round that player.
/// `form` needs no verb and no name.
std::vector<Order> summons_for(const Stage& stage, Order form);

}  // namespace maniple::cli
