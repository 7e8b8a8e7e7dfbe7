using System;
using System.Collections.Generic;
using System.Linq;

namespace Maniple.Tests
{
    internal static class WorldTests
    {
        public static void AMoveEndsWithItsSerialWhereTheBodyIs()
        {
            using World world = Rig.NewWorld();
            Id unit = world.AddUnit(new UnitDef { At = new(-5, 0, 5), UserData = ulong.MaxValue });
            ulong serial = world.Move(unit, new MoveDef { To = new(5, 0, 5), Speed = 3 });
            Event end = world.Until(EventKind.MoveEnded);
            Expect.Equal((unit, serial, Outcome.Arrived, world.Tick), (end.Who, end.Serial, end.Result, end.Tick));
            Expect.Near(new(5, 0, 5), world.Body(unit).Position, 0.12f);
            Expect.Equal(ulong.MaxValue, world.UserData(unit));
        }

        public static void TheSpansAgreeWithEachBody()
        {
            using World world = Rig.NewWorld();
            Expect.True(world.Ids.IsEmpty && world.Events.Count == 0);
            world.March();
            world.HashAfter(20);
            (Vec3[] positions, Vec3[] facings) = (world.Positions.ToArray(), world.Facings.ToArray());
            world.Step();
            BodyInfo[] bodies = world.Ids.ToArray().Select(world.Body).ToArray();
            Expect.Equal(12, bodies.Length);
            Expect.Same(bodies.Select(body => body.Position), world.Positions.ToArray());
            Expect.Same(bodies.Select(body => body.Facing), world.Facings.ToArray());
            Expect.Same(bodies.Select(body => body.Velocity), world.Velocities.ToArray());
            Expect.Same(positions, world.PreviousPositions.ToArray());
            Expect.Same(facings, world.PreviousFacings.ToArray());
        }

        public static void ManyEventsInOneStepAllComeInOrderAndCanBeReadAgain()
        {
            using World world = Rig.NewWorld();
            Id unit = world.AddUnit(new UnitDef { At = new(5, 0, 0) });
            var serials = Enumerable.Range(0, 200).Select(_ => world.Move(unit, new MoveDef { To = new(9, 0, 0) })).ToList();
            world.Step();
            IEnumerable<ulong> Of(EventKind kind) =>
                world.Events.Where(each => each.Kind == kind).Select(each => each.Serial);
            Expect.Same(serials, Of(EventKind.MoveStarted));
            Expect.Same(serials.SkipLast(1), Of(EventKind.MoveEnded));
        }

        public static void AFailureHasItsCode()
        {
            using World world = Rig.NewWorld();
            Id unit = world.AddUnit(new UnitDef { At = new(5, 0, 0) });
            world.Remove(unit);
            Expect.True(!world.Exists(unit));
            Expect.Fails(ErrorCode.StaleId, () => world.Stop(unit));
            Expect.Fails(ErrorCode.OffLevel, () => world.AddUnit(new UnitDef { At = new(500, 0, 0) }));
            Expect.Fails(ErrorCode.Refused, () => world.Move(world.Squad(world.March()).Soldiers[0], new MoveDef()));
        }

        public static void ALateAnswerIsFalse()
        {
            using World world = Rig.NewWorld();
            Id unit = world.AddUnit(new UnitDef { At = new(5, 0, 0), Mover = Mover.HostNavigates });
            world.Move(unit, new MoveDef { To = new(9, 0, 0) });
            Request request = world.Until(EventKind.PathRequested).Request;
            Expect.True(world.Answer(request, PathResult.Failed));
            Expect.True(!world.Answer(request, PathResult.Reached));
            Expect.Equal(Outcome.Unreachable, world.Until(EventKind.MoveEnded).Result);
        }

        public static void LocksAndControlsKeepTheirAxesApart()
        {
            using World world = Rig.NewWorld();
            Id player = world.AddPlayer(new PlayerDef { At = new(5, 0, 0) });
            ulong token = world.Lock(player, new LockDef { Axes = new(movement: false, look: true) });
            Expect.Equal(new Controls(movement: true, look: false), world.Body(player).Controls);
            Expect.True(world.Unlock(token) && !world.Unlock(token));
            world.SetControls(player, new(movement: false, look: true));
            Expect.Equal(new Controls(movement: false, look: true), world.Body(player).Controls);
        }

        public static void SquadsMoveTogetherAndChangeMembers()
        {
            using World world = Rig.NewWorld();
            Id left = world.AddSquad(new SquadDef { Count = 3, At = new(5, 0, -5) });
            Id right = world.AddSquad(new SquadDef { Count = 3, At = new(5, 0, 5) });
            Id soldier = world.Squad(left).Soldiers[0];
            world.Discharge(soldier);
            world.Enlist(right, soldier);
            world.Damage(soldier, 30);
            Expect.Equal((right, 70f), (world.Body(soldier).Squad, world.Body(soldier).Health));
            Expect.Equal(2, world.MoveTogether(new[] { left, right }, new MoveDef { To = new(15, 0, 0) }).Distinct().Count());
            Expect.Same(new[] { left, right }, world.All(Kind.Squad));
            var info = world.Squad(right);
            Expect.True(ReferenceEquals(info, world.Squad(left, info)) && info.Soldiers.Count == 2);
        }

