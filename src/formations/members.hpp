// Getting each post's unit to its place and keeping it there, with its shield.
#pragma once

#include "formations/formation.hpp"
#include "units/mind/minds.hpp"

namespace maniple {

/// Whether the post has a unit, which nobody has removed or released.
bool is_ours(const Units& units, const Formation& formation, const Post& post);

/// Reserves a summonable unit for a post.
void enrol(Units& units, const Formation& formation, Post& post, Row row);

/// Frees a post's unit, if it still has one.
void discharge(Units& units, const Formation& formation, Post& post);

/// Starts a move of the formation's, at no more than `speed` unless that is 0.
void send_member(Units& units, const Formation& formation, Post& post, Vec3 to, float speed);

/// Whether the unit is still on the move that it was last sent on.
bool is_on_its_way(const Units& units, const Post& post);

/// Sends, sends again or replaces each unit as needed. False if a required post can have nobody.
bool marshal(Formation& formation, const Field& field);

/// Whether the post's unit is ready and within its tolerance of its place.
bool is_in_place(const Units& units, const Formation& formation, const Post& post);

/// After the bodies have moved: counts one more tick in place for each, or starts again.
void count_settling(const Units& units, Formation& formation);

bool has_settled(const Units& units, const Post& post);

/// Makes those in place firm and raises their shields, in an established formation; and undoes both
/// otherwise.
void brace(Units& units, Formation& formation);

/// Calls `action` with each shield that is up.
template <class Action>
void for_each_shield(const Units& units, std::span<const Formation> formations, const Action& action) {
  for (const Formation& formation : formations) {
    for (const Post& post : formation.posts) {
      const std::optional<Row> row = post.has_shield_up ? units.find_row(post.who) : std::nullopt;
      if (row && units.walkers[*row].group == formation.id)
        action(Shield{*row, conduct_of(units, *row).shield});
    }
  }
}

/// m from the centre to the furthest slot, or the end of its shield.
float reach_of(const Units& units, const Formation& formation);

/// Whether the subject stands outside it. One that is in the air, or off the floor, has not left yet.
bool has_been_left(const Units& units, const Formation& formation);

/// Whether a unit in place has a shield that is not yet up.
bool awaits_shield(const Units& units, const Formation& formation, const Post& post);

}  // namespace maniple
