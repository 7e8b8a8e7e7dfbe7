using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Maniple.Tests
{
    internal static class MemoryTests
    {
        public static void ATickMakesNoGarbage()
        {
            int jobs = 0, events = 0;
            using var relay = new Relay();
            using World world = Rig.NewWorld(relay, (count, task) =>
            {
                for (int i = 0; i < count; i++, jobs++) task(i);
            });
            using var snapshot = new Snapshot();
            using var mixer = new Mixer();
            Id cage = world.Cage();
            world.Until(EventKind.ContainmentConfirmed);
            FormationInfo formation = world.Formation(cage);
            Id squad = world.Throng();
            Id pawn = world.AddUnit(new UnitDef { At = new(20, 0, 9), Mover = Mover.HostCollides });
            (MoveDef move, CameraDef camera) = (new() { To = new(22, 0, 9), Speed = 2 }, new());
            (Pen pen, SquadInfo ranks, List<Id> near) = (new(), new(), new(1000));
            (Vec3[] positions, short[] samples) = (new Vec3[world.Ids.Length], new short[1024]);
            Func<Id, Vec3?> placeOf = _ => null;

            long Play(int ticks)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int tick = 0; tick < ticks; tick++)
                {
                    world.Report(pawn, world.Body(pawn).Position);
                    world.Move(pawn, move);
                    world.SetCamera(formation.Subject, camera);
                    world.Step();
                    foreach (Event heard in world.Events) events += heard.Who == pawn ? 1 : 0;
                    world.Positions.CopyTo(positions);
                    world.Formation(cage, formation);
                    world.Squad(squad, ranks);
                    world.BodiesWithin(default, 10, near);
                    world.Snapshot(snapshot);
                    world.Draw(pen);
                    mixer.Render(samples, null, placeOf);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            Expect.True(Play(60) > 0, "this runtime does not count what is allocated");
            (jobs, events) = (0, 0);
            Expect.Equal(0, Play(30));
            Expect.True(jobs > 0 && events >= 30 && pen.Shapes > 0);
        }

        public static void SilentSpeechMakesNoGarbage()
        {
            using World world = Rig.NewWorld();
            using var chorus = new Chorus();
            using var voices = new Voices(new VoicesDef { Synthesiser = (text, voice) => Array.Empty<short>() });
            var speakers = new[] { new Speaker { Id = world.AddUnit(new UnitDef { At = new(5, 0, 0) }), Identity = "guard" } };
            long before = 0;
            for (int tick = 0; tick < 20; tick++)
            {
                if (tick == 10) before = GC.GetAllocatedBytesForCurrentThread();
                world.Step();
                Expect.True(chorus.Hear(world, speakers, world.Positions).Length + voices.Collect(world.Tick).Length == 0);
            }
            Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        public static void WhatIsDisposedThrows()
        {
            Level level = Level.Make(null, Rig.RoomsDef());
            World world = Rig.NewWorld(level);
            world.Dispose();
            world.Dispose();
            level.Dispose();
            Expect.Throws<ObjectDisposedException>(world.Step);
            Expect.Throws<ObjectDisposedException>(() => world.Positions.ToArray());
            Expect.Throws<ObjectDisposedException>(() => world.Save());
            Expect.Throws<ObjectDisposedException>(() => Rig.NewWorld(level));
        }

        public static void AWorldKeepsATerrainThatIsDisposedAndForgotten()
        {
            using World world = OnAnotherThread(() =>
            {
                using var relay = new Relay();
                return Rig.NewWorld(relay);
            });
            Rig.CollectGarbage();
            world.March();
            Expect.Equal(Outcome.Arrived, world.Until(EventKind.MoveEnded).Result);
        }

        public static void AWorldDisposedByItsOwnCallbackLastsUntilTheCallReturns()
        {
            World world = Rig.NewWorld();
            world.March();
            world.HashAfter(5);
            var pen = new Pen { OnShape = world.Dispose };
            world.Draw(pen);
            Expect.True(pen.Shapes > 1);
            Expect.Throws<ObjectDisposedException>(world.Step);
        }

        public static void AForgottenWorldIsCollectedThoughItsCallbacksNameIt()
        {
            List<WeakReference> worlds = OnAnotherThread(() => Enumerable.Range(0, 20).Select(_ =>
            {
                World? world = null;
                world = Rig.NewWorld(new Relay { OnQuestion = _ => GC.KeepAlive(world) }, (count, task) => GC.KeepAlive(world));
                world.March();
                return new WeakReference(world);
            }).ToList());
            Rig.CollectGarbage();
            Expect.Equal(0, worlds.Count(world => world.IsAlive));
        }

        // Mono takes anything on a stack for a reference, so what is to be forgotten is made on one that ends.
        private static T OnAnotherThread<T>(Func<T> make)
        {
            T made = default!;
            var thread = new Thread(() => made = make());
            thread.Start();
            thread.Join();
            return made;
        }
    }
}
