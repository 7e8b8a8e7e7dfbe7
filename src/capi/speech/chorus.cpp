// The catalogue, and the choice of who says what.
#include "capi/speech/mappings.hpp"
#include "capi/world_handle.hpp"
#include "speech/speaker.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

struct ChorusHandle : Handle {
  static constexpr const char* kNoun = "chorus";

  explicit ChorusHandle(Chorus opened) : Handle(kNoun), chorus(std::move(opened)) {}

  Chorus chorus;
};

/// A speaker without an identity keeps its voice for as long as it keeps its id.
std::vector<Speaker> units_of(const World& world) {
  std::vector<Speaker> speakers;
  for (const Id id : world.ids()) {
    const BodyInfo body = *world.body(id);
    if (body.is_player) continue;
    const Result<UnitInfo> unit = world.unit(id);
    const Result<std::string> identity = world.identity(id);
    Speaker& speaker = speakers.emplace_back(speaker_for(id, body.position, body.profile));
    speaker.identity = identity && !identity->empty() ? *identity : std::to_string(id.index);
    speaker.band = body.squad || !unit ? body.squad : unit->reserved_by;
    if (unit) speaker.group = unit->group;
  }
  return speakers;
}

/// The world stays as it is, and none of what the chorus keeps comes from the world's heap.
template <class Body>
maniple_status beside_world(const char* function, maniple_chorus* chorus, maniple_world* world,
                            const Body& body) {
  return reading<WorldHandle>(function, world, [&](WorldHandle& heard) {
    with<ChorusHandle>(chorus, Access::change, [&](ChorusHandle& handle) { body(handle, *heard.world); });
  });
}

}  // namespace

const char* maniple_bank_name(maniple_bank value) { return enumerator_name<Bank>(value); }

maniple_status maniple_built_in_catalogue(maniple_speech_line_list* catalogue) {
  return guarded(__func__, [&] {
    thread_local Scratch scratch;
    scratch.clear();
    set_result(catalogue, "catalogue", built_in_catalogue(), scratch);
  });
}

maniple_status maniple_parse_catalogue(const char* text, const char* path,
                                       maniple_speech_line_list* catalogue) {
  return guarded(__func__, [&] {
    const Catalogue own = take(parse_catalogue(not_null(text, "text"), not_null(path, "path")));
    thread_local Scratch scratch;
    scratch.clear();
    set_result(catalogue, "catalogue", own, scratch);
  });
}

maniple_status maniple_voice_of(const char* identity, maniple_voice* voice) {
  return guarded(__func__, [&] { set_result(voice, "voice", voice_of(not_null(identity, "identity"))); });
}

maniple_status maniple_chorus_def_init(maniple_chorus_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_chorus_def>(ChorusDef{}), def, size); });
}

maniple_status maniple_chorus_create(const maniple_chorus_def* def, maniple_chorus** chorus) {
  return guarded(__func__, [&] {
    not_null(chorus, "chorus");
    Chorus opened = take(Chorus::open(def != nullptr ? from_c<ChorusDef>(def, "def") : ChorusDef{}));
    *chorus = release_to_host<maniple_chorus>(std::make_unique<ChorusHandle>(std::move(opened)));
  });
}

maniple_status maniple_chorus_destroy(maniple_chorus* chorus) {
  return destroying<ChorusHandle>(__func__, chorus);
}

maniple_status maniple_chorus_hear(maniple_chorus* chorus, maniple_world* world,
                                   const maniple_speaker_list* speakers, maniple_vec3_list listeners,
                                   maniple_utterance_list* lines) {
  return beside_world(__func__, chorus, world,
                      [&, function = __func__](ChorusHandle& handle, const World& own) {
                        not_null(lines, "lines");
                        const auto ears = from_c<std::vector<Vec3>>(listeners, "listeners");
                        std::vector<Speaker> cast;
                        if (speakers != nullptr) {
                          cast = from_c<std::vector<Speaker>>(*speakers, "speakers");
                        } else if (handle.chorus.needs_speakers(own.tick(), own.events())) {
                          cast = units_of(own);
                        }
                        set_result(lines, "lines", handle.chorus.hear(own.tick(), own.events(), cast, ears),
                                   handle.scratch(function));
                      });
}

maniple_status maniple_chorus_needs_speakers(maniple_chorus* chorus, maniple_world* world, bool* needs) {
  return beside_world(__func__, chorus, world, [&](ChorusHandle& handle, const World& own) {
    set_result(needs, "needs", handle.chorus.needs_speakers(own.tick(), own.events()));
  });
}

maniple_status maniple_chorus_recall(maniple_chorus* chorus, maniple_chorus* from) {
  return changing<ChorusHandle>(__func__, chorus, [&](ChorusHandle& handle) {
    if (from != chorus)
      with<ChorusHandle>(from, Access::read,
                         [&](ChorusHandle& other) { handle.chorus.recall(other.chorus.memory()); });
  });
}
