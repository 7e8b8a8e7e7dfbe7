using System;
using System.Linq;
using System.Text;

namespace Maniple.Tests
{
    internal static class StageTests
    {
        private const string Cage = "scenes/cage.toml";

        public static void ASceneMeetsItsExpectationsAndItsWorldHasTheEvents()
        {
            using var stage = new Stage(new StageDef { Path = Cage });
            int confirmed = 0;
            while (!stage.IsFinished)
            {
                stage.Step();
                foreach (SceneEvent logged in stage.Events().Where(each => each.Event == "containment_confirmed"))
                {
                    Expect.Equal("cage", logged.Fields.Single(field => field.Key == "name").Text);
                    confirmed += stage.World.Events.Count(each => each.Kind == EventKind.ContainmentConfirmed);
                }
            }
            Expect.Equal(1, confirmed);
            Expect.Same(Enumerable.Repeat(VerdictState.Held, 6), stage.Verdicts().Select(verdict => verdict.State));
        }

        public static void WhatIsAddedAndOrderedPlaysAgainAndResumes()
        {
            using Level level = Stage.LoadLevel(new StageDef { Path = Cage });
            using var stage = new Stage(new StageDef { Path = Cage, Terrain = level });
            stage.Add("[[unit]]\nname = 'late'\nat = [9, 0, 8]");
            stage.Give("[[order]]\ndo = 'move'\nwho = 'late'\nto = [5, 0, 8]");
            Expect.Equal(("late", stage.IdOf("late")), (stage.NameOf(stage.IdOf("late")), stage.Bodies().Last().Id));
            stage.Step();
            byte[] early = stage.Snapshot();
            while (stage.World.Tick < 60) stage.Step();
            Expect.Near(new(5, 0, 8), stage.World.Body(stage.IdOf("late")).Position, 0.12f);

            using var again = new Stage(
                new StageDef { Path = Cage, Bytes = Encoding.UTF8.GetBytes(stage.Played(Cage)), Terrain = level });
            while (!again.IsFinished) again.Step();
            Expect.Equal(stage.World.Hash(), again.World.Hash());
            stage.Resume(early);
            Expect.Equal(1ul, stage.World.Tick);
        }

        public static void TheHostChoosesWhomItMoves()
        {
            using var stage = new Stage(
                new StageDef { Path = Cage, Mover = name => name == "player" ? Mover.HostCollides : Mover.Simulated });
            Expect.Equal("player", stage.Bodies().Single(body => stage.World.Body(body.Id).Mover == Mover.HostCollides).Name);
            Expect.Throws<TimeoutException>(
                () => new Stage(new StageDef { Path = Cage, Mover = _ => throw new TimeoutException() }).Dispose());
        }

        public static void TheWorldIsTheStagesOwn()
        {
            var stage = new Stage(new StageDef { Path = Cage });
            Expect.Throws<InvalidOperationException>(stage.World.Step);
            stage.World.Dispose();
            stage.Step();
            Expect.Equal(1ul, stage.World.Tick);
            stage.Dispose();
            Expect.Throws<ObjectDisposedException>(() => stage.World.Hash());
        }

        public static void AMistakeInASceneHasItsLine()
        {
            var def = new StageDef { Path = "mine.toml", Bytes = Encoding.UTF8.GetBytes("\ndurration = 3\n") };
            Expect.Contains("mine.toml:2", Expect.Throws<ManipleException>(def.Check).Message);
        }

        public static void EachLineOfSpeechIsAlsoAnEvent()
        {
            using var stage = new Stage(new StageDef { Path = "scenes/encounter.toml" });
            while (stage.Speech().Length == 0 && !stage.IsFinished) stage.Step();
            SceneEvent said = stage.Events().First(each => each.Event == "speech");
            Expect.Equal(stage.Speech()[0].Text, said.Fields.Single(field => field.Key == "text").Text);
        }
    }
}
