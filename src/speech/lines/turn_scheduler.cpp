#include "speech/lines/turn_scheduler.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "base/random.hpp"
#include "speech/lines/speakable_events.hpp"
#include "speech/sound/text.hpp"

namespace maniple::speech {
namespace {

constexpr float kCooldown = 90;          // s before a line may be said again
constexpr float kLongestWait = 3;        // s that a line may wait for its turn
constexpr float kStagger = 0.3F;         // s between the voices of a chant
constexpr float kBetweenChants = 6;      // s
constexpr std::uint64_t kQuietTime = 5;  // s
constexpr float kTurnTakingRange = 8;    // m within which machines of different groups also take turns

constexpr int kRanksToInterrupt = 2;

using Said = ChorusMemory::Said;

}  // namespace

int rank_of(const Event& event, const SpeechLine& line) {
  if (is_small_talk(event)) return 0;
  if (line.chant) return 6;
  if (line.bank == Bank::custodian_arrival) return 5;
  if (line.bank == Bank::failure) return 4;
  // The start of a move or a formation matters less than its cause or its result.
  return event.kind == EventKind::formation_accepted || event.kind == EventKind::move_started ? 2 : 3;
}

bool is_quiet(const ChorusMemory& memory, std::uint64_t tick, int tick_rate) {
  return memory.turns.empty() && (memory.last_end == 0 || tick >= memory.last_end + kQuietTime * tick_rate);
}

std::uint64_t TurnScheduler::ticks(float seconds) const {
  return static_cast<std::uint64_t>(std::ceil(seconds * static_cast<float>(def_->tick_rate)));
}

const SpeechLine* TurnScheduler::line_for(const Event& event, const Speaker& speaker) const {
  const SpeechLine* best = nullptr;
  std::tuple<std::uint64_t, std::ptrdiff_t, bool, float> best_order;
  for (const SpeechLine& line : def_->catalogue) {
    if (!matches(line, event, speaker) || (line.chant && memory_->tick < memory_->next_chant)) continue;
    const std::uint64_t hash = fingerprint(line.text);
    const auto said = std::ranges::lower_bound(memory_->said, hash, {}, &Said::line);
    const bool is_new = said == memory_->said.end() || said->line != hash;
    const auto has_line = [&](const Turn& turn) { return turn.line.text == line.text; };
    if ((!is_new && memory_->tick < said->tick + ticks(kCooldown)) ||
        std::ranges::any_of(memory_->turns, has_line))
      continue;
    const std::tuple order(is_new ? 0 : said->tick + 1, -std::ssize(line.when), !line.chant,
                           random01(def_->seed, hash, memory_->tick));
    if (best != nullptr && order >= best_order) continue;
    best = &line;
    best_order = order;
  }
  return best;
}

bool TurnScheduler::takes_turns_with(const Turn& turn, const Event& event, const Speaker& speaker) const {
  return turn.line.who == speaker.id || turn.subject == event.who ||
         (turn.band && turn.band == speaker.band) || (turn.group && turn.group == speaker.group) ||
         picker_->are_within(turn.line.at, speaker.at, kTurnTakingRange);
}

Id TurnScheduler::interruptible(const Event& event, int rank, const Speaker& speaker) const {
  Id found;
  for (const Turn& turn : memory_->turns) {
    if (!takes_turns_with(turn, event, speaker) || (still_waits(turn) && turn.rank < rank)) continue;
    if (found || !turn.has_begun || rank < turn.rank + kRanksToInterrupt) return {};
    found = turn.line.who;
  }
  return found;
}

void TurnScheduler::schedule(const Event& event, const SpeechLine& line,
                             std::span<const Speaker* const> speakers) {
  const std::uint64_t now = memory_->tick;
  if (is_small_talk(event) && !is_quiet(*memory_, now, def_->tick_rate)) return;
  const int rank = rank_of(event, line);
  const Id silenced = interruptible(event, rank, *speakers.front());
  const auto is_rival = [&](const Turn& turn) { return takes_turns_with(turn, event, *speakers.front()); };
  const auto gives_way = [&](const Turn& turn) {
    return is_rival(turn) &&
           (turn.has_begun ? turn.line.who == silenced : still_waits(turn) && turn.rank < rank);
  };
  std::vector<Turn>& turns = memory_->turns;
  std::uint64_t start = now;
  for (const Turn& turn : turns) {
    if (is_rival(turn) && !gives_way(turn)) start = std::max(start, turn.end);
  }
  auto voices = static_cast<std::size_t>(
      std::ranges::count_if(turns, [&](const Turn& turn) { return turn.end > start && !gives_way(turn); }));
  if (start > now + ticks(kLongestWait) || voices >= kMostVoices) return;
  std::erase_if(turns, gives_way);
  const std::size_t first = turns.size();
  for (const Speaker* speaker : speakers.first(line.chant ? speakers.size() : 1)) {
    const auto is_own = [&](const Turn& turn) { return turn.line.who == speaker->id && turn.end > start; };
    if (voices == kMostVoices || !matches(line, event, *speaker) || std::ranges::any_of(turns, is_own))
      continue;
    add_turn(event, line, *speaker, start);
    start += ticks(kStagger);
    ++voices;
  }
  turns[first].line.interrupts = silenced;
  if (line.chant) memory_->next_chant = now + ticks(kBetweenChants);
}

void TurnScheduler::add_turn(const Event& event, const SpeechLine& line, const Speaker& speaker,
                             std::uint64_t start) {
  const Voice voice = voice_of(speaker.identity);
  std::string spoken = *speakable(line.spoken.empty() ? line.text : line.spoken);
  const float seconds = seconds_for(spoken, voice);
  memory_->turns.push_back(
      {.line = {start, seconds, speaker.id, speaker.at, line.bank, line.text, std::move(spoken), voice},
       .end = start + ticks(seconds),
       .band = speaker.band,
       .group = speaker.group,
       .event = event.kind,
       .subject = event.who,
       .rank = rank_of(event, line)});
}

std::vector<Utterance> TurnScheduler::begin_due_turns() {
  const std::uint64_t now = memory_->tick;
  const auto is_due = [now](const Turn& turn) { return !turn.has_begun && turn.line.tick <= now; };
  // Drop a turn whose tick the host has skipped: it would overlap the next turn.
  std::erase_if(memory_->turns, [&](const Turn& turn) {
    return is_due(turn) && (turn.line.tick < now || picker_->find(turn.line.who) == nullptr);
  });
  std::vector<Utterance> begun;
  for (Turn& turn : memory_->turns) {
    if (!is_due(turn)) continue;
    turn.has_begun = true;
    turn.line.at = picker_->find(turn.line.who)->at;
    begun.push_back(turn.line);
    memory_->last_end = std::max(memory_->last_end, turn.end);
    const std::uint64_t hash = fingerprint(turn.line.text);
    auto said = std::ranges::lower_bound(memory_->said, hash, {}, &Said::line);
    if (said == memory_->said.end() || said->line != hash) said = memory_->said.insert(said, {hash});
    said->tick = now;
  }
  return begun;
}

}  // namespace maniple::speech
