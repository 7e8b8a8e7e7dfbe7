#include "simulation/speech_audio.hpp"

namespace maniple::cli {

void SpeechAudio::request(const Stage& stage) {
  if (stage.speech().empty()) return;
  // Half a second.
  const auto patience = static_cast<std::uint64_t>(stage.scene().tick_rate + 1) / 2;
  Result<Voices>& voices = voices_ ? *voices_ : voices_.emplace(Voices::open({.patience = patience}));
  if (!voices) return;
  for (const Utterance& line : stage.speech()) voices->request(line);
}

std::vector<Sound> SpeechAudio::collect(const Stage& stage) {
  return voices_ && *voices_ ? (*voices_)->collect(stage.world().tick()) : std::vector<Sound>();
}

std::vector<Sound> SpeechAudio::request_and_wait(const Stage& stage) {
  if (stage.speech().empty()) return {};
  request(stage);
  if (voices_ && *voices_) (*voices_)->wait();
  return collect(stage);
}

Status SpeechAudio::status() const {
  if (!voices_) return Done{};
  if (!*voices_) return voices_->error();
  const VoicesReport report = (*voices_)->report();
  if (report.failed > 0) return Error{ErrorCode::refused, report.last_failure};
  return Done{};
}

}  // namespace maniple::cli
