#include "speech/lines/speaker_picker.hpp"

#include <algorithm>
#include <tuple>

#include "base/random.hpp"

namespace maniple::speech {
namespace {

constexpr float kWitnessRange = 15;  // m

std::uint64_t number_of(Id id) { return std::uint64_t{id.index} << 32U | id.generation; }
std::uint64_t speaker_number(const Speaker* speaker) { return number_of(speaker->id); }

float squared_distance(Vec3 one, Vec3 other) {
  const Vec3 way = {one.x - other.x, one.y - other.y, one.z - other.z};
  return way.x * way.x + way.y * way.y + way.z * way.z;
}

bool is_of_a_gate(EventKind kind) { return kind == EventKind::gate_opened || kind == EventKind::gate_sealed; }

}  // namespace

SpeakerPicker::SpeakerPicker(const ChorusDef& def, std::span<const Event> events,
                             std::span<const Speaker> speakers, std::span<const Vec3> listeners)
    : def_(&def), events_(events) {
  for (const Speaker& speaker : speakers) {
    const auto hears = [&](Vec3 listener) { return are_within(listener, speaker.at, kEarshot); };
    if (speaker.speaks && speaker.role != Role::custodian &&
        (listeners.empty() || std::ranges::any_of(listeners, hears)))
      available_.push_back(&speaker);
  }
  std::ranges::sort(available_, {}, speaker_number);
}

bool SpeakerPicker::are_within(Vec3 one, Vec3 other, float metres) const {
  const float reach = metres * def_->units_per_metre;
  return squared_distance(one, other) <= reach * reach;
}

const Speaker* SpeakerPicker::find(Id id) const {
  const auto found = std::ranges::lower_bound(available_, number_of(id), {}, speaker_number);
  return found != available_.end() && (*found)->id == id ? *found : nullptr;
}

std::vector<const Speaker*> SpeakerPicker::members_of(Id band) const {
  std::vector<const Speaker*> members;
  if (!band) return members;
  for (const Speaker* speaker : available_) {
    if (speaker->band == band) members.push_back(speaker);
  }
  // A formation that has just ended has released its units already.
  for (const Event& event : events_) {
    if (event.kind != EventKind::unit_released || event.owner != band) continue;
    const Speaker* former = find(event.who);
    if (former != nullptr && std::ranges::find(members, former) == members.end()) members.push_back(former);
  }
  return members;
}

const Speaker* SpeakerPicker::nearest_witness(const Event& event) const {
  const auto nearest = std::ranges::min_element(available_, {}, [&](const Speaker* speaker) {
    return squared_distance(speaker->at, event.destination);
  });
  return nearest != available_.end() && are_within((*nearest)->at, event.destination, kWitnessRange)
             ? *nearest
             : nullptr;
}

std::vector<const Speaker*> SpeakerPicker::speakers_for(const Event& event) const {
  if (const Speaker* own = find(event.who)) return {own};
  std::vector<const Speaker*> members = members_of(event.who);
  // These two events may have no machine of their own: a Custodian is not a machine, and a formation may fail
  // before it has units.
  if (members.empty() && (event.kind == EventKind::captured || event.kind == EventKind::formation_failed)) {
    const Speaker* caller = find(event.owner);
    if (const Speaker* witness = caller != nullptr ? caller : nearest_witness(event))
      members.push_back(witness);
  }
  // A gate's own unit comes first, and then a General.
  const auto precedence = [&](const Speaker* speaker) {
    return std::tuple(!is_of_a_gate(event.kind) || speaker->id != event.blocker,
                      speaker->role != Role::general,
                      random01(def_->seed, speaker_number(speaker), event.tick), speaker_number(speaker));
  };
  const auto end = members.begin() + static_cast<std::ptrdiff_t>(std::min(members.size(), kMostVoices));
  std::ranges::partial_sort(members, end, {}, precedence);
  members.erase(end, members.end());
  return members;
}

}  // namespace maniple::speech
