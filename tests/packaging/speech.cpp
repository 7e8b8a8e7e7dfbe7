// Reads the catalogue, and writes a line as sound if the package has voices.
#include <maniple/speech.hpp>

int main() {
  const maniple::Catalogue& lines = maniple::built_in_catalogue();
  if (lines.empty() || !maniple::Chorus::open()) return 1;
  if (!maniple::speech_available()) return 0;
  const auto samples = maniple::synthesise(lines.front().text, maniple::Voice{});
  auto file = maniple::WavFile::create("line.wav", 1);
  return samples && !samples->empty() && file && file->write(*samples) ? 0 : 1;
}
