#include "commands/run/soundtrack.hpp"

#include <algorithm>
#include <utility>

namespace maniple::cli {

Soundtrack::Soundtrack(const std::string& path) : draft_(path), file_(WavFile::create(draft_.path(), 2)) {
  if (!file_) draft_.note(file_.error());
}

void Soundtrack::record(const Stage& stage, bool is_last) {
  for (Sound& valid : audio_.request_and_wait(stage)) mixer_.play(std::move(valid));
  draft_.note(audio_.status());
  const Scene& scene = stage.scene();
  const auto player = std::ranges::find(scene.actors, ActorKind::player, &Actor::kind);
  if (player != scene.actors.end()) {
    if (const Result<BodyInfo> body = stage.world().body(stage.id_of(player->name)))
      ear_ = Ear{body->position, body->facing};
  }
  // From whole numbers, so that a tick rate which does not divide the sample rate makes no drift.
  const auto frame_at = [&scene](std::uint64_t tick) { return tick * kSpeechRate / scene.tick_rate; };
  const std::uint64_t tick = stage.world().tick();
  const std::uint64_t frames = frame_at(tick + 1) - frame_at(tick);
  if (!is_last) write(stage, frames);
  while (is_last && !mixer_.is_silent()) write(stage, frames);
}

void Soundtrack::write(const Stage& stage, std::uint64_t frames) {
  const Samples samples = mixer_.render(frames, ear_, [&stage](Id id) -> std::optional<Vec3> {
    const Result<BodyInfo> body = stage.world().body(id);
    return body ? std::optional(body->position) : std::nullopt;
  });
  if (draft_.status()) draft_.note(file_->write(samples));
}

void Soundtrack::close() {
  if (draft_.status()) draft_.note(file_->close());
  draft_.flush();
}

}  // namespace maniple::cli
