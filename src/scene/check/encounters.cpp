#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

void check_unasked(const Order& order, const TableChecker& checker) {
  const SupportDef& def = order.form.support;
  const SupportDef defaults;
  for (const auto& [key, is_given] :
       {std::pair("gate", def.gate), std::pair("intent", def.intent != defaults.intent),
        std::pair("marker", !order.marker.empty()),
        std::pair("support_window", def.window != defaults.window),
        std::pair("support_timeout", def.timeout != defaults.timeout)}) {
    if (!is_given) continue;
    checker.reject(key,
                   fmt::format("{} is for a formation that asks for a Custodian; say when it does, as in "
                               "support = \"contained\"",
                               key));
  }
}

void check_support(const Order& order, const TableChecker& checker) {
  const FormDef& form = order.form;
  const SupportDef& def = form.support;

  // After another mistake, what is missing is most likely there but misspelt.
  if (!checker.has_no_errors_yet()) return;
  if (def.at == SupportAt::never) {
    check_unasked(order, checker);
  } else if (order.target.empty()) {
    checker.reject("support",
                   "support needs a subject for the Custodian to come for; give it one with around");
  }
  if (!form.alternatives.empty() && form.pattern != Pattern::cinematic) {
    checker.reject("alternatives",
                   fmt::format("alternatives is for the pattern cinematic, and this one is {}; "
                               "leave it out",
                               name(form.pattern)));
  }
  if (checker.has_no_errors_yet()) checker.accept(check(form));
}

void check_wake(const Order& order, const SceneIndex& scene_index, const TableChecker& checker) {
  const std::set<std::string>& found = scene_index.wake_tags;
  if (!checker.has_no_errors_yet()) return;
  if (!scene_index.has_wake_marker) {
    checker.reject("do", "there is nowhere to wake; give a [[marker]] wake = true");
    return;
  }
  for (const std::string& tag : order.tags) {
    if (found.contains(tag)) continue;
    const std::vector<std::string> known(found.begin(), found.end());
    checker.reject("tags",
                   fmt::format("tags has {}, but no wake marker has that tag{}", quote(tag),
                               known.empty() ? "; add it to the tags of one" : suggest_or_list(tag, known)));
  }
}

void check_unlock(const Order& order, const SceneIndex& scene_index, const TableChecker& checker) {
  if (order.token.empty() || !checker.has_no_errors_yet() || scene_index.tokens.contains(order.token)) return;
  checker.reject("token",
                 fmt::format("no lock order has the token {}; give it to one, or leave it out to end all "
                             "of the scene's locks on that player",
                             quote(order.token)));
}

void check_cue(const SceneCue& cue, const TableChecker& checker) {
  checker.check_keys(kCueKeys, cue);
  checker.accept(check(cue.event, {.holds = cue.def.holds}));
  if (!cue.acknowledge && !cue.succeeds && checker.has_no_errors_yet()) {
    checker.reject("succeeds",
                   "this action is never acknowledged, so it cannot fail; say when, as in acknowledge = 1");
  }
}

}  // namespace

void check_encounter_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker) {
  if (order.verb == "form") check_support(order, checker);
  if (order.verb == "wake") check_wake(order, scene_index, checker);
  if (order.verb == "unlock") check_unlock(order, scene_index, checker);
  if (order.verb == "camera") checker.accept(check(CameraDef{.facing = order.camera.facing}));
  if (order.verb == "lock" && order.axes == Controls{})
    checker.reject("axes",
                   R"(axes is empty, so nothing would be locked; give it "movement", "look" or both)");
  if (order.verb == "converse" && !order.target.empty() && order.target == order.who)
    checker.reject("with", fmt::format("{} cannot talk with itself; name a Custodian", quote(order.who)));
}

void check_cues(const Scene& scene, Diagnostics& diagnostics) {
  for (const SceneCue& cue : scene.cues) {
    const TableChecker checker(cue.lines, diagnostics);
    check_cue(cue, checker);
    if (&*std::ranges::find(scene.cues, cue.event, &SceneCue::event) != &cue)
      checker.reject("event", fmt::format("{} has a cue already; keep one of them", name(cue.event)));
  }
}

}  // namespace maniple::scene
