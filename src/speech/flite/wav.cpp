#include <sndfile.h>

#include "maniple/speech.hpp"

namespace maniple {

struct WavFile::Parts {
  Error failure(const std::string& cause) const {
    return {ErrorCode::bad_file, path + ": cannot write: " + cause};
  }

  std::string path;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file = {nullptr, sf_close};
  std::uint64_t bytes = 0;
};

Result<WavFile> WavFile::create(const std::string& path, int channels) {
  SF_INFO form = {
      .samplerate = kSpeechRate, .channels = channels, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  WavFile wav;
  wav.parts_ = std::make_shared<Parts>();
  wav.parts_->path = path;
  wav.parts_->file.reset(sf_open(path.c_str(), SFM_WRITE, &form));
  if (!wav.parts_->file) return wav.parts_->failure(sf_strerror(nullptr));
  return wav;
}

Status WavFile::write(std::span<const std::int16_t> samples) {
  // The format counts its bytes in 32 bits, the header's included.
  constexpr std::uint64_t kMostBytes = 0xffff'ff00;
  if (!parts_ || !parts_->file) return Error{ErrorCode::invalid_argument, "the WAV file is not open"};
  parts_->bytes += samples.size_bytes();
  if (parts_->bytes > kMostBytes) return parts_->failure("a WAV file holds 4 GiB at most; record less");
  if (sf_write_short(parts_->file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples))
    return parts_->failure(sf_strerror(parts_->file.get()));
  return Done{};
}

Status WavFile::close() {
  const int code = parts_ && parts_->file ? sf_close(parts_->file.release()) : 0;
  if (code != 0) return parts_->failure(sf_error_number(code));
  return Done{};
}

}  // namespace maniple
