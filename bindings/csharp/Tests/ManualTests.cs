using System;
using System.Collections.Generic;
using System.Numerics;

namespace Maniple.Tests
{
    /// <summary>What the blocks of docs/csharp.md take for granted.</summary>
    internal sealed class Game
    {
        internal List<Outcome> Outcomes { get; } = new();
        internal List<string> Logged { get; } = new();
        internal List<string> Subtitles { get; } = new();
        internal int Drawn { get; private set; }
        internal int Samples { get; private set; }
        internal Vec3 PawnPosition { get; private set; } = new(-40, 0, 8);
        internal bool IsRunning => Outcomes.Count == 0;

        internal void Hear(Outcome outcome) => Outcomes.Add(outcome);

        internal void Draw(ReadOnlySpan<Vec3> positions) => Drawn = positions.Length;

        internal void Log(string message) => Logged.Add(message);

        internal void Walk(Vector3 step) => PawnPosition = (Vector3)PawnPosition + step;

        internal void Subtitle(Id who, string text, float seconds) => Subtitles.Add($"{who}, for {seconds} s: {text}");

        internal void Play(Id who, short[] samples) => Samples += who.IsNone ? 0 : samples.Length;
    }

    internal static class ManualTests
    {
        public static void TheManualsBlocksRunInOrder()
        {
            var game = new Game();
            Manual.Run(game);
            Expect.Equal((Outcome.Arrived, 24), (game.Outcomes[0], game.Drawn));
            Expect.Contains("OffLevel", game.Logged[0]);
        }
    }
}
