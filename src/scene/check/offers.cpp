#include "scene/check/offers.hpp"

#include "scene/formations.hpp"

namespace maniple::scene {

Offers::Offers(const Scene& scene) {
  for (const Actor& actor : scene.actors) {
    if (!actor.team.empty()) teams.insert(actor.team);
  }
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::marker || !piece.spot.wake) continue;
    has_wake_marker = true;
    wake_tags.insert(piece.tags.begin(), piece.tags.end());
  }
  const auto note_token = [this](const Order& order) {
    if (order.verb == "lock") tokens.insert(order.token);
  };
  for (const Order& order : scene.orders) note_token(order);
  for (const Reaction& reaction : scene.reactions) {
    for (const Order& order : reaction.orders) note_token(order);
  }
  for (const Summons& summons : summonses_in(scene)) {
    const FormDef& def = summons.order->form;
    if (!summons.name.empty()) formations.emplace(summons.name);
    if (def.pattern == Pattern::escort_cage || def.pattern == Pattern::search_line)
      advancing.emplace(summons.name);
    if (def.pattern == Pattern::airlock || def.escape == Escape::conditional) opening.emplace(summons.name);
  }
}

}  // namespace maniple::scene
