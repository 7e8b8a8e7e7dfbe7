// The machines' speech: events and plain data in, lines and samples out. Nothing here can name a `World`.
// Part of maniple::speech.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/events.hpp"
#include "maniple/profile.hpp"
#include "maniple/result.hpp"

namespace maniple {

enum class Bank : std::uint8_t { friendly, machine_protocol, formation, custodian_arrival, failure };

std::string_view name(Bank bank);

/// That a field of the event, or of the speaker, is one of some words: `pattern` is "ring" or "cordon".
struct LineCondition {
  std::string key = {};
  std::vector<std::string> words = {};
};

struct SpeechLine {
  Bank bank = Bank::friendly;
  std::string text = {};
  std::string spoken = {};  ///< A spelling for the synthesiser, where it would mangle `text`.
  EventKind event = EventKind::move_started;
  std::vector<LineCondition> when = {};  ///< All must hold.
  bool chant = false;                    ///< Others of the formation or the squad say it after the first.
};

using Catalogue = std::vector<SpeechLine>;

const Catalogue& built_in_catalogue();
/// From TOML in UTF-8. An error's message has a line `path:line: cause` for each mistake.
Result<Catalogue> parse_catalogue(std::string_view text, const std::string& path);

/// How one machine sounds.
struct Voice {
  float depth = 0.8F;   ///< 0.5 to 1: the rate at which Flite's sound is played, so it lowers and slows it
  float drawl = 1;      ///< 0.5 to 2: a further stretch, which leaves the pitch alone
  float ring = 0.003F;  ///< s, 0.001 to 0.01: the echo of its casing

  friend bool operator==(const Voice&, const Voice&) = default;
};

/// It depends on the name alone, so it outlasts runs, saves and edits to the level.
Voice voice_of(std::string_view identity);

/// A unit or a soldier, as it stands now.
struct Speaker {
  Id id = {};
  std::string identity = {};  ///< For its voice: `World::identity`, or any name that lasts.
  Vec3 at = {};
  Role role = Role::standard;  ///< A Custodian never speaks.
  Disposition disposition = Disposition::friendly;
  Id band = {};   ///< Its squad, or the formation or group that has reserved it.
  Id group = {};  ///< The group that it is a member of.
  bool speaks = true;
};

/// One machine saying one line.
struct Utterance {
  std::uint64_t tick = 0;  ///< At which it begins.
  float seconds = 0;       ///< That it is given: worked out from the text, and a little more than its sound.
  Id who = {};
  Vec3 at = {};  ///< Where the speaker stood as it began.
  Bank bank = Bank::friendly;
  std::string text = {};
  std::string spoken = {};  ///< What to synthesise.
  Voice voice = {};
  Id interrupts = {};  ///< A machine that falls silent now, in the middle of a lesser line.
};

/// No more machines than this ever speak at once.
inline constexpr std::size_t kMostVoices = 3;
/// m beyond which a machine is not heard.
inline constexpr float kEarshot = 40;

struct ChorusDef {
  Catalogue catalogue = {};  ///< Left empty, the built-in one.
  int tick_rate = 30;        ///< 1 to 1000
  std::uint64_t seed = 0;
  float units_per_metre = 1;  ///< Of every point that it is given.
};

/// All that a chorus carries from one tick to the next. It is for copying: its members may change in any
/// release.
struct ChorusMemory {
  /// A claim on the floor, by a line that is being said or is soon to be.
  struct Turn {
    Utterance line = {};
    std::uint64_t end = 0;  ///< tick
    Id band = {};
    Id group = {};
    EventKind event = {};  ///< What it is about ...
    Id subject = {};       ///< ... and that event's `who`.
    int rank = 0;
    bool has_begun = false;
  };

  struct Said {
    std::uint64_t line = 0;  ///< A hash of its text.
    std::uint64_t tick = 0;
  };

  std::uint64_t tick = 0;
  std::uint64_t last_end = 0;    ///< The tick at which the last line to have begun is over.
  std::uint64_t next_chant = 0;  ///< The first tick at which there may be one.
  std::vector<Turn> turns = {};
  std::vector<Said> said = {};  ///< One at most for each line, sorted by it.
};

/// Chooses who says what, and when. The same calls give the same lines, whatever becomes of their sound.
class Chorus {
 public:
  static Result<Chorus> open(ChorusDef def = {});

