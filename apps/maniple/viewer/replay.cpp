// A replay is the page, and in it three streams: the scenery and the frames, the notes, and the overlays.
// Packed apart, they are half the size that they would be together.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "commands/run/summary.hpp"
#include "io/json.hpp"
#include "simulation/speech_audio.hpp"
#include "viewer/combat_tracker.hpp"
#include "viewer/compressor.hpp"
#include "viewer/debug_layers.hpp"
#include "viewer/formations.hpp"
#include "viewer/level_packet.hpp"
#include "viewer/page.hpp"
#include "viewer/poses.hpp"
#include "viewer/replay.hpp"
#include "viewer/scenery_layers.hpp"
#include "viewer/sounds.hpp"

namespace maniple::cli {
namespace {

// What a browser holds with ease. A larger run is sampled more thinly.
constexpr std::uint64_t kMostPoses = 4'000'000;
constexpr std::uint64_t kMostNotes = 200'000;
constexpr std::uint64_t kMostFrames = 100'000;
constexpr std::uint64_t kMostOverlayBytes = 4'000'000;                // As packed.
constexpr std::size_t kMostSamples = std::size_t{300} * kSpeechRate;  // Later lines have only subtitles.
constexpr int kNotesPerSecond = 5;

std::uint64_t count_bodies(const Scene& scene) {
  std::uint64_t count = 0;
  for (const Actor& actor : scene.actors) count += actor.kind == ActorKind::squad ? actor.def.count : 1;
  return count;
}

class Filming {
 public:
  Filming(const Scene& scene, const Level& level, std::uint64_t last_tick)
      : level_(&level), last_tick_(last_tick) {
    const std::uint64_t poses = count_bodies(scene) * last_tick;
    frame_every_ = 1 + std::max(poses / kMostPoses, last_tick / kMostFrames);
    const std::uint64_t ticks =
        std::max<std::uint64_t>(scene.tick_rate / kNotesPerSecond, 1 + (poses / kMostNotes));
    notes_every_ = (ticks + frame_every_ - 1) / frame_every_ * frame_every_;
  }

  void record(const Stage& stage, OutputFile& file) {
    const std::uint64_t tick = stage.world().tick();
    const bool is_last = tick == last_tick_;
    const bool is_first = !first_tick_;
    if (is_first) {
      first_tick_ = tick;
      file.write(page_head());
      file.write(R"(<script id="replay" type="application/octet-stream">)");
      file.write(packer_.pack(scenery_packet(stage.scene(), *level_).bytes(), false));
    }
    fixtures_.watch(stage);
    blows_.watch(stage);
    for (const SceneEvent& event : stage.events()) {
      if (!is_told_by_poses(event)) events_.push_back(json_object(event));
    }
    if (samples_ < kMostSamples) dub(stage);
    if (ticks_filmed(stage) % frame_every_ != 0 && !is_last) return;
    file.write(packer_.pack(frame(stage, is_last).bytes(), is_last));
    if (!is_last) return;
    file.write(' ' + notes_text_ + ' ' + layers_text_ + "</script>");
    file.write(page_tail());
  }

 private:
  std::uint64_t ticks_filmed(const Stage& stage) const {
    return stage.world().tick() - first_tick_.value_or(0);
  }

  void dub(const Stage& stage) {
    for (Sound& sound : dubbing_.await(stage)) {
      samples_ += sound.samples->size();
      sounds_.push_back(std::move(sound));
    }
  }

  Packet frame(const Stage& stage, bool is_last) {
    const std::uint64_t tick = stage.world().tick();
    Poses poses = take_poses(stage);
    blows_.mark(stage, poses);
    const bool has_newcomers = tick == first_tick_ || poses.bodies.size() != last_poses_.size();
    Packet packet;
    packet.set("tick", std::to_string(tick));
    if (has_newcomers) packet.set("cast", cast_json(stage));
    if (!events_.empty()) packet.set("events", json_list(std::exchange(events_, {}), std::identity()));
    if (std::string formations = formations_json(stage); formations != last_formations_)
      packet.set("formations", last_formations_ = std::move(formations));
    if (const std::uint64_t end = end_of_grace(stage); end != std::exchange(last_grace_end_, end))
      packet.set("graceEnds", std::to_string(end));
    if (is_last) packet.set("hash", json_text(hash_text(stage.world())));
    packet.append(accelerations(poses.bodies));
    packet.append(poses.squads);
    const std::uint64_t known = fixtures_.edition();
    fixtures_.update(stage);
    fixtures_.write(packet, known);
    write_sounds(std::exchange(sounds_, {}), stage, packet);
    if (ticks_filmed(stage) % notes_every_ == 0 || is_last) annotate(stage, poses, is_last);
    return packet;
  }

  void annotate(const Stage& stage, const Poses& poses, bool is_last) {
    Packet notes;
    notes.set("tick", std::to_string(stage.world().tick()));
    Packet layers = notes;
    notes.set("notes", json_list(changed_notes(stage), std::identity()));
    notes_text_ += notes_packer_.pack(notes.bytes(), is_last);
    const std::uint64_t allowance =
        kMostOverlayBytes * (ticks_filmed(stage) + 1) / (last_tick_ - first_tick_.value_or(0) + 1);
    if (layers_text_.size() > allowance && !is_last) return;
    Sketch sketch([](std::string_view name) { return !is_fixture(name); }, poses.bodies);
    stage.world().draw(sketch);
    sketch.write(layers);
    layers_text_ += layers_packer_.pack(layers.bytes(), is_last);
  }

  // Differences of differences: near 0 for a body that stands or walks straight, so they deflate well.
  Numbers accelerations(const Numbers& poses) {
    last_poses_.resize(poses.size());
    last_steps_.resize(poses.size());
    Numbers result(poses.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const std::int32_t step = poses[i] - std::exchange(last_poses_[i], poses[i]);
      result[i] = step - std::exchange(last_steps_[i], step);
    }
    return result;
  }

  std::vector<std::string> changed_notes(const Stage& stage) {
    last_notes_.resize(stage.bodies().size());
    std::vector<std::string> changed;
    for (std::size_t body = 0; body < last_notes_.size(); ++body) {
      std::string note = note_json(stage, body);
      if (note == last_notes_[body]) continue;
      changed.push_back(note);
      last_notes_[body] = std::move(note);
    }
    return changed;
  }

  const Level* level_;
  std::optional<std::uint64_t> first_tick_;  // Later than 0 in a run that was resumed.
  std::uint64_t last_tick_;
  std::uint64_t frame_every_ = 1;  // ticks
  std::uint64_t notes_every_ = 1;  // ticks, a multiple of `frame_every_`; for the overlays too
  Fixtures fixtures_;
  Blows blows_;
  Packer packer_;
  Packer notes_packer_;
  Packer layers_packer_;
  std::string notes_text_;
  std::string layers_text_;
  std::vector<std::string> events_;  // Since the last frame.
  std::vector<Sound> sounds_;        // Likewise.
  Dubbing dubbing_;
  std::size_t samples_ = 0;
  std::string last_formations_;
  std::uint64_t last_grace_end_ = 0;
  Numbers last_poses_;
  Numbers last_steps_;
  std::vector<std::string> last_notes_;
};

}  // namespace

Result<Replay> make_replay(const Scene& scene, const Level& level, std::uint64_t last_tick) {
  return Replay([filming = std::make_shared<Filming>(scene, level, last_tick)](
                    const Stage& stage, OutputFile& file) { filming->record(stage, file); });
}

}  // namespace maniple::cli
