#include "scene/play/resume_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "scene/messages.hpp"
#include "scene/paths.hpp"
#include "scene/play/reactions.hpp"
#include "scene/tags.hpp"

namespace maniple::scene {
namespace {

Scene stripped(Scene scene) {
  scene.duration = kLongestScene;
  scene.expectations.clear();
  // An actor holds all its own values. An order looks its profile up when it is given.
  std::set<std::string_view> ordered;
  for (const Order& order : scene.orders) ordered.insert(order.profile);
  for (const Reaction& reaction : scene.reactions) {
    for (const Order& order : reaction.orders) ordered.insert(order.profile);
  }
  std::erase_if(scene.profiles, [&](const NamedProfile& named) { return !ordered.contains(named.name); });
  for (Actor& actor : scene.actors) actor.profile.clear();
  // Speech changes nothing, so it may be switched on or off in between.
  scene.speech = false;
  scene.catalogue.clear();
  for (NamedProfile& named : scene.profiles) named.speaks = true;
  for (Actor& actor : scene.actors) actor.speaks = true;
  // No file is opened for an outline, and where the files were should not matter.
  scene.level = {.file = "/level.obj"};
  for (Piece& piece : scene.pieces) {
    std::string& file = piece.geometry.file;
    if (!file.empty()) file = '/' + to_text(to_path(file).filename());
  }
  return scene;
}

/// Keeps the items before the tick `end`, rounds their times to ticks, and sorts them by time.
template <class Timed>
void keep_before(const Scene& scene, std::uint64_t end, std::vector<Timed>& items) {
  std::erase_if(items, [&](const Timed& item) { return scene.tick_at(item.time) >= end; });
  for (Timed& item : items) item.time = static_cast<double>(scene.tick_at(item.time)) / scene.tick_rate;
  std::ranges::stable_sort(items, {}, &Timed::time);
}

Scene scene_until(Scene scene, std::uint64_t tick) {
  keep_before(scene, tick + 1, scene.pieces);
  keep_before(scene, tick + 1, scene.actors);
  keep_before(scene, tick, scene.orders);
  std::erase_if(scene.reactions, [&](const Reaction& reaction) { return !has_begun(reaction, scene, tick); });
  return scene;
}

/// The table of a scene's text that `place` lies in, on one line.
std::string table_at(std::string_view text, std::size_t place) {
  if (text.find_first_not_of('\n', place) == std::string_view::npos) return "nothing more";
  const std::size_t start = text.rfind("\n[", place) + 1;
  std::string table(text.substr(start, text.find("\n[", start) - start));
  table.erase(table.find_last_not_of('\n') + 1);
  std::ranges::replace(table, '\n', ' ');
  return table;
}

/// A word's bit depends on all the pieces, later ones included.
Status check_same_tags(const Scene& now, const Scene& then, const Scene& past) {
  std::vector<std::string> words;
  const auto add_words = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  for (const Piece& piece : past.pieces) add_words(piece.tags);
  for (const Actor& actor : past.actors) {
    add_words(actor.filter.avoids);
    add_words(actor.filter.ignores);
  }
  for (const Order& order : past.orders) add_words(order.tags);
  const TagBits bits(now.pieces);
  const TagBits saved_bits(then.pieces);
  for (const std::string& word : words) {
    if (bits.of(word) == saved_bits.of(word)) continue;
    return Error{ErrorCode::invalid_argument,
                 fmt::format("other tags come before {} in {} than when the snapshot was taken; put scenery "
                             "with new tags after the rest",
                             quote(word), now.path)};
  }
  return Done{};
}

Error mismatch_error(std::string_view key, std::uint64_t saved, std::uint64_t present) {
  return {ErrorCode::invalid_argument,
          fmt::format("the snapshot was taken with {0} {1}, and this run has {2}; resume it with {0} {1}",
                      key, saved, present)};
}

}  // namespace

std::string scene_outline(const Scene& scene) { return format_scene(stripped(scene), scene.path); }

Status check_resumable(const Scene& scene, std::string_view outline, std::uint64_t tick) {
  if (outline == scene_outline(scene)) return Done{};
  const Result<Scene> then = parse_scene(outline, "the snapshot's scene");
  if (!then) return then.error();
  if (then->seed != scene.seed) return mismatch_error("seed", then->seed, scene.seed);
  if (then->tick_rate != scene.tick_rate)
    return mismatch_error("tick_rate", then->tick_rate, scene.tick_rate);

  // Both are formatted by this release, so equal scenes have equal texts.
  const Scene past = scene_until(scene, tick);
  const std::string text = scene_outline(past);
  const std::string saved_text = scene_outline(scene_until(*then, tick));
  if (text == saved_text) return check_same_tags(scene, *then, past);
  const auto place = static_cast<std::size_t>(std::ranges::mismatch(text, saved_text).in1 - text.begin());
  return Error{ErrorCode::invalid_argument,
               fmt::format("the snapshot is of another scene than {}; only what comes after its {:g} s may "
                           "differ\n  the snapshot has: {}\n  the scene has:    {}",
                           scene.path, static_cast<double>(tick) / scene.tick_rate,
                           table_at(saved_text, place), table_at(text, place))};
}

}  // namespace maniple::scene