        public static void AGroupReservesTheNearestOfAZone()
        {
            using World world = Rig.NewWorld();
            Id[] units = Enumerable.Range(1, 4).Select(i => world.AddUnit(new UnitDef { At = new(4 * i, 0, 0) })).ToArray();
            Id zone = world.AddZone(new ZoneDef { Volume = { At = new(14, 0, 0), Length = 6, Width = 4 } });
            Id group = world.AddGroup();
            world.Step();
            Expect.Equal(units[2], world.Reserve(group, new ReserveDef { Among = new(zone: zone) }).Single());
            Expect.Equal(units[2], world.Group(group).Reserved.Single());
            Expect.Equal(group, world.Unit(units[2]).ReservedBy);
            Expect.Same(new[] { units[1], units[0] }, world.BodiesWithin(new(7, 0, 0), 4));
        }

        public static void ACageAsksForACustodianAndLetsHerInByAGate()
        {
            using World world = Rig.NewWorld();
            Profile profile = Profile.Custodian();
            profile.Operation = Operation.Commanded;
            Id warden = world.AddUnit(new UnitDef { At = new(20, 0, 8), Profile = profile });
            world.SetCue(EventKind.StagingReady, new CueDef { Holds = true, Timeout = 100 });
            Id cage = world.Cage(new FormDef { Count = 8, Radius = 2.4f, Support = { At = SupportAt.Contained, Gate = true } });
            Request call = world.Until(EventKind.SupportRequested).Request;
            Expect.True(world.Formation(cage).Slots.Count(slot => slot.Shield == 1.6f) == 8);
            Expect.True(world.Answer(call, Reply.Accepted) && !world.Answer(call, Reply.Declined));
            Request action = world.Until(EventKind.ActionRequested).Request;
            Expect.True(world.Acknowledge(action) && !world.Acknowledge(action));
            world.Until(EventKind.GateSealed);
            Expect.Near(new(12, 0, 0), world.Body(warden).Position, 2);
        }

        public static void SlotsOfYourOwnAreTakenAndFaceBackByDefault()
        {
            using World world = Rig.NewWorld();
            Id line = world.Cage(new FormDef { Pattern = Pattern.Wall, Slots = { new SlotDef { Forward = 3 } } });
            world.Until(EventKind.FormationEstablished);
            SlotInfo slot = world.Formation(line).Slots.Single();
            Expect.Near(new(15, 0, 0), world.Body(slot.Who).Position, 0.12f);
            Expect.Near(new(-1, 0, 0), slot.Facing, 0.01f);
            Expect.Equal((Duty.Containment, true), (slot.Duty, slot.Required));
        }

        public static void AWakeAndASaveCarryOver()
        {
            using World world = Rig.NewWorld(), next = Rig.NewWorld();
            Id marker = world.AddMarker(new SpotDef { At = new(-9, 0, 3), Wake = true });
            Wake wake = world.Wake(world.AddPlayer(new PlayerDef { At = new(5, 0, 0) }));
            Expect.Equal((marker, 10f), (wake.Marker, world.Grace));
            Expect.Near(world.Spot(marker).At, wake.Position, 0.01f);

            var guard = new UnitDef { At = new(8, 0, 0), Identity = "guard" };
            world.SetConduct(world.AddUnit(guard), new Profile { Role = Role.General });
            next.LoadSave(world.Save());
            Expect.Equal("guard", string.Join(",", next.Remembered()));
            Expect.Equal((true, false), (world.Forget("guard"), world.Forget("guard")));
            Expect.Equal(Role.General, next.Profile(next.AddUnit(guard)).Role);
            Expect.Fails(ErrorCode.BadFile, () => next.LoadSave(new byte[] { 1, 2, 3 }));
        }

        public static void ADoorAndStreamingChangeWhatIsSeen()
        {
            using World world = Rig.NewWorld();
            Answer Look() => world.Sight(new(-5, 1, 0), new(5, 1, 0));
            Id door = world.AddObstacle(new ObstacleDef { Volume = { Length = 0.2f, Width = 2 } });
            Expect.Equal(Answer.No, Look());
            world.SetOpen(door, true);
            Expect.Equal(true, world.IsOpen(door));
            Expect.Equal(Answer.Yes, Look());
            var east = new Region(new(2, -5, -20), new(30, 5, 20));
            world.Unload(east);
            Expect.Equal(Answer.Unknown, Look());
            world.Load(east);
            Expect.Equal(Answer.Yes, Look());
        }

        public static void ARollbackPlaysTheSameAgainAndDropsTheEvents()
        {
            using World world = Rig.NewWorld();
            using Snapshot taken = new(), copy = new();
            Expect.True(taken.IsEmpty);
            Id squad = world.March();
            world.Step();
            world.Snapshot(taken);
            ulong hash = world.HashAfter(50);

            taken.CopyTo(copy);
            using Snapshot read = Snapshot.Decode(copy.Encode());
            Expect.Equal((1ul, Library.SimulationVersion), (read.Tick, read.SimulationVersion));
            world.Stop(squad);
            world.Until(EventKind.MoveEnded);
            world.Restore(read);
            Expect.True(world.Events.Count == 0);
            Expect.Equal(hash, world.HashAfter(50));
            Expect.Fails(ErrorCode.BadFile, () => Snapshot.Decode(taken.Encode().AsSpan(0, 40)));
        }
    }
}
