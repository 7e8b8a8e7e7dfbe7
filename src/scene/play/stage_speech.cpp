#include "scene/play/stage_speech.hpp"

#include <fmt/core.h>

#include <utility>

#include "scene/messages.hpp"
#include "speech/speaker.hpp"

namespace maniple::scene {
namespace {

// A unit's identity is its name. A soldier has no identity, and its name serves as well.
Speaker speaker_of(const NamedId& named, const BodyInfo& body, const World& world) {
  Speaker speaker = speaker_for(named.id, body.position, body.profile);
  speaker.identity = named.name;
  speaker.band = body.squad;
  if (body.squad) return speaker;
  if (const Result<UnitInfo> unit = world.unit(named.id)) {
    speaker.band = unit->reserved_by;
    speaker.group = unit->group;
  }
  return speaker;
}

}  // namespace

Result<StageSpeech> StageSpeech::open(const Scene& scene, const Space& space) {
  StageSpeech speech;
  if (!scene.speech) return speech;
  Result<Catalogue> catalogue =
      scene.catalogue.empty() ? Catalogue() : load_catalogue(scene.catalogue_path());
  if (!catalogue) {
    return located(
        scene.path, scene.lines.of("catalogue"),
        Error{catalogue.error().code,
              "the catalogue cannot be used; mend it, or leave the key out\n" + catalogue.error().message});
  }
  Result<Chorus> chorus = Chorus::open({.catalogue = *std::move(catalogue),
                                        .tick_rate = scene.tick_rate,
                                        .seed = scene.seed,
                                        .units_per_metre = space.units_per_metre});
  if (!chorus) return chorus.error();
  speech.chorus_ = *std::move(chorus);
  return speech;
}

void StageSpeech::add_event(const Event& event) {
  if (chorus_) events_.push_back(event);
}

void StageSpeech::collect_muted(const Scene& scene) {
  for (; actors_seen_ < scene.actors.size(); ++actors_seen_) {
    const Actor& actor = scene.actors[actors_seen_];
    if (actor.speaks || actor.kind == ActorKind::player) continue;
    muted_.insert(actor.name);
    for (int soldier = 0; actor.kind == ActorKind::squad && soldier < actor.def.count; ++soldier)
      muted_.insert(fmt::format("{}.{}", actor.name, soldier));
  }
}

void StageSpeech::speak(const Scene& scene, const World& world, const Names& names) {
  if (!chorus_) return;
  Chorus& chorus = *chorus_;
  std::vector<Speaker> speakers;
  std::vector<Vec3> listeners;
  if (chorus.needs_speakers(world.tick(), events_)) {
    collect_muted(scene);
    for (const NamedId& named : names.bodies()) {
      const Result<BodyInfo> body = world.body(named.id);
      if (!body || muted_.contains(named.name)) continue;
      if (body->is_player) {
        listeners.push_back(body->position);
      } else {
        speakers.push_back(speaker_of(named, *body, world));
      }
    }
  }
  lines_ = chorus.hear(world.tick(), events_, speakers, listeners);
  events_.clear();
}

ChorusMemory StageSpeech::memory() const { return chorus_ ? chorus_->memory() : ChorusMemory{}; }

void StageSpeech::recall(ChorusMemory memory) {
  lines_.clear();
  if (chorus_) chorus_->recall(std::move(memory));
}

}  // namespace maniple::scene
