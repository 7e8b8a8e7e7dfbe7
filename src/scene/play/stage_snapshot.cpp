#include "scene/play/stage_snapshot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/archive/read.hpp"
#include "base/archive/seal.hpp"
#include "base/archive/write.hpp"
#include "maniple/snapshot.hpp"
#include "scene/play/resume_check.hpp"

namespace maniple {

MANIPLE_FIELDS(NamedId, name, id)
MANIPLE_FIELDS(Voice, depth, drawl, ring)
MANIPLE_FIELDS(Utterance, tick, seconds, who, at, bank, text, spoken, voice, interrupts)
MANIPLE_FIELDS(ChorusMemory::Turn, line, end, band, group, event, subject, rank, has_begun)
MANIPLE_FIELDS(ChorusMemory::Said, line, tick)
MANIPLE_FIELDS(ChorusMemory, tick, last_end, next_chant, turns, said)

}  // namespace maniple

namespace maniple::scene {

MANIPLE_FIELDS(ExpectationKey, event, fields, who, at, within, first_tick, last_tick)
MANIPLE_FIELDS(SavedEvidence, question, matches, matched, near_misses, misplacement)
MANIPLE_FIELDS(Binding, field, name, point)
MANIPLE_FIELDS(PendingOrder, tick, reaction, order, bindings)
MANIPLE_FIELDS(TriggerCount, times, has_run_away)
MANIPLE_FIELDS(SavedReactions, tallies, promises)
MANIPLE_FIELDS(ScriptedHost::Asked, who, serial, epoch, tick)
MANIPLE_FIELDS(ScriptedHost::Action, asked, cue)
MANIPLE_FIELDS(ScriptedHost::Mission, asked, custodian)
MANIPLE_FIELDS(ScriptedHost::Decision, custodian, reply)
MANIPLE_FIELDS(ScriptedHost::Token, serial, player, word)
MANIPLE_FIELDS(ScriptedHost::Passage, asked, piece)
MANIPLE_FIELDS(ScriptedHost, actions, missions, decisions, tokens, passages)

namespace {

constexpr archive::FileKind kStageFile = {"MNPLSTAG", "snapshot"};

struct SavedStage {
  std::string outline;
  std::vector<NamedId> bodies;
  std::vector<NamedId> other_names;
  std::vector<SavedEvidence> findings;
  SavedReactions reactions;
  ScriptedHost stand_in;  ///< Snapshots store it under this name.
  ChorusMemory speech;
  std::string world;  ///< As `Snapshot::encode` gives it.
};
MANIPLE_FIELDS(SavedStage, outline, bodies, other_names, findings, reactions, stand_in, speech, world)

/// A restored line reaches the host unchecked, and the chorus adds to its rank, which must not overflow.
bool is_valid(const ChorusMemory::Turn& turn) {
  constexpr int kBeyondAnyRank = 1000;
  const Utterance& line = turn.line;
  return turn.rank >= 0 && turn.rank < kBeyondAnyRank && !name(line.bank).empty() && line.seconds >= 0 &&
         std::isfinite(line.seconds + line.voice.depth + line.voice.drawl + line.voice.ring);
}

}  // namespace

std::string save_stage(const Scene& scene, const World& world, const Names& names,
                       const ExpectationTracker& expectations, const Reactions& reactions,
                       const ScriptedHost& host, const ChorusMemory& speech) {
  Snapshot snapshot;
  world.snapshot(snapshot);
  const SavedStage saved{.outline = scene_outline(scene),
                         .bodies = {names.bodies().begin(), names.bodies().end()},
                         .other_names = names.others(),
                         .findings = expectations.save(world.tick()),
                         .reactions = reactions.save(world.tick()),
                         .stand_in = host,
                         .speech = speech,
                         .world = snapshot.encode()};
  return archive::seal(kStageFile, {kSimulationVersion, archive::write(saved)});
}

Status resume_stage(std::string_view bytes, const Scene& scene, World& world, Names& names,
                    ExpectationTracker& expectations, Reactions& reactions, ScriptedHost& host,
                    ChorusMemory& speech) {
  const Result<archive::Sealed> sealed = archive::unseal(kStageFile, kSimulationVersion, bytes);
  if (!sealed) return sealed.error();
  Result<SavedStage> saved = archive::read<SavedStage>(sealed->content);
  if (!saved) return archive::damaged(kStageFile, saved.error().message);
  const Result<Snapshot> snapshot = Snapshot::decode(saved->world);
  if (!snapshot) return snapshot.error();
  if (Status same = check_resumable(scene, saved->outline, snapshot->tick()); !same) return same;
  if (Status enough = expectations.check_saved(saved->findings, snapshot->tick()); !enough) return enough;
  if (!reactions.fits(saved->reactions, snapshot->tick()))
    return archive::damaged(kStageFile, "it owes orders that its scene has no reaction for");
  if (!std::ranges::all_of(saved->speech.turns, is_valid))
    return archive::damaged(kStageFile, "it holds a line that no machine could have been given");
  if (Status restored = world.restore(*snapshot); !restored) return restored;

  names = Names(std::move(saved->bodies), saved->other_names);
  expectations.resume(saved->findings, world, names);
  reactions.resume(saved->reactions, world.tick());
  host = std::move(saved->stand_in);
  speech = std::move(saved->speech);
  return Done{};
}

}  // namespace maniple::scene
