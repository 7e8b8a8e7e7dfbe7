#include "scene/check/scene_index.hpp"

#include "scene/formation_names.hpp"

namespace maniple::scene {

SceneIndex::SceneIndex(const Scene& scene) {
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
  for (const FormOrder& form_order : form_orders_in(scene)) {
    const FormDef& def = form_order.order->form;
    if (!form_order.name.empty()) formations.emplace(form_order.name);
    if (def.pattern == Pattern::escort_cage || def.pattern == Pattern::search_line)
      advancing.emplace(form_order.name);
    if (def.pattern == Pattern::airlock || def.escape == Escape::conditional)
      opening.emplace(form_order.name);
  }
}

}  // namespace maniple::scene
