#include "commands/run/recorder.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "io/interrupts.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"

namespace maniple::cli {

Status check_outputs(const RunFlags& flags, const Scene& scene) {
  const auto clash = [](const std::string& path, std::string_view what) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: cannot write: it is {}; choose another name", path, what)};
  };
  using Named = std::pair<std::string, std::string_view>;
  std::vector<Named> taken = {{scene.path, "the scene"},
                              {scene.level_path(), "the level"},
                              {scene.catalogue_path(), "the catalogue"}};
  for (const std::string& path : scene.map_paths()) taken.emplace_back(path, "the level's map");
  for (const std::string& path : scene.geometry_paths()) taken.emplace_back(path, "the scene's geometry");
  for (const std::string& path : scene.slots_paths()) taken.emplace_back(path, "a formation's slots");
  // A new snapshot may replace the one that was resumed, since it does so whole or not at all.
  if (!same_file(flags.snapshot, flags.resume)) taken.emplace_back(flags.resume, "the snapshot to resume");
  for (const Named& output :
       {Named{flags.trace, "also the trace"}, Named{flags.events, "also the event log"},
        Named{flags.html, "also the replay"}, Named{flags.audio, "also the audio"},
        Named{flags.snapshot, "also the snapshot"}, Named{flags.save, "also the save"}}) {
    for (const auto& [path, what] : taken) {
      if (same_file(output.first, path)) return clash(output.first, what);
    }
    taken.push_back(output);
  }
  for (const std::string& path :
       {flags.trace, flags.events, flags.html, flags.audio, flags.snapshot, flags.save}) {
    if (path.empty()) continue;
    if (Status replaceable = check_replaceable(path); !replaceable) return replaceable;
  }
  return Done{};
}

Recorder::Recorder(const RunFlags& flags, Replay replay)
    : trace_every_(flags.trace_every),
      snapshot_path_(flags.snapshot),
      snapshot_at_(flags.snapshot_at),
      replay_(std::move(replay)) {
  if (!flags.trace.empty()) trace_file_.emplace(flags.trace).write(Trace::kHeader);
  if (!flags.events.empty()) events_file_.emplace(flags.events);
  if (!flags.html.empty()) replay_file_.emplace(flags.html);
  if (!flags.audio.empty()) soundtrack_.emplace(flags.audio);
  for (std::optional<OutputFile>* file : {&trace_file_, &events_file_, &replay_file_}) {
    if (*file) drafts_.push_back(&(*file)->draft());
  }
  if (soundtrack_) drafts_.push_back(&soundtrack_->draft());
}

void Recorder::record(const Stage& stage, bool is_last) {
  const std::uint64_t tick = stage.world().tick();
  const bool is_first = std::exchange(is_first_, false);
  if (!snapshot_path_.empty() && tick == stage.scene().tick_at(snapshot_at_))
    snapshot_status_ = replace_file(snapshot_path_, stage.snapshot());
  if (trace_file_ && (is_first || is_last || tick % trace_every_ == 0))
    trace_.write_tick(stage, *trace_file_);
  if (replay_file_) replay_(stage, *replay_file_);
  if (soundtrack_) soundtrack_->record(stage, is_last);
  if (events_file_) {
    for (const SceneEvent& event : stage.events()) events_file_->write(json_text(event_json(event)) + '\n');
  }
}

void Recorder::close() {
  if (trace_file_) trace_file_->close();
  if (events_file_) events_file_->close();
  if (replay_file_) replay_file_->close();
  if (soundtrack_) soundtrack_->close();
}

Status Recorder::keep() {
  const std::scoped_lock together(open_drafts().mutex);
  for (Draft* draft : drafts_) {
    if (status()) draft->commit();
  }
  return status();
}

Status Recorder::status() const {
  for (const Draft* draft : drafts_) {
    if (!draft->status()) return draft->status();
  }
  return snapshot_status_;
}

}  // namespace maniple::cli
