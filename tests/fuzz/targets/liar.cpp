#include "fuzz/targets/liar.hpp"

#include <algorithm>
#include <bit>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {
namespace {

constexpr std::size_t kLies = 64;

/// Spent if it is to tell the truth. Equal questions get equal answers, as a terrain's must.
Dice dice_for(void* context, int subject, maniple_vec3 a, maniple_vec3 b = {}) {
  const Liar& liar = *static_cast<const Liar*>(context);
  std::uint32_t mixed = subject;
  for (const float part : {a.x, a.z, b.x, b.z})
    mixed = std::rotl((mixed ^ std::bit_cast<std::uint32_t>(part)) * 2654435761U, 13);
  const bool does_lie = ((liar.subjects >> subject) & 1) != 0 && (mixed >> 8U) % liar.rarity == 0;
  return Dice(does_lie ? std::string_view(liar.lies).substr(mixed % (kLies / 2)) : std::string_view());
}

maniple_answer answer_from(Dice& dice) { return dice.one_in(3) ? dice.word(3) : MANIPLE_ANSWER_YES; }

maniple_vec3 near_to(maniple_vec3 point, Dice& dice) {
  if (dice.one_in(4)) return dice.point();
  if (dice.one_in(4)) return point;
  return {point.x + dice.up_to(4) - 2, point.y, point.z + dice.up_to(4) - 2};
}

void tell_place(void* context, maniple_vec3 point, float /*reach*/, maniple_place* place) {
  Dice dice = dice_for(context, 0, point);
  *place = {MANIPLE_ANSWER_YES, {point.x, 0, point.z}};
  if (!dice.is_spent()) *place = {answer_from(dice), near_to(point, dice)};
}

void tell_ground(void* context, maniple_vec3 point, maniple_ground* ground) {
  Dice dice = dice_for(context, 1, point);
  *ground = {MANIPLE_ANSWER_YES, 0, 0, 0};
  if (!dice.is_spent()) *ground = {answer_from(dice), dice.up_to(2) - 1, dice.up_to(9), dice.up_to(9)};
}

size_t tell_edges(void* context, maniple_vec3 point, float /*reach*/, maniple_edge* edges, size_t capacity) {
  Dice dice = dice_for(context, 2, point);
  const auto count = static_cast<size_t>(dice.one_in(32) ? 70 : dice.below(5));
  for (size_t edge = 0; edge < std::min(count, capacity); ++edge)
    edges[edge] = {near_to(point, dice), near_to(point, dice)};
  return count;
}

void tell_trace(void* context, maniple_vec3 from, maniple_vec3 to, maniple_trace* trace) {
  Dice dice = dice_for(context, 3, from, to);
  *trace = {MANIPLE_ANSWER_YES, 1, 0, true};
  if (!dice.is_spent())
    *trace = {dice.word(3), dice.up_to(1), dice.one_in(4) ? dice.up_to(3) : 0, dice.one_in(2)};
}

size_t tell_path(void* context, maniple_vec3 from, maniple_vec3 to, maniple_search* search,
                 maniple_vec3* corners, size_t capacity) {
  Dice dice = dice_for(context, 4, from, to);
  *search = {answer_from(dice), dice.one_in(32) ? ~0U : 1};
  if (dice.one_in(4))
    search->crossing = {{7, 1}, near_to(from, dice), near_to(to, dice), dice.up_to(9), dice.up_to(9)};
  const auto count = static_cast<size_t>(dice.one_in(32) ? 70 : dice.below(4));
  for (size_t corner = 0; corner < std::min(count, capacity); ++corner) corners[corner] = near_to(from, dice);
  return count;
}

maniple_answer tell_ray(void* context, maniple_vec3 from, maniple_vec3 to) {
  Dice dice = dice_for(context, 5, from, to);
  return answer_from(dice);
}

}  // namespace

Liar::Liar(Dice& dice) : subjects(dice.below(64)), rarity(dice.among(std::array{1, 2, 5, 20})) {
  while (lies.size() < kLies) lies.push_back(static_cast<char>(dice.below(256)));
}

maniple_terrain* Liar::make_terrain() {
  const maniple_terrain_def def = {.size = sizeof def,
                                   .context = this,
                                   .locate = tell_place,
                                   .ground = tell_ground,
                                   .edges_near = tell_edges,
                                   .trace = tell_trace,
                                   .find_path = tell_path,
                                   .sight = tell_ray,
                                   .clearance = tell_ray};
  maniple_terrain* terrain = nullptr;
  require(maniple_terrain_create(&def, &terrain) == MANIPLE_OK, "a terrain can be made");
  return terrain;
}

}  // namespace maniple::fuzz
