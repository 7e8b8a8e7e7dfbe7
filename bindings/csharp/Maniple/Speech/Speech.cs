using Maniple.Interop;

namespace Maniple
{
    /// <summary>The machines' lines, and their sound.</summary>
    public static unsafe class Speech
    {
        /// <summary>Samples a second, of all sound here.</summary>
        public const int Rate = Api.MANIPLE_SPEECH_RATE;

        /// <summary>No more machines than this ever speak at once.</summary>
        public const int MostVoices = Api.MANIPLE_MOST_VOICES;

        /// <summary>False if the library was built without Flite. Lines are chosen all the same.</summary>
        public static bool IsAvailable => Api.maniple_speech_available() == Api.MANIPLE_OK;

        public static SpeechLine[] BuiltInCatalogue()
        {
            Errors.Check(Api.maniple_built_in_catalogue(out speech_line_list lines));
            return lines.ToArray();
        }

        /// <summary>From TOML. The path is only for messages.</summary>
        public static SpeechLine[] ParseCatalogue(string text, string path)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_parse_catalogue(scratch.Put(text), scratch.Put(path), out speech_line_list lines));
            return lines.ToArray();
        }

        public static Voice VoiceOf(string identity)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_voice_of(scratch.Put(identity), out Voice voice));
            return voice;
        }

        /// <summary>Mono. Without a voice it is Flite's own sound.</summary>
        public static short[] Synthesise(string text, Voice? voice = null)
        {
            using var scratch = Scratch.Take();
            Voice given = voice.GetValueOrDefault();
            Errors.Check(Api.maniple_synthesise(scratch.Put(text), voice is null ? null : &given, out sample_list samples));
            return samples.ToArray();
        }
    }
}
