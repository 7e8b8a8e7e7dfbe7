// libFuzzer's entry points. MANIPLE_FUZZ_TARGET names the target, and MANIPLE_FUZZ_SEEDS a folder for its
// seeds.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "fuzz/targets/targets.hpp"

namespace {

using maniple::fuzz::Target;

Target named_target() {
  const char* name = std::getenv("MANIPLE_FUZZ_TARGET");
  std::string names;
  for (const Target& target : maniple::fuzz::all_targets()) {
    if (name != nullptr && target.name == name) return target;
    names += " " + std::string(target.name);
  }
  maniple::fuzz::require(false, "MANIPLE_FUZZ_TARGET names one of", names);
  return {};
}

const Target& chosen() {
  static const Target kChosen = named_target();
  return kChosen;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* folder = std::getenv("MANIPLE_FUZZ_SEEDS");
  if (folder == nullptr) return 0;
  int number = 0;
  for (const std::string& seed : chosen().seeds())
    std::ofstream(std::string(folder) + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen().run({reinterpret_cast<const char*>(data), size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::string input(reinterpret_cast<const char*>(data), size);
  maniple::fuzz::Rng rng(seed);
  if (!chosen().mutate(input, rng)) return LLVMFuzzerMutate(data, size, most);
  return input.copy(reinterpret_cast<char*>(data), most);
}
}
// NOLINTEND(readability-identifier-naming)
