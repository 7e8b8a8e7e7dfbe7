using System;
using System.IO;
using System.Linq;

namespace Maniple.Tests
{
    internal static class SpeechTests
    {
        private const string Lines = "[[topic]]\nbank = 'formation'\nevent = 'formation_established'\npattern = ['ring', 'cordon']\n" +
            "lines = [{ text = 'Voilà.', spoken = 'Vwala.' }]\n";

        public static void AChorusSaysTheHostsLineWithTheHostsSpeaker()
        {
            using World world = Rig.NewWorld();
            var def = new ChorusDef();
            def.Catalogue.AddRange(Speech.ParseCatalogue(Lines, "lines.toml"));
            Expect.Same("ring cordon".Split(' '), def.Catalogue.Single().When.Single().Words);
            using var chorus = new Chorus(def);
            Id cage = world.Cage();
            Id unit = world.All(Kind.Unit)[0];
            var speakers = new[] { new Speaker { Id = unit, Identity = "guard", Band = cage } };
            Utterance? line = null;
            while (line is null && world.Tick < 900)
            {
                world.Step();
                line = chorus.Hear(world, speakers).SingleOrDefault();
            }
            Expect.Equal(("Voilà.", "Vwala.", unit, Speech.VoiceOf("guard")), (line!.Text, line.Spoken, line.Who, line.Voice));
        }

        public static void ACatalogueIsReadOrItsMistakeIsPlaced()
        {
            Expect.Equal(250, Speech.BuiltInCatalogue().Length);
            var failure = Expect.Throws<ManipleException>(
                () => Speech.ParseCatalogue(Lines.Replace("'ring'", "'rung'"), "lines.toml"));
            Expect.Contains("lines.toml:4", failure.Message);
        }

        public static void AHostsSynthesiserIsHeardAndItsExceptionCostsOneLine()
        {
            Voice voice = Speech.VoiceOf("guard");
            using var voices = new Voices(new VoicesDef
            {
                Synthesiser = (text, given) =>
                    text == "good" && given == voice ? new short[] { 1, -2, 3 } : throw new IOException("no récording"),
            });
            Rig.CollectGarbage();
            voices.Request(new Utterance { Text = "bad", Spoken = "bad", Voice = voice });
            voices.Request(new Utterance { Text = "good", Spoken = "good", Voice = voice });
            voices.Wait();
            Expect.Same(new short[] { 1, -2, 3 }, voices.Collect(0).Single().Samples);
            Expect.Equal(1ul, voices.Report().Failed);
            Expect.Contains("no récording", voices.Report().LastFailure);
        }

        public static void AMixerPlacesASpeakerWhereTheHostSays()
        {
            using var mixer = new Mixer();
            var samples = new short[2000];
            var sound = new Sound { Line = { Who = new Id(1, 1) }, Samples = Enumerable.Repeat((short)9000, 3000).ToArray() };
            var ear = new Ear(default, new(1, 0, 0));
            mixer.Play(sound);
            Expect.True(!mixer.IsSilent);
            mixer.Render(samples, ear, id => new Vec3(0, 0, 3));
            Expect.True(samples[^1] > samples[^2], "it is not on the right");
            mixer.Render(samples, ear, id => new Vec3(0, 0, -3));
            Expect.True(samples[^1] < samples[^2], "it is not on the left");
            Expect.Throws<TimeoutException>(() => mixer.Render(samples, ear, id => throw new TimeoutException()));
            Expect.Throws<ArgumentException>(() => mixer.Render(new short[3]));
        }

        public static void FlitesSoundIsWrittenToAFile()
        {
            using var folder = new Folder();
            Expect.True(Speech.IsAvailable);
            short[] samples = Speech.Synthesise("Stand still.", Speech.VoiceOf("guard"));
            Expect.True(samples.Length > Speech.Rate / 2 && samples.Max() > 1000);
            using var file = new WavFile(folder["line.wav"], channels: 1);
            file.Write(samples);
            file.Close();
            Expect.Equal(44 + 2 * samples.Length, new FileInfo(folder["line.wav"]).Length);
            Expect.Throws<ObjectDisposedException>(() => file.Write(samples));
        }

        public static void AChorusThatRecallsSaysTheSameAgain()
        {
            using World world = Rig.NewWorld();
            using Chorus chorus = new(), spare = new();
            using var start = new Snapshot();
            world.Cage();
            world.Snapshot(start);
            string Play()
            {
                string said = "";
                while (world.Tick < 300)
                {
                    world.Step();
                    said += chorus.NeedsSpeakers(world) ? "?" : "";
                    said += string.Concat(chorus.Hear(world).Select(line => line.Text));
                }
                return said;
            }

            string first = Play();
            world.Restore(start);
            chorus.Recall(spare);
            Expect.True(first.StartsWith('?') && first.Any(char.IsLetter), first);
            Expect.Equal(first, Play());
        }
    }
}
