#include "recorder.hpp"

#include <fmt/core.h>

#include <utility>

#include "json.hpp"

namespace maniple::cli {

Status check_outputs(const RunFlags& flags, const Scene& scene) {
  const auto clash = [](const std::string& path, std::string_view what) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: cannot write: it is {}; choose another name", path, what)};
  };
  for (const std::string& output : {flags.trace, flags.events, flags.html}) {
    if (same_file(output, scene.path)) return clash(output, "the scene");
    if (same_file(output, scene.level_path())) return clash(output, "the level");
  }
  if (same_file(flags.trace, flags.events)) return clash(flags.events, "also the trace");
  if (same_file(flags.trace, flags.html)) return clash(flags.html, "also the trace");
  if (same_file(flags.events, flags.html)) return clash(flags.html, "also the event log");
  return Done{};
}

Recorder::Recorder(const RunFlags& flags, Replay replay)
    : trace_every_(flags.trace_every), replay_(std::move(replay)) {
  if (!flags.trace.empty()) trace_file_.emplace(flags.trace).write(Trace::kHeader);
  if (!flags.events.empty()) events_file_.emplace(flags.events);
  if (!flags.html.empty()) replay_file_.emplace(flags.html);
}

void Recorder::record(const Stage& stage, bool is_last) {
  if (trace_file_ && (is_last || stage.world().tick() % trace_every_ == 0))
    trace_.write_tick(stage, *trace_file_);
  if (replay_file_) replay_(stage, *replay_file_);
  if (events_file_) {
    for (const SceneEvent& event : stage.events()) events_file_->write(json_line(event));
  }
}

void Recorder::close() {
  if (trace_file_) trace_file_->close();
  if (events_file_) events_file_->close();
  if (replay_file_) replay_file_->close();
}

Status Recorder::status() const {
  if (trace_file_ && !trace_file_->status()) return trace_file_->status();
  if (replay_file_ && !replay_file_->status()) return replay_file_->status();
  return events_file_ ? events_file_->status() : Done{};
}

}  // namespace maniple::cli
