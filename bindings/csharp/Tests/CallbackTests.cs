using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Maniple.Tests
{
    /// <summary>A host's terrain that passes each question on to a level.</summary>
    internal sealed class Relay : Terrain
    {
        internal Action<string> OnQuestion { get; set; } = _ => { };

        public override ulong Identity => 77;

        public override Surface Surface(Build build) => new Floor(this, Asked(Rig.Rooms, nameof(Surface)).Surface(build));

        public override Answer Sight(Vec3 from, Vec3 to) => Asked(Rig.Rooms, nameof(Sight)).Sight(from, to);

        public override Answer Clearance(Vec3 from, Vec3 to) => Asked(Rig.Rooms, nameof(Clearance)).Clearance(from, to);

        private T Asked<T>(T whom, string question)
        {
            OnQuestion(question);
            return whom;
        }

        private sealed class Floor : Surface
        {
            private readonly Func<string, Surface> ask;

            internal Floor(Relay relay, Surface real) => ask = question => relay.Asked(real, question);

            public override Place Locate(Vec3 point, float reach) => ask(nameof(Locate)).Locate(point, reach);

            public override Ground Ground(Vec3 point) => ask(nameof(Ground)).Ground(point);

            public override void EdgesNear(Vec3 point, float reach, List<Edge> edges) =>
                ask(nameof(EdgesNear)).EdgesNear(point, reach, edges);

            public override Trace Trace(Vec3 from, Vec3 to) => ask(nameof(Trace)).Trace(from, to);

            public override Search FindPath(Vec3 from, Vec3 to, List<Vec3> corners) =>
                ask(nameof(FindPath)).FindPath(from, to, corners);
        }
    }

    internal static class CallbackTests
    {
        public static void AJobSystemChangesNoBitWhateverItDoes()
        {
            int most = 0;
            ParallelFor threads = (count, task) =>
            {
                most = Math.Max(most, count);
                Parallel.For(0, count, task);
            };
            ParallelFor idle = (count, task) => { };
            ParallelFor twice = (count, task) => Parallel.For(0, 2 * count, i => task(i / 2));
            ParallelFor unwaited = (count, task) => Task.Run(() => task(0));
            ulong alone = CrowdHash(null);
            foreach (ParallelFor jobs in new[] { threads, idle, twice, unwaited }) Expect.Equal(alone, CrowdHash(jobs));
            Expect.True(most > 1, "the work was never split");
        }

        public static void AJobSystemsExceptionIsThrownOnceTheStepIsWhole()
        {
            var thrown = new TimeoutException();
            using World world = Rig.NewWorld(jobs: (count, task) => throw thrown);
            world.Throng();
            int failures = 0;
            while (world.Tick < 30)
            {
                try
                {
                    world.Step();
                }
                catch (TimeoutException caught) when (caught == thrown)
                {
                    failures++;
                }
            }
            Expect.True(failures > 0);
            Expect.Equal(CrowdHash(null), world.Hash());
        }

        public static void AHostsTerrainPlaysAsTheLevelThatItRelays()
        {
            var asked = new HashSet<string>();
            using var relay = new Relay { OnQuestion = question => asked.Add(question) };
            using World hosted = Rig.NewWorld(relay), direct = Rig.NewWorld();
            foreach (World world in new[] { hosted, direct })
            {
                world.Move(world.AddUnit(new UnitDef { At = new(5, 0, 6) }), new MoveDef { To = new(-15, 0, 6) });
                Expect.Equal(Outcome.Arrived, world.Until(EventKind.MoveEnded).Result);
                Expect.Equal(Answer.No, world.Sight(new(-5, 1, 6), new(5, 1, 6)));
                world.Cage();
                world.Until(EventKind.ContainmentConfirmed);
            }
            Expect.Same(direct.Positions.ToArray(), hosted.Positions.ToArray());
            Expect.Equal("", string.Join(' ', "Surface Locate Ground EdgesNear Trace FindPath Sight".Split(' ').Except(asked)));

            using var snapshot = new Snapshot();
            hosted.Snapshot(snapshot);
            Expect.Throws<ManipleException>(() => direct.Restore(snapshot));
        }

        public static void ATerrainsExceptionOnAWorkerIsThrownByTheStep()
        {
            using var relay = new Relay();
            using World world = Rig.NewWorld(relay, (count, task) =>
            {
                var worker = new Thread(() => Parallel.For(0, count, task));
                worker.Start();
                worker.Join();
            });
            world.Throng();
            Thread main = Thread.CurrentThread;
            relay.OnQuestion = _ => Expect.True(Thread.CurrentThread == main, "asked on a worker");
            Expect.Equal("asked on a worker", Expect.Throws<InvalidOperationException>(() => world.HashAfter(60)).Message);
            relay.OnQuestion = _ => { };
            ulong tick = world.Tick;
            world.Step();
            Expect.Equal(tick + 1, world.Tick);
        }

        public static void AChangedTerrainIsAskedAgain()
        {
            int questions = 0;
            using var relay = new Relay { OnQuestion = _ => questions++ };
            using World world = Rig.NewWorld(relay);
            world.AddUnit(new UnitDef { At = new(5, 0, 0) });
            world.HashAfter(30);
            questions = 0;
            world.Step();
            Expect.Equal(0, questions);
            world.TerrainChanged(new Region(new(0, -1, -5), new(10, 1, 5)));
            world.Step();
            Expect.True(questions > 0);
        }

        public static void ATerrainThatHasNoSurfaceAddsNoBody()
        {
            using var relay = new Relay { OnQuestion = _ => throw new NotSupportedException() };
            using World world = Rig.NewWorld(relay);
            Expect.Contains(nameof(Relay), Expect.Throws<NotSupportedException>(() => world.AddUnit(new UnitDef())).StackTrace);
            Expect.True(world.Ids.IsEmpty);
        }

        public static void OverlaysComeInLayers()
        {
            using World world = Rig.NewWorld();
            world.AddSquad(new SquadDef { At = new(7, 0, 3) });
            world.March();
            world.HashAfter(5);
            Pen all = new(), none = new() { Only = "no such layer" }, navmesh = new();
            world.Draw(all);
            world.Draw(none);
            Rig.Rooms.Draw(navmesh);
            Expect.True(none.Layers.Contains("paths") && none.Shapes == 0);
            foreach ((Vec3 point, Colour colour) in new[] { all.LastLine!.Value, navmesh.LastTriangle!.Value })
            {
                Expect.True(Math.Abs(point.X) <= 25 && Math.Abs(point.Z) <= 12 && colour.Alpha > 0, $"{point} {colour}");
            }
            Expect.True(all.LastCircle is { Radius: > 0 and < 5, Colour: { Alpha: > 0 } }, $"{all.LastCircle}");
        }

        public static void ADrawingMayAskButNotChange()
        {
            using World world = Rig.NewWorld();
            Id squad = world.March();
            world.HashAfter(5);
            var asking = new Pen { OnShape = () => Expect.Equal(Kind.Squad, world.Kind(squad)) };
            var changing = new Pen { OnShape = () => world.Remove(squad) };
            world.Draw(asking);
            Expect.Fails(ErrorCode.Busy, () => world.Draw(changing));
            Expect.True(asking.Shapes > 1 && changing.Shapes == 1 && world.Exists(squad));
        }

        public static void AnExplanationUsesTheHostsNames()
        {
            using World world = Rig.NewWorld();
            Id squad = world.March();
            world.HashAfter(5);
            Id soldier = world.Ids.ToArray()[0];
            Expect.Contains("Späher", world.Explain(soldier, id => id == squad ? "Späher" : null).Text);
            Expect.Equal(squad, world.Explain(soldier).Owner);
            Expect.Throws<KeyNotFoundException>(() => world.Explain(soldier, id => throw new KeyNotFoundException()));
        }

        private static ulong CrowdHash(ParallelFor? jobs)
        {
            using World world = Rig.NewWorld(jobs: jobs);
            world.Throng();
            return world.HashAfter(30);
        }
    }
}
