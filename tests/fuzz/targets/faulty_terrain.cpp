#include "fuzz/targets/faulty_terrain.hpp"

#include <algorithm>
#include <bit>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {
namespace {

constexpr std::size_t kFaultBytes = 64;

/// The choices for one query, which are empty if the answer is to be correct. Equal queries get equal
/// answers, as a terrain's must.
ChoiceStream choices_for(void* context, int function, maniple_vec3 a, maniple_vec3 b = {}) {
  const FaultyTerrain& faulty = *static_cast<const FaultyTerrain*>(context);
  std::uint32_t mixed = function;
  for (const float part : {a.x, a.z, b.x, b.z})
    mixed = std::rotl((mixed ^ std::bit_cast<std::uint32_t>(part)) * 2654435761U, 13);
  const bool is_faulty =
      ((faulty.faulty_functions >> function) & 1) != 0 && (mixed >> 8U) % faulty.rarity == 0;
  return ChoiceStream(is_faulty ? std::string_view(faulty.fault_bytes).substr(mixed % (kFaultBytes / 2))
                                : std::string_view());
}

maniple_answer answer_from(ChoiceStream& choices) {
  return choices.one_in(3) ? choices.word(3) : MANIPLE_ANSWER_YES;
}

maniple_vec3 near_to(maniple_vec3 point, ChoiceStream& choices) {
  if (choices.one_in(4)) return choices.point();
  if (choices.one_in(4)) return point;
  return {point.x + choices.up_to(4) - 2, point.y, point.z + choices.up_to(4) - 2};
}

void answer_locate(void* context, maniple_vec3 point, float /*reach*/, maniple_place* place) {
  ChoiceStream choices = choices_for(context, 0, point);
  *place = {MANIPLE_ANSWER_YES, {point.x, 0, point.z}};
  if (!choices.is_empty()) *place = {answer_from(choices), near_to(point, choices)};
}

void answer_ground(void* context, maniple_vec3 point, maniple_ground* ground) {
  ChoiceStream choices = choices_for(context, 1, point);
  *ground = {MANIPLE_ANSWER_YES, 0, 0, 0};
  if (!choices.is_empty())
    *ground = {answer_from(choices), choices.up_to(2) - 1, choices.up_to(9), choices.up_to(9)};
}

size_t answer_edges(void* context, maniple_vec3 point, float /*reach*/, maniple_edge* edges,
                    size_t capacity) {
  ChoiceStream choices = choices_for(context, 2, point);
  const auto count = static_cast<size_t>(choices.one_in(32) ? 70 : choices.below(5));
  for (size_t edge = 0; edge < std::min(count, capacity); ++edge)
    edges[edge] = {near_to(point, choices), near_to(point, choices)};
  return count;
}

void answer_trace(void* context, maniple_vec3 from, maniple_vec3 to, maniple_trace* trace) {
  ChoiceStream choices = choices_for(context, 3, from, to);
  *trace = {MANIPLE_ANSWER_YES, 1, 0, true};
  if (!choices.is_empty())
    *trace = {choices.word(3), choices.up_to(1), choices.one_in(4) ? choices.up_to(3) : 0, choices.one_in(2)};
}

size_t answer_path(void* context, maniple_vec3 from, maniple_vec3 to, maniple_search* search,
                   maniple_vec3* corners, size_t capacity) {
  ChoiceStream choices = choices_for(context, 4, from, to);
  *search = {answer_from(choices), choices.one_in(32) ? ~0U : 1};
  if (choices.one_in(4))
    search->crossing = {
        {7, 1}, near_to(from, choices), near_to(to, choices), choices.up_to(9), choices.up_to(9)};
  const auto count = static_cast<size_t>(choices.one_in(32) ? 70 : choices.below(4));
  for (size_t corner = 0; corner < std::min(count, capacity); ++corner)
    corners[corner] = near_to(from, choices);
  return count;
}

maniple_answer answer_ray(void* context, maniple_vec3 from, maniple_vec3 to) {
  ChoiceStream choices = choices_for(context, 5, from, to);
  return answer_from(choices);
}

}  // namespace

FaultyTerrain::FaultyTerrain(ChoiceStream& choices)
    : faulty_functions(choices.below(64)), rarity(choices.among(std::array{1, 2, 5, 20})) {
  while (fault_bytes.size() < kFaultBytes) fault_bytes.push_back(static_cast<char>(choices.below(256)));
}

maniple_terrain* FaultyTerrain::make_terrain() {
  const maniple_terrain_def def = {.size = sizeof def,
                                   .context = this,
                                   .locate = answer_locate,
                                   .ground = answer_ground,
                                   .edges_near = answer_edges,
                                   .trace = answer_trace,
                                   .find_path = answer_path,
                                   .sight = answer_ray,
                                   .clearance = answer_ray};
  maniple_terrain* terrain = nullptr;
  require(maniple_terrain_create(&def, &terrain) == MANIPLE_OK, "a terrain can be made");
  return terrain;
}

}  // namespace maniple::fuzz
