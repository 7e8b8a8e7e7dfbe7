using System;
using System.Linq;
using System.Reflection;

namespace Maniple.Tests
{
    internal static class DefinitionTests
    {
        public static void DefaultsAreTheLibrarys()
        {
            Expect.Equal(30, new WorldDef().TickRate);
            Expect.Equal(1, new Space().UnitsPerMetre);
            Expect.Equal(new Vec3(1, 0, 0), new Volume().Facing);
            Expect.Equal(0.4f, new UnitDef().Profile.Radius);
            Expect.Equal(0.35f, new PlayerDef().Profile.Radius);
            Expect.Equal(3.5f, Profile.Soldier().Speed);
            Expect.Equal(Role.Custodian, Profile.Custodian().Role);
            Expect.Equal(new Controls(movement: true, look: false), new LockDef().Axes);
            Expect.True(new MoveDef() is { Facing: null, Formation: null, PerRow: null, Speed: null });
        }

        public static void EveryNumberOfAProfileComesBackAsItWasGiven()
        {
            var given = new Profile { Role = Role.Spotter, DirectSight = false, Avoids = 0x8000_0001, RoamWeight = 7 };
            PropertyInfo[] properties = typeof(Profile).GetProperties();
            float nudge = 0;
            foreach (PropertyInfo number in properties.Where(each => each.PropertyType == typeof(float)))
            {
                number.SetValue(given, (float)number.GetValue(given) + (nudge += 0.001f));
            }
            using World world = Rig.NewWorld();
            Profile taken = world.Profile(world.AddUnit(new UnitDef { At = new(5, 0, 0), Profile = given }));
            Expect.Same(properties.Select(each => each.GetValue(given)), properties.Select(each => each.GetValue(taken)));
        }

        public static void AnOptionalPointIsKeptOrLeftOut()
        {
            using World world = Rig.NewWorld();
            Id squad = world.AddSquad(new SquadDef { At = new(5, 0, 0), Tactics = { Team = 3, Rally = new Vec3(9, 0, 2) } });
            Expect.Equal(new Vec3(9, 0, 2), world.Tactics(squad).Rally);
            world.SetTactics(squad, new Tactics { Team = 4 });
            Expect.True(world.Tactics(squad) is { Team: 4, Rally: null });
        }

        public static void MinusOneIsNotTakenForNull() =>
            Expect.Contains("speed", Expect.Fails(ErrorCode.InvalidArgument, new MoveDef { Speed = -1 }.Check));

        public static void ACheckNamesTheField()
        {
            new SquadDef().Check();
            Expect.Contains("radius", Expect.Fails(ErrorCode.InvalidArgument, new SquadDef { Profile = { Radius = -2 } }.Check));
            Expect.Contains("units_per_metre", Expect.Fails(ErrorCode.InvalidArgument, new Space { UnitsPerMetre = 0 }.Check));
            Expect.Contains("holds",
                Expect.Fails(ErrorCode.InvalidArgument, () => new CueDef { Holds = true }.Check(EventKind.Woke)));
            Expect.Fails(ErrorCode.InvalidArgument, new Region(new(float.NaN, 0, 0), default).Check);
            Expect.Fails(ErrorCode.InvalidArgument, new SquadDef { Formation = (Shape)99 }.Check);
        }

        public static void NullIsAnErrorAndNoCrash()
        {
            using World world = Rig.NewWorld();
            Expect.Fails(ErrorCode.InvalidArgument, () => world.AddUnit(null!));
            Expect.Fails(ErrorCode.InvalidArgument, () => Level.Load(null!));
            Expect.Contains("terrain", Expect.Fails(ErrorCode.InvalidArgument, () => new World(new WorldDef()).Dispose()));
            Expect.Throws<ArgumentNullException>(() => world.AddZone(new ZoneDef { Volume = null! }));
            Expect.Throws<ArgumentNullException>(() => world.Form(new FormDef { Slots = { null! } }));
            Expect.Throws<ArgumentNullException>(() => world.Restore(null!));
            Expect.Throws<ArgumentNullException>(() => world.Draw(null!));
        }

        public static void TextIsUtf8BothWays()
        {
            const string name = "Wächter 守衛 🛡";
            using World world = Rig.NewWorld();
            Expect.Equal(name, world.Identity(world.AddUnit(new UnitDef { At = new(5, 0, 0), Identity = name })));
            Expect.Contains(name, Expect.Fails(ErrorCode.BadFile, () => Level.Load($"{name}.obj")));
            Expect.Contains("U+0000",
                Expect.Fails(ErrorCode.InvalidArgument, () => world.AddUnit(new UnitDef { Identity = "a\0b" })));
        }

        public static void WordsAreSpeltAsInScenes()
        {
            Expect.Equal("guard_of_honour", Pattern.GuardOfHonour.Name());
            Expect.Equal("move_ended", EventKind.MoveEnded.Name());
            Expect.True(Version.TryParse(Library.Version, out _), Library.Version);
        }

        public static void ValuesCompareByTheirFields()
        {
            Expect.True(new Id(1, 2) == new Id(1, 2) && new Id(1, 2) != new Id(1, 3));
            Expect.True(default(Id).IsNone && !new Id(0, 1).IsNone);
            Expect.Equal("(1.5, 2, 3)", new Vec3(1.5f, 2, 3).ToString());
        }
    }
}
