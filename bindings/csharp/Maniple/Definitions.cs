using System;
using Maniple.Interop;

namespace Maniple
{
    public sealed partial class Space
    {
        /// <summary>Godot's units, axes and winding. A file lies where Godot's importer puts it.</summary>
        public static Space Godot()
        {
            Errors.Check(Api.maniple_godot_space(out space raw));
            return new Space(raw);
        }

        /// <summary>Unity's units, axes and winding. A file lies where Unity's importer puts it.</summary>
        public static Space Unity()
        {
            Errors.Check(Api.maniple_unity_space(out space raw));
            return new Space(raw);
        }

        /// <summary>Unreal's units, axes and winding. A file lies where Unreal's importer puts it.</summary>
        public static Space Unreal()
        {
            Errors.Check(Api.maniple_unreal_space(out space raw));
            return new Space(raw);
        }
    }

    public sealed partial class Profile
    {
        /// <summary>What decides where its body can go.</summary>
        public Build Build => new(Radius, Height, Step, Slope, Avoids, Ignores);

        public static Profile Soldier()
        {
            var raw = profile.Sized;
            Errors.Check(Api.maniple_soldier_profile(ref raw));
            return new Profile(raw);
        }

        public static Profile Custodian()
        {
            var raw = profile.Sized;
            Errors.Check(Api.maniple_custodian_profile(ref raw));
            return new Profile(raw);
        }

        public static Profile Player()
        {
            var raw = profile.Sized;
            Errors.Check(Api.maniple_player_profile(ref raw));
            return new Profile(raw);
        }
    }

    public sealed partial class CueDef
    {
        /// <summary>Throws a <see cref="ManipleException"/> if anything in it is wrong for that cue.</summary>
        public unsafe void Check(EventKind cue)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_cue_def_check(cue, scratch.Put(this)));
        }
    }

    public sealed partial class WorldDef
    {
        /// <summary>Required. The world keeps what it needs of it, so it may be disposed first.</summary>
        public Terrain? Terrain { get; set; }

        public ParallelFor? ParallelFor { get; set; }
    }

    public sealed partial class LevelDef
    {
        public ParallelFor? ParallelFor { get; set; }

        /// <summary>Told how many tiles of how many are baked: from any thread, but one call at a time.</summary>
        public Action<long, long>? Progress { get; set; }
    }

    public sealed partial class BakedDef
    {
        public ParallelFor? ParallelFor { get; set; }

        /// <inheritdoc cref="LevelDef.Progress"/>
        public Action<long, long>? Progress { get; set; }
    }

    public sealed partial class StageDef
    {
        /// <summary>If null, the scene's own level is loaded.</summary>
        public Terrain? Terrain { get; set; }

        public ParallelFor? ParallelFor { get; set; }

        /// <summary>Says who moves the bodies of the actor of that name. If null, all are simulated.</summary>
        public Func<string, Mover>? Mover { get; set; }
    }

    public sealed partial class VoicesDef
    {
        /// <summary>
        /// Makes the samples of a text, on the thread of the <see cref="Voices"/>. If it throws, that line fails.
        /// If it is null, Flite is used.
        /// </summary>
        public Func<string, Voice, short[]>? Synthesiser { get; set; }
    }
}
