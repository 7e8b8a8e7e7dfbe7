// The soak: random scenes with every feature on, under judges that share no code with the library.
#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <memory>
#include <span>

#include "soak/heap_use.hpp"
#include "soak/run_scene.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {
namespace {

constexpr std::string_view kUsage = R"(usage: soak scenes FIRST LAST   plays the scenes of those seeds
       soak long SEED MINUTES   plays one scene for that long, and measures its memory
       soak write SEED MINUTES  writes soak.toml and soak.obj here, for `maniple play`; with 0, the short scene
)";
constexpr std::size_t kFaultsShown = 3;
/// The limit on the median of a long scene's last third, over that of its first. A leak raises every minute's
/// figure, whereas the maximum only shows the minute with most formations and scenery.
constexpr double kMaxGrowth = 1.25;

int rounds_in(unsigned minutes) {
  return std::max(1, static_cast<int>(static_cast<float>(minutes) * 60 / kRound));
}

std::array<char, 100> crash_message;

extern "C" void print_crash_message(int signal) {
  std::fputs(crash_message.data(), stderr);  // NOLINT(bugprone-signal-handler): the process is lost anyway.
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool passes(SoakLevel& soak_level, const RunDef& def, const std::string& again, Tally& tally) {
  std::snprintf(crash_message.data(), crash_message.size(), "seed %u crashed; again: soak %s\n", def.seed,
                again.c_str());
  const std::vector<std::string> faults = run_scene(soak_level, def, tally);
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
  std::unique_ptr<SoakLevel> soak_level;
  unsigned failed = 0;
  for (unsigned seed = first; seed <= last; ++seed) {
    if (!soak_level || seed % kSeedsToALevel == 0) soak_level = std::make_unique<SoakLevel>(seed);
    failed +=
        passes(*soak_level, {seed}, "scenes " + std::to_string(seed) + " " + std::to_string(seed), tally) ? 0
                                                                                                          : 1;
  }
  print(tally);
  const std::vector<std::string> missing = missing_from(tally, last - first + 1);
  for (const std::string& what : missing) std::cout << "never came about: " << what << '\n';
  std::cout << failed << " of " << last - first + 1 << " scenes had a fault\n";
  return failed == 0 && missing.empty();
}

bool is_flat(std::vector<HeapUse> uses) {
  const std::size_t third = uses.size() / 3;
  if (third == 0) {
    std::cout << "the heap was not measured: that takes glibc, no sanitizer, and three minutes or more\n";
    return false;
  }
  bool flat = true;
  for (const auto& [what, part] : {std::pair("world", &HeapUse::world), std::pair("level", &HeapUse::level),
                                   std::pair("snapshot", &HeapUse::snapshot)}) {
    std::array<std::size_t, 3> median{};
    for (std::size_t i = 0; i < 3; ++i) {
      const std::span<HeapUse> some = std::span(uses).subspan(i * third, third);
      std::ranges::sort(some, {}, part);
      median.at(i) = some[third / 2].*part;
    }
    const bool grows = static_cast<double>(median[2]) > kMaxGrowth * static_cast<double>(median[0]);
    std::cout << what << ", median bytes in each third: " << median[0] << ' ' << median[1] << ' ' << median[2]
              << "; at most " << std::ranges::max(uses, {}, part).*part
              << (grows ? ", which is not flat\n" : "\n");
    flat = flat && !grows;
  }
  return flat;
}

bool play_long(unsigned seed, unsigned minutes) {
  SoakLevel soak_level(seed);
  Tally tally;
  std::vector<HeapUse> uses;
  const auto measure_each_minute = [&](Stage& stage) {
    if (stage.world().tick() % stage.scene().tick_at(60) != stage.scene().tick_at(45)) return;
    if (const std::optional<HeapUse> use = measure_heap(stage.world(), soak_level.level))
      uses.push_back(*use);
  };
  const bool has_passed = passes(soak_level, {seed, rounds_in(minutes), measure_each_minute},
                                 "long " + std::to_string(seed) + " " + std::to_string(minutes), tally);
  print(tally);
  return is_flat(std::move(uses)) && has_passed;
}

/// A scene file has no hosts, so the written scene of an odd seed plays differently.
bool write_out(unsigned seed, unsigned minutes) {
  const SoakLevel soak_level(seed);
  Scene scene = SceneGenerator(soak_level.layout, seed).generate(rounds_in(minutes));
  const Mesh& mesh = soak_level.layout.mesh;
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
  for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, print_crash_message);
  if (verb == "scenes" && first <= second) return play_scenes(first, second) ? 0 : 1;
  if (verb == "long") return play_long(first, second) ? 0 : 1;
  if (verb == "write") return write_out(first, second) ? 0 : 1;
  std::cerr << kUsage;
  return 2;
}

}  // namespace
}  // namespace maniple::soak

int main(int count, char** words) { return maniple::soak::run({words, static_cast<std::size_t>(count)}); }
