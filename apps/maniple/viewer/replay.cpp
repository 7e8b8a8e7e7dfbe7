// A replay is the page, and in it three streams: the level with the frames, the explanations, and the
// overlays. Compressed apart, they are half the size that they would be together.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "io/json.hpp"
#include "simulation/hash_text.hpp"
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
constexpr std::uint64_t kMostExplanations = 200'000;
constexpr std::uint64_t kMostFrames = 100'000;
constexpr std::uint64_t kMostOverlayBytes = 4'000'000;                // Compressed.
constexpr std::size_t kMostSamples = std::size_t{300} * kSpeechRate;  // Later lines have only subtitles.
constexpr int kExplanationsPerSecond = 5;

std::uint64_t count_bodies(const Scene& scene) {
  std::uint64_t count = 0;
  for (const Actor& actor : scene.actors) count += actor.kind == ActorKind::squad ? actor.def.count : 1;
  return count;
}

class ReplayWriter {
 public:
  ReplayWriter(const Scene& scene, const Level& level, std::uint64_t last_tick)
      : level_(&level), last_tick_(last_tick) {
    const std::uint64_t poses = count_bodies(scene) * last_tick;
    frame_every_ = 1 + std::max(poses / kMostPoses, last_tick / kMostFrames);
    const std::uint64_t ticks =
        std::max<std::uint64_t>(scene.tick_rate / kExplanationsPerSecond, 1 + (poses / kMostExplanations));
    explain_every_ = (ticks + frame_every_ - 1) / frame_every_ * frame_every_;
  }

  void record(const Stage& stage, OutputFile& file) {
    const std::uint64_t tick = stage.world().tick();
    const bool is_last = tick == last_tick_;
    const bool is_first = !first_tick_;
    if (is_first) {
      first_tick_ = tick;
      file.write(page_head());
      file.write(R"(<script id="replay" type="application/octet-stream">)");
      file.write(frame_compressor_.compress(level_packet(stage.scene(), *level_).bytes(), false));
    }
    scenery_layers_.watch(stage);
    combat_.watch(stage);
    for (const SceneEvent& event : stage.events()) {
      if (!is_shown_in_poses(event)) events_.push_back(event_json(event));
    }
    if (samples_ < kMostSamples) collect_speech(stage);
    if (ticks_recorded(stage) % frame_every_ != 0 && !is_last) return;
    file.write(frame_compressor_.compress(frame(stage, is_last).bytes(), is_last));
    if (!is_last) return;
    file.write(' ' + explanations_text_ + ' ' + layers_text_ + "</script>");
    file.write(page_tail());
  }

 private:
  std::uint64_t ticks_recorded(const Stage& stage) const {
    return stage.world().tick() - first_tick_.value_or(0);
  }

  void collect_speech(const Stage& stage) {
    for (Sound& sound : audio_.request_and_wait(stage)) {
      samples_ += sound.samples->size();
      sounds_.push_back(std::move(sound));
    }
  }

  Packet frame(const Stage& stage, bool is_last) {
    const std::uint64_t tick = stage.world().tick();
    Poses poses = take_poses(stage);
    combat_.add_to_poses(stage, poses);
    const bool has_new_bodies = tick == first_tick_ || poses.bodies.size() != last_poses_.size();
    Packet packet;
    packet.set("tick", tick);
    if (has_new_bodies) packet.set("cast", roster_json(stage));
    if (!events_.empty()) packet.set("events", std::exchange(events_, Json::array()));
    if (Json formations = formations_json(stage); formations != last_formations_)
      packet.set("formations", last_formations_ = std::move(formations));
    if (const std::uint64_t end = end_of_grace(stage); end != std::exchange(last_grace_end_, end))
      packet.set("graceEnds", end);
    if (is_last) packet.set("hash", hash_text(stage.world()));
    packet.append(second_differences(poses.bodies));
    packet.append(poses.squads);
    const std::uint64_t known = scenery_layers_.version();
    scenery_layers_.update(stage);
    scenery_layers_.write(packet, known);
    write_sounds(std::exchange(sounds_, {}), stage, packet);
    if (ticks_recorded(stage) % explain_every_ == 0 || is_last) record_debug_info(stage, poses, is_last);
    return packet;
  }

  void record_debug_info(const Stage& stage, const Poses& poses, bool is_last) {
    Packet explanations;
    explanations.set("tick", stage.world().tick());
    Packet layers = explanations;
    explanations.set("notes", changed_explanations(stage));
    explanations_text_ += explanation_compressor_.compress(explanations.bytes(), is_last);
    const std::uint64_t allowance =
        kMostOverlayBytes * (ticks_recorded(stage) + 1) / (last_tick_ - first_tick_.value_or(0) + 1);
    if (layers_text_.size() > allowance && !is_last) return;
    LayerRecorder recorder([](std::string_view name) { return !is_scenery_layer(name); }, poses.bodies);
    stage.world().draw(recorder);
    recorder.write(layers);
    layers_text_ += overlay_compressor_.compress(layers.bytes(), is_last);
  }

  // Differences of differences: near 0 for a body that stands or walks straight, so they deflate well.
  Numbers second_differences(const Numbers& poses) {
    last_poses_.resize(poses.size());
    last_steps_.resize(poses.size());
    Numbers result(poses.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const std::int32_t step = poses[i] - std::exchange(last_poses_[i], poses[i]);
      result[i] = step - std::exchange(last_steps_[i], step);
    }
    return result;
  }

  Json changed_explanations(const Stage& stage) {
    last_explanations_.resize(stage.bodies().size());
    Json changed = Json::array();
    for (std::size_t body = 0; body < last_explanations_.size(); ++body) {
      Json explanation = explanation_json(stage, body);
      std::string text = json_text(explanation);
      if (text == last_explanations_[body]) continue;
      changed.push_back(std::move(explanation));
      last_explanations_[body] = std::move(text);
    }
    return changed;
  }

  const Level* level_;
  std::optional<std::uint64_t> first_tick_;  // Later than 0 in a run that was resumed.
  std::uint64_t last_tick_;
  std::uint64_t frame_every_ = 1;    // ticks
  std::uint64_t explain_every_ = 1;  // ticks, a multiple of `frame_every_`; for the overlays too
  SceneryLayers scenery_layers_;
  CombatTracker combat_;
  Compressor frame_compressor_;
  Compressor explanation_compressor_;
  Compressor overlay_compressor_;
  std::string explanations_text_;
  std::string layers_text_;
  Json events_ = Json::array();  // Since the last frame.
  std::vector<Sound> sounds_;    // Likewise.
  SpeechAudio audio_;
  std::size_t samples_ = 0;
  Json last_formations_;
  std::uint64_t last_grace_end_ = 0;
  Numbers last_poses_;
  Numbers last_steps_;
  std::vector<std::string> last_explanations_;  // As text, which takes less memory.
};

}  // namespace

Result<Replay> make_replay(const Scene& scene, const Level& level, std::uint64_t last_tick) {
  return Replay([writer = std::make_shared<ReplayWriter>(scene, level, last_tick)](
                    const Stage& stage, OutputFile& file) { writer->record(stage, file); });
}

}  // namespace maniple::cli
