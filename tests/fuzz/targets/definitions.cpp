// The definitions that several of the caller's calls take.
#include "fuzz/targets/caller.hpp"

namespace maniple::fuzz {

maniple_profile Caller::profile() {
  maniple_profile usual = maniple_default_profile();
  if (dice_.one_in(4)) maniple_custodian_profile(&usual);
  maniple_profile given = usual;
  if (dice_.one_in(2)) {
    given.operation = dice_.word(5);
    given.disposition = dice_.word(2);
    given.role = dice_.word(6);
    given.pause = 0.1F;
    given.field_of_view = 360;
    given.support_count = 3;
    given.support_custodian = dice_.word(4);
    given.avoids = dice_.below(2);
  }
  given = dice_.spoilt(dice_.spoilt(given, 2), 2);
  if (dice_.one_in(8)) given.radius = dice_.up_to(1);
  const bool is_new_build = given.radius != usual.radius || given.height != usual.height ||
                            given.step != usual.step || given.slope != usual.slope;
  return is_level_ && is_new_build && bakes_left_-- <= 0 ? usual : given;
}

maniple_tactics Caller::tactics() {
  maniple_tactics given = maniple_default_tactics();
  given.team = dice_.word(3);
  given.brain = dice_.one_in(2);
  given.rally = {dice_.one_in(4), dice_.point()};
  return dice_.spoilt(given);
}

maniple_volume Caller::volume() {
  return {dice_.point(), dice_.direction(), dice_.up_to(6), dice_.up_to(6), dice_.up_to(3)};
}

maniple_move_def Caller::move() {
  maniple_move_def def = maniple_default_move_def();
  def.to = dice_.point();
  def.facing = {dice_.one_in(4), dice_.direction()};
  def.formation = dice_.word(4) - 1;
  def.snap = dice_.up_to(2);
  def.partial = def.snap > 1;  // No draw of its own, so that the inputs that are kept mean what they did.
  if (dice_.one_in(8)) def.owner = some(MANIPLE_KIND_GROUP);
  return dice_.spoilt(def);
}

}  // namespace maniple::fuzz
