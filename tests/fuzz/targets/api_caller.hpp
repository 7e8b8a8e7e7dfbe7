// Makes the calls of the C API that an input's bytes choose.
#pragma once

#include <vector>

#include "fuzz/targets/choice_stream.hpp"

namespace maniple::fuzz {

class ApiCaller {
 public:
  /// Starts with a few bodies, so that the calls have something to act on.
  ApiCaller(ChoiceStream& choices, maniple_terrain* terrain, bool is_level);
  ApiCaller(const ApiCaller&) = delete;
  ApiCaller& operator=(const ApiCaller&) = delete;
  ~ApiCaller();

  void call();
  /// Checks that a snapshot and a save of the world can be read back.
  void require_round_trip();

 private:
  /// Usually an existing id of that kind.
  maniple_id some(maniple_kind kind);
  maniple_id some_or_none(maniple_kind kind) { return choices_.one_in(4) ? some(kind) : maniple_id{}; }
  maniple_id actor() { return some(choices_.one_in(2) ? MANIPLE_KIND_SQUAD : MANIPLE_KIND_UNIT); }
  maniple_id body() { return some(choices_.one_in(2) ? MANIPLE_KIND_UNIT : MANIPLE_KIND_PLAYER); }
  maniple_id anything() { return some(choices_.below(MANIPLE_KIND_FORMATION + 1)); }
  maniple_profile profile();
  maniple_tactics tactics();
  maniple_volume volume();
  maniple_move_def move();

  maniple_status step();
  maniple_status add_body();
  maniple_status add_place();
  maniple_status change_scenery();
  maniple_status give_order();
  maniple_status change_body();
  maniple_status form();
  maniple_status direct_encounter();
  maniple_status answer();
  maniple_status ask();
  maniple_status ask_level();
  maniple_status roll_back();

  ChoiceStream& choices_;
  maniple_terrain* terrain_;
  bool is_level_;
  maniple_world* world_ = nullptr;
  maniple_snapshot* snapshot_ = nullptr;
  std::vector<maniple_request> requests_ = {{}};
  int ticks_left_ = 0;
  int bakes_left_ = 1;
};

}  // namespace maniple::fuzz
