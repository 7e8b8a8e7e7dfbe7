namespace Maniple.Tests
{
    internal static class DoorTests
    {
        public static void AUnitOpensADoorOnceTheGameHasUnlockedIt()
        {
            using World world = Rig.NewWorld();
            Id door = world.AddObstacle(new ObstacleDef { Volume = { Length = 0.2f, Width = 2 }, Operable = true });
            Id guard = world.AddUnit(new UnitDef { At = new(-5, 0, 0), Profile = { OpensDoors = true } });
            world.Move(guard, new MoveDef { To = new(5, 0, 0) });
            Expect.Equal(true, world.Acknowledge(world.Until(EventKind.DoorRequested).Request, false));
            Expect.Equal(Outcome.Unreachable, world.Until(EventKind.MoveEnded).Result);
            Expect.Equal(true, world.IsLocked(door));

            world.SetLocked(door, false);
            world.Move(guard, new MoveDef { To = new(5, 0, 0) });
            Expect.Equal(door, world.Until(EventKind.DoorOpened).Target);
            Expect.Equal(Outcome.Arrived, world.Until(EventKind.MoveEnded).Result);
        }

        public static void TheGameCarriesAUnitOverAWall()
        {
            using World world = Rig.NewWorld();
            Id vault = world.AddLink(new LinkDef { From = new(-1, 0, 9), To = new(1, 0, 9), ByGame = true });
            world.Move(world.AddUnit(new UnitDef { At = new(-4, 0, 9) }), new MoveDef { To = new(4, 0, 9) });
            Event asked = world.Until(EventKind.CrossingRequested);
            Expect.Equal(vault, asked.Link);
            Expect.Equal((true, false), (world.Acknowledge(asked.Request), world.Acknowledge(asked.Request)));
            Expect.Equal(Outcome.Arrived, world.Until(EventKind.MoveEnded).Result);
        }
    }
}
