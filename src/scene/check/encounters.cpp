#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "scene/check/checks.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

/// A scene spells this field of a `SupportDef` with "support_" before it.
Status prefixed(const Status& status) {
  return status ? status
                : Error{status.error().code, "support_" + status.error().message, Cause::bad_value,
                        "support_" + status.error().field};
}

void check_unasked(const Order& order, const Values& values) {
  const SupportDef& def = order.form.support;
  const SupportDef usual;
  for (const auto& [key, is_given] :
       {std::pair("gate", def.gate), std::pair("intent", def.intent != usual.intent),
        std::pair("marker", !order.marker.empty()), std::pair("support_window", def.window != usual.window),
        std::pair("support_timeout", def.timeout != usual.timeout)}) {
    if (!is_given) continue;
    values.reject(key, fmt::format("{} is for a formation that asks for a Custodian; say when it does, as in "
                                   "support = \"contained\"",
                                   key));
  }
}

void check_support(const Order& order, const Values& values) {
  const FormDef& form = order.form;
  const SupportDef& def = form.support;
  values.accept(prefixed(check(SupportDef{.window = def.window})));
  values.accept(prefixed(check(SupportDef{.timeout = def.timeout})));
  // After another mistake, what is missing is most likely there but misspelt.
  if (!values.is_sound_so_far()) return;
  if (def.at == SupportAt::never) {
    check_unasked(order, values);
  } else if (order.target.empty()) {
    values.reject("support",
                  "support needs a subject for the Custodian to come for; give it one with around");
  }
  if (!form.alternatives.empty() && form.pattern != Pattern::cinematic) {
    values.reject("alternatives",
                  fmt::format("alternatives is for the pattern cinematic, and this one is {}; "
                              "leave it out",
                              name(form.pattern)));
  }
  if (values.is_sound_so_far()) values.accept(check(form));
}

void check_wake(const Order& order, const Offers& offers, const Values& values) {
  values.accept(check(WakeDef{.grace = order.grace}));
  const std::set<std::string>& found = offers.wake_tags;
  if (!values.is_sound_so_far()) return;
  if (!offers.has_wake_marker) {
    values.reject("do", "there is nowhere to wake; give a [[marker]] wake = true");
    return;
  }
  for (const std::string& tag : order.tags) {
    if (found.contains(tag)) continue;
    const std::vector<std::string> known(found.begin(), found.end());
    values.reject("tags",
                  fmt::format("tags has {}, but no wake marker has that tag{}", quote(tag),
                              known.empty() ? "; add it to the tags of one" : suggest_or_list(tag, known)));
  }
}

void check_unlock(const Order& order, const Offers& offers, const Values& values) {
  if (order.token.empty() || !values.is_sound_so_far() || offers.tokens.contains(order.token)) return;
  values.reject("token",
                fmt::format("no lock order has the token {}; give it to one, or leave it out to end all "
                            "of the scene's locks on that player",
                            quote(order.token)));
}

void check_camera(const CameraDef& def, const Values& values) {
  values.point("at", def.at);
  values.accept(check(CameraDef{.facing = def.facing}));
  values.accept(check(CameraDef{.field_of_view = def.field_of_view}));
}

void check_cue(const SceneCue& cue, const Values& values) {
  values.accept(check(cue.event, {.timeout = cue.def.timeout}));
  if (cue.def.holds) values.accept(check(cue.event, {.holds = true}));
  if (cue.acknowledge) {
    values.in_range("acknowledge", *cue.acknowledge, 0, kLongestScene, "s");
  } else if (!cue.succeeds && values.is_sound_so_far()) {
    values.reject("succeeds",
                  "this action is never acknowledged, so it cannot fail; say when, as in acknowledge = 1");
  }
}

}  // namespace

void check_encounter_order(const Order& order, const Offers& offers, const Values& values) {
  if (order.verb == "form") check_support(order, values);
  if (order.verb == "wake") check_wake(order, offers, values);
  if (order.verb == "unlock") check_unlock(order, offers, values);
  if (order.verb == "camera") check_camera(order.camera, values);
  if (order.verb == "lock" && order.axes == Controls{})
    values.reject("axes", R"(axes is empty, so nothing would be locked; give it "movement", "look" or both)");
  if (order.verb == "converse" && !order.target.empty() && order.target == order.who)
    values.reject("with", fmt::format("{} cannot talk with itself; name a Custodian", quote(order.who)));
}

void check_cues(const Scene& scene, Mistakes& mistakes) {
  for (const SceneCue& cue : scene.cues) {
    const Values values(cue.lines, mistakes);
    check_cue(cue, values);
    if (&*std::ranges::find(scene.cues, cue.event, &SceneCue::event) != &cue)
      values.reject("event", fmt::format("{} has a cue already; keep one of them", name(cue.event)));
  }
}

}  // namespace maniple::scene