  /// If not, `hear` has no use for the speakers in this tick, and they need not be gathered.
  bool needs_speakers(std::uint64_t tick, std::span<const Event> events) const;
  /// Call it after each step. It gives the lines that begin now. If there are `listeners`, only machines
  /// within earshot of one speak. A tick that is no later than the last is a rollback: what came after it is
  /// forgotten.
  std::vector<Utterance> hear(std::uint64_t tick, std::span<const Event> events,
                              std::span<const Speaker> speakers, std::span<const Vec3> listeners = {});

  /// Keep it beside a snapshot, and `recall` it with that, to have the very same lines again.
  const ChorusMemory& memory() const { return memory_; }
  void recall(ChorusMemory memory);

 private:
  explicit Chorus(ChorusDef def);

  ChorusDef def_;
  ChorusMemory memory_;
};

/// Samples a second, of all sound here.
inline constexpr int kSpeechRate = 16000;
using Samples = std::vector<std::int16_t>;

/// Fails, with the cause and the fix, if the library was built without Flite. So do `synthesise`,
/// `WavFile::create`, and `Voices::open` without a synthesiser. Lines are chosen all the same.
Status speech_available();
/// Mono, and the same every time. It takes some milliseconds. Without a voice it is Flite's own sound. Any
/// thread may call it: the whole process takes turns at Flite.
Result<Samples> synthesise(std::string_view text, const std::optional<Voice>& voice);

/// Called on the thread of a `Voices`. One that may take long should return soon after `closing` is set.
using Synthesiser = std::function<Result<Samples>(const std::string& text, const Voice& voice,
                                                  const std::atomic<bool>& closing)>;

struct VoicesDef {
  std::size_t most_lines = 8;   ///< That wait to be synthesised or collected. For one more, the oldest goes.
  std::uint64_t patience = 15;  ///< Ticks after its beginning at which a line is still worth hearing.
  std::size_t cache_bytes = std::size_t{4} << 20U;
  Synthesiser synthesiser = {};  ///< Left empty, `synthesise`.
};

struct Sound {
  Utterance line;
  std::shared_ptr<const Samples> samples;  ///< Mono, for the host to play from where `line.who` stands.
};

/// Each line that is requested ends as one of `collected`, `dropped` and `failed`, and is `held` until then.
struct VoicesReport {
  std::uint64_t collected = 0;
  std::uint64_t dropped = 0;
  std::uint64_t failed = 0;
  std::size_t held = 0;
  std::uint64_t cache_hits = 0;
  std::size_t cache_bytes = 0;
  std::string last_failure = {};
};

/// Turns lines into sound on a thread of its own. Any thread may call it, and only `wait` waits for that one.
class Voices {
 public:
  static Result<Voices> open(VoicesDef def = {});
  Voices(Voices&&) noexcept;
  Voices& operator=(Voices&&) noexcept;
  /// Drops what waits, and returns once the line in hand is done.
  ~Voices();

  void request(Utterance line);
  /// The sounds that are ready, in the order of their requests. Lines that are stale at `tick` are dropped,
  /// and so are those that begin after it, as they do after a rollback.
  std::vector<Sound> collect(std::uint64_t tick);
  /// Until nothing is left to synthesise: for a recording, which must not depend on the machine's speed.
  void wait();
  VoicesReport report() const;

 private:
  struct Parts;
  explicit Voices(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

/// In metres, with Y up and right-handed.
struct Ear {
  Vec3 at = {};
  Vec3 facing = {1, 0, 0};
};

/// Places sounds in stereo, for a host that has no audio engine to do so. `kMostVoices` cannot clip.
class Mixer {
 public:
  /// It starts with the next `render`, and whoever it interrupts stops.
  void play(Sound sound);
  bool is_silent() const { return playing_.empty(); }
  /// The next frames, left and right in turn. `place_of` says where a speaker is now, if it still is
  /// anywhere. Without an ear, all are heard in the middle at full strength.
  Samples render(std::size_t frames, const std::optional<Ear>& ear,
                 const std::function<std::optional<Vec3>(Id)>& place_of);

 private:
  struct Playing {
    Sound sound;
    std::size_t next = 0;
    float left = 0;
    float right = 0;
  };

  std::vector<Playing> playing_;
};

/// Plain 16-bit PCM at `kSpeechRate`, written as it comes.
class WavFile {
 public:
  /// Creates or empties the file.
  static Result<WavFile> create(const std::string& path, int channels);

  Status write(std::span<const std::int16_t> samples);
  /// The destructor does so too, but cannot report a failure.
  Status close();

 private:
  struct Parts;

  std::shared_ptr<Parts> parts_;
};

}  // namespace maniple
