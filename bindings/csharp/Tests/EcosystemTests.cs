using System.Linq;

namespace Maniple.Tests
{
    internal static class EcosystemTests
    {
        public static void AUnitHasWhatItIsGiven()
        {
            using World world = Rig.NewWorld();
            Id unit = world.AddUnit(new UnitDef { At = new(5, 0, 0) });
            (Id zone, Id group) = (world.AddZone(new ZoneDef()), world.AddGroup());
            world.SetZone(unit, zone);
            world.SetGroup(unit, group);
            world.SetHome(unit, new(8, 0, 2));
            world.SetUserData(unit, 42);
            world.SetMover(unit, Mover.HostCollides);
            world.SetGrace(3);
            Expect.Equal((zone, group), (world.Unit(unit).Zone, world.Unit(unit).Group));
            Expect.Near(new(8, 0, 2), world.Unit(unit).Home, 0.01f);
            Expect.Equal((42ul, Mover.HostCollides, 3f), (world.UserData(unit), world.Body(unit).Mover, world.Grace));
        }

        public static void AFormationTracksAPlayerWhoWalksAway()
        {
            using World world = Rig.NewWorld();
            Id player = world.AddPlayer(new PlayerDef { At = new(8, 0, 0) });
            for (int i = 0; i < 8; i++) world.AddUnit(new UnitDef { At = new(3 + 2 * i, 0, -8) });
            Id cage = world.Form(new FormDef { Around = player, Track = true });
            world.Walk(player, new(12, 0, 3));
            Expect.Equal(FormationState.Tracking, world.Formation(cage).State);
            world.Until(EventKind.ContainmentConfirmed);
            Expect.Near(new(12, 0, 3), world.Formation(cage).Centre, 1);
        }

        public static void AUnitDocksAndAnotherFollowsIt()
        {
            using World world = Rig.NewWorld();
            Id charger = world.AddCharger(new SpotDef { At = new(12, 0, 0) });
            Id worker = world.AddUnit(new UnitDef { At = new(5, 0, 0), Profile = { IdleWeight = 0, DockWeight = 1 } });
            Id follower = world.AddUnit(new UnitDef { At = new(2, 0, 6) });
            world.Follow(follower, new FollowDef { Target = worker, Gap = 1 });
            Expect.Equal(charger, world.Until(EventKind.Docked).Target);
            world.HashAfter(60);
            Expect.Equal(worker, world.Spot(charger).ClaimedBy);
            Expect.Near(new(12, 0, 0), world.Body(follower).Position, 3);
        }

        public static void AWatcherListsWhomItSeesAndTalksWithACustodian()
        {
            using World world = Rig.NewWorld();
            Id spotter = world.AddUnit(new UnitDef { At = new(5, 0, 8), Profile = { Disposition = Disposition.Hostile } });
            Id player = world.AddPlayer(new PlayerDef { At = new(10, 0, 8) });
            world.Until(EventKind.TargetSeen);
            Sighting sighting = world.Unit(spotter).Sightings.Single();
            Expect.Equal((player, true), (sighting.Target, sighting.InSight));

            Id friend = world.AddUnit(new UnitDef { At = new(-8, 0, 8) });
            Id warden = world.AddUnit(new UnitDef { At = new(-10, 0, 8), Profile = Profile.Custodian() });
            world.Converse(friend, warden);
            Event start = world.Until(EventKind.ConversationStarted);
            Expect.Equal((friend, warden), (start.Who, start.Target));
        }

        public static void AGuardPatrolsHearsAndSuspects()
        {
            using World world = Rig.NewWorld();
            Id guard = world.AddUnit(new UnitDef { At = new(5, 0, 0), Profile = { Disposition = Disposition.Hostile, Hearing = 1, NoticeTime = 4, FieldOfView = 360 } });
            world.SetPatrol(guard, new PatrolDef { Points = { new PatrolPoint { At = new(8, 0, 0) }, new PatrolPoint { At = new(8, 0, 4), Pause = 1 } } });
            Expect.Near(new(8, 0, 0), world.Until(EventKind.PatrolPointReached).Destination, 0.01f);
            Expect.Equal(1, world.Unit(guard).PatrolPoint);
            world.Noise(new NoiseDef { At = new(12, 0, 0) });
            Expect.Equal(guard, world.Until(EventKind.NoiseHeard).Who);

            Id player = world.AddPlayer(new PlayerDef { At = new(16, 0, 4) });
            world.SetVisibility(player, 0.5f);
            world.SetHeight(player, 1);
            Expect.Equal((0.5f, 1f), (world.Body(player).Visibility, world.Body(player).Height));
            world.HashAfter(30);
            Expect.Equal((player, true), (world.Unit(guard).Suspect, world.Suspicion(guard, player) < 1));
        }

        public static void AFormationAdvancesAndOpensAWay()
        {
            using World escort = Rig.NewWorld(), prison = Rig.NewWorld();
            Id line = escort.Cage(new FormDef { Pattern = Pattern.SearchLine, Count = 4 });
            escort.Until(EventKind.FormationEstablished);
            escort.Advance(line, new(20, 0, 0));
            Expect.Equal(FormationState.Advancing, escort.Formation(line).State);

            Id cage = prison.Cage(new FormDef { Count = 8, Radius = 2.4f, Escape = Escape.Conditional });
            prison.Until(EventKind.ContainmentConfirmed);
            prison.OpenWay(cage, Way.Front);
            Expect.Equal(Opening.Escape, prison.Until(EventKind.ContainmentOpen).Opening);
        }

        public static void AUnitThatAvoidsTheDoorTakesALinkToAddedFloor()
        {
            using World world = Rig.NewWorld();
            world.AddArea(new AreaDef { Volume = { Length = 2, Width = 4 }, Tags = 4 });
            world.AddGeometry(new Mesh { Vertices = { new(5, 3, 0), new(5, 3, 9), new(14, 3, 0) }, Triangles = { new(0, 1, 2) } });
            Id link = world.AddLink(new LinkDef { From = new(-5, 0, 2), To = new(7, 3, 2), Speed = 10 });
            Id unit = world.AddUnit(new UnitDef { At = new(-8, 0, 0), Profile = { Avoids = 4 } });
            world.Move(unit, new MoveDef { To = new(20, 0, 0) });
            Expect.Equal(Outcome.Unreachable, world.Until(EventKind.MoveEnded).Result);
            world.Move(unit, new MoveDef { To = new(8, 3, 2) });
            Expect.Equal(link, world.Until(EventKind.LinkLeft).Link);
            Expect.Equal(Outcome.Arrived, world.Until(EventKind.MoveEnded).Result);
        }
    }
}
