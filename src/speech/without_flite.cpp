// Stands in for flite/ in a build that lacks its libraries.
#include "maniple/speech.hpp"

namespace maniple {

Status speech_available() {
  return Error{ErrorCode::refused,
               "speech is unavailable: when Maniple was built, " MANIPLE_ABSENCE
               "; install Flite, soxr and libsndfile (on Debian: flite1-dev libsoxr-dev libsndfile1-dev) and "
               "build it again with -DMANIPLE_SPEECH=ON"};
}

Result<Samples> synthesise(std::string_view /*text*/, const std::optional<Voice>& /*voice*/) {
  return speech_available().error();
}

Result<WavFile> WavFile::create(const std::string& /*path*/, int /*channels*/) {
  return speech_available().error();
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): the real ones are not.
Status WavFile::write(std::span<const std::int16_t> /*samples*/) { return speech_available(); }
Status WavFile::close() { return speech_available(); }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace maniple
