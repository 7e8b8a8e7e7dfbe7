// The soak: random scenes with every feature on, under judges that share no code with the library.
#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <memory>
#include <span>

#include "soak/playwright.hpp"
#include "soak/trial.hpp"
#include "soak/weight.hpp"

namespace maniple::soak {
namespace {

constexpr std::string_view kUsage = R"(usage: soak scenes FIRST LAST   plays the scenes of those seeds
       soak long SEED MINUTES   plays one scene for that long, and weighs its world
       soak write SEED MINUTES  writes soak.toml and soak.obj here, for `maniple play`; with 0, the short scene
)";
constexpr std::size_t kFaultsShown = 3;
/// The median of the last third of a long scene, against that of the first. A leak raises every minute,
/// whereas the heaviest is only the one with most formations and scenery.
constexpr double kMostGrowth = 1.25;

int acts_in(unsigned minutes) {
  return std::max(1, static_cast<int>(static_cast<float>(minutes) * 60 / kAct));
}

std::array<char, 100> last_words;

extern "C" void say_last_words(int signal) {
  std::fputs(last_words.data(), stderr);  // NOLINT(bugprone-signal-handler): the process is lost anyway.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool passes(Venue& venue, const TrialDef& def, const std::string& again, Tally& tally) {
  std::snprintf(last_words.data(), last_words.size(), "seed %u crashed; again: soak %s\n", def.seed,
                again.c_str());
  const std::vector<std::string> faults = play_trial(venue, def, tally);
  for (const std::string& fault : std::span(faults).first(std::min(faults.size(), kFaultsShown)))
    std::cout << "seed " << def.seed << ", " << fault << '\n';
  if (!faults.empty())
    std::cout << "  " << faults.size() << " in all; again: soak " << again << '\n' << std::flush;
  return faults.empty();
}

void print(const Tally& tally) {
  for (const auto& [what, count] : tally) std::cout << count << '\t' << what << '\n';
}

bool play_scenes(unsigned first, unsigned last) {
  Tally tally;
  std::unique_ptr<Venue> venue;
  unsigned failed = 0;
  for (unsigned seed = first; seed <= last; ++seed) {
    if (!venue || seed % kSeedsToALevel == 0) venue = std::make_unique<Venue>(seed);
    failed +=
        passes(*venue, {seed}, "scenes " + std::to_string(seed) + " " + std::to_string(seed), tally) ? 0 : 1;
  }
  print(tally);
  const std::vector<std::string> missing = missing_from(tally, last - first + 1);
  for (const std::string& what : missing) std::cout << "never came about: " << what << '\n';
  std::cout << failed << " of " << last - first + 1 << " scenes had a fault\n";
  return failed == 0 && missing.empty();
}

bool is_flat(std::vector<Weight> weights) {
  const std::size_t third = weights.size() / 3;
  if (third == 0) {
    std::cout << "the world was not weighed: that takes glibc, no sanitizer, and three minutes or more\n";
    return false;
  }
  bool flat = true;
  for (const auto& [what, part] : {std::pair("world", &Weight::world), std::pair("level", &Weight::level),
                                   std::pair("snapshot", &Weight::snapshot)}) {
    std::array<std::size_t, 3> median{};
    for (std::size_t i = 0; i < 3; ++i) {
      const std::span<Weight> some = std::span(weights).subspan(i * third, third);
      std::ranges::sort(some, {}, part);
      median.at(i) = some[third / 2].*part;
    }
    const bool grows = static_cast<double>(median[2]) > kMostGrowth * static_cast<double>(median[0]);
    std::cout << what << ", median bytes in each third: " << median[0] << ' ' << median[1] << ' ' << median[2]
              << "; at most " << std::ranges::max(weights, {}, part).*part
              << (grows ? ", which is not flat\n" : "\n");
    flat = flat && !grows;
  }
  return flat;
}

bool play_long(unsigned seed, unsigned minutes) {
  Venue venue(seed);
  Tally tally;
  std::vector<Weight> weights;
  const auto weigh_each_minute = [&](Stage& stage) {
    if (stage.world().tick() % stage.scene().tick_at(60) != stage.scene().tick_at(45)) return;
    if (const std::optional<Weight> weight = weigh(stage.world(), venue.level)) weights.push_back(*weight);
  };
  const bool is_true = passes(venue, {seed, acts_in(minutes), weigh_each_minute},
                              "long " + std::to_string(seed) + " " + std::to_string(minutes), tally);
  print(tally);
  return is_flat(std::move(weights)) && is_true;
}

/// A file has no hosts, so the scene of an odd seed plays otherwise.
bool write_out(unsigned seed, unsigned minutes) {
  const Venue venue(seed);
  Scene scene = Playwright(venue.grounds, seed).write(acts_in(minutes));
  const Mesh& mesh = venue.grounds.mesh;
  std::ofstream obj("soak.obj");
  obj.precision(9);
  for (const Vec3 vertex : mesh.vertices)
    obj << "v " << vertex.x << ' ' << vertex.y << ' ' << vertex.z << '\n';
  for (const auto& [blocks, part] : {std::pair(Blocks::both, "walls"), std::pair(Blocks::bodies, "glass"),
                                     std::pair(Blocks::sight, "smoke")}) {
    if (std::ranges::count(mesh.blocks, blocks) == 0) continue;
    if (blocks == Blocks::bodies) scene.level.import.see_through = {part};
    if (blocks == Blocks::sight) scene.level.import.walk_through = {part};
    obj << "o " << part << '\n';
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      const auto [a, b, c] = mesh.triangles[i];
      if (mesh.blocks[i] == blocks) obj << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
    }
  }
  std::ofstream toml(scene.path);
  toml << format_scene(scene, scene.path);
  return obj.flush().good() && toml.flush().good();
}

bool read_number(std::string_view text, unsigned& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() && number < 1'000'000'000;
}

int run(std::span<char*> words) {
  unsigned first = 0;
  unsigned second = 0;
  const std::string_view verb =
      words.size() == 4 && read_number(words[2], first) && read_number(words[3], second) ? words[1] : "";
  for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, say_last_words);
  if (verb == "scenes" && first <= second) return play_scenes(first, second) ? 0 : 1;
  if (verb == "long") return play_long(first, second) ? 0 : 1;
  if (verb == "write") return write_out(first, second) ? 0 : 1;
  std::cerr << kUsage;
  return 2;
}

}  // namespace
}  // namespace maniple::soak

int main(int count, char** words) { return maniple::soak::run({words, static_cast<std::size_t>(count)}); }
