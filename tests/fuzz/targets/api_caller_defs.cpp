// The definitions that several of the caller's calls take.
#include "fuzz/targets/api_caller.hpp"

namespace maniple::fuzz {

maniple_profile ApiCaller::profile() {
  maniple_profile usual = maniple_default_profile();
  if (choices_.one_in(4)) maniple_custodian_profile(&usual);
  maniple_profile given = usual;
  if (choices_.one_in(2)) {
    given.operation = choices_.word(5);
    given.disposition = choices_.word(2);
    given.role = choices_.word(6);
    given.pause = 0.1F;
    given.field_of_view = 360;
    given.support_count = 3;
    given.support_custodian = choices_.word(4);
    given.avoids = choices_.below(2);
  }
  given = choices_.corrupted(choices_.corrupted(given, 2), 2);
  if (choices_.one_in(8)) given.radius = choices_.up_to(1);
  const bool is_new_build = given.radius != usual.radius || given.height != usual.height ||
                            given.step != usual.step || given.slope != usual.slope;
  return is_level_ && is_new_build && bakes_left_-- <= 0 ? usual : given;
}

maniple_tactics ApiCaller::tactics() {
  maniple_tactics given = maniple_default_tactics();
  given.team = choices_.word(3);
  given.brain = choices_.one_in(2);
  given.rally = {choices_.one_in(4), choices_.point()};
  return choices_.corrupted(given);
}

maniple_volume ApiCaller::volume() {
  return {choices_.point(), choices_.direction(), choices_.up_to(6), choices_.up_to(6), choices_.up_to(3)};
}

maniple_move_def ApiCaller::move() {
  maniple_move_def def = maniple_default_move_def();
  def.to = choices_.point();
  def.facing = {choices_.one_in(4), choices_.direction()};
  def.formation = choices_.word(4) - 1;
  def.snap = choices_.up_to(2);
  def.partial = def.snap > 1;  // Takes no byte of the input, so that kept inputs keep their meaning.
  if (choices_.one_in(8)) def.owner = some(MANIPLE_KIND_GROUP);
  return choices_.corrupted(def);
}

}  // namespace maniple::fuzz
