using System;
using System.Collections.Generic;
using Maniple.Interop;

namespace Maniple
{
    // Questions. What they return is a copy.
    public sealed unsafe partial class World
    {
        public ulong Tick
        {
            get
            {
                Errors.Check(Api.maniple_world_tick(handle, out ulong value));
                return value;
            }
        }

        /// <summary>The seconds of grace that are left.</summary>
        public float Grace
        {
            get
            {
                Errors.Check(Api.maniple_world_grace(handle, out float value));
                return value;
            }
        }

        /// <summary>Of all gameplay state.</summary>
        public ulong Hash()
        {
            Errors.Check(Api.maniple_world_hash(handle, out ulong hash));
            return hash;
        }

        public bool Exists(Id id)
        {
            Errors.Check(Api.maniple_world_exists(handle, id, out bool exists));
            return exists;
        }

        public Kind Kind(Id id)
        {
            Errors.Check(Api.maniple_world_kind(handle, id, out Kind kind));
            return kind;
        }

        /// <summary>Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.</summary>
        public List<Id> All(Kind kind, List<Id>? into = null)
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_all(handle, kind, out id_list ids));
            ids.CopyTo(into ??= new());
            return into;
        }

        /// <summary>Nearest first. A list passed as <paramref name="into"/> is emptied and used.</summary>
        public List<Id> BodiesWithin(Vec3 point, float radius, List<Id>? into = null)
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_bodies_within(handle, point, radius, out id_list ids));
            ids.CopyTo(into ??= new());
            return into;
        }

        public BodyInfo Body(Id id)
        {
            var info = BodyInfo.Sized;
            Errors.Check(Api.maniple_world_body(handle, id, ref info));
            return info;
        }

        public SpotInfo Spot(Id id)
        {
            var info = SpotInfo.Sized;
            Errors.Check(Api.maniple_world_spot(handle, id, ref info));
            return info;
        }

        /// <summary>Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.</summary>
        public UnitInfo Unit(Id id, UnitInfo? into = null)
        {
            using var hold = new Hold(handle);
            var raw = unit_info.Sized;
            Errors.Check(Api.maniple_world_unit(handle, id, ref raw));
            if (into is null) return new UnitInfo(raw);
            into.Read(raw);
            return into;
        }

        /// <summary>Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.</summary>
        public GroupInfo Group(Id id, GroupInfo? into = null)
        {
            using var hold = new Hold(handle);
            var raw = group_info.Sized;
            Errors.Check(Api.maniple_world_group(handle, id, ref raw));
            if (into is null) return new GroupInfo(raw);
            into.Read(raw);
            return into;
        }

        /// <summary>Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.</summary>
        public FormationInfo Formation(Id id, FormationInfo? into = null)
        {
            using var hold = new Hold(handle);
            var raw = formation_info.Sized;
            Errors.Check(Api.maniple_world_formation(handle, id, ref raw));
            if (into is null) return new FormationInfo(raw);
            into.Read(raw);
            return into;
        }

        /// <summary>Pass an earlier answer as <paramref name="into"/> to have it filled again, without garbage.</summary>
        public SquadInfo Squad(Id id, SquadInfo? into = null)
        {
            using var hold = new Hold(handle);
            var raw = squad_info.Sized;
            Errors.Check(Api.maniple_world_squad(handle, id, ref raw));
            if (into is null) return new SquadInfo(raw);
            into.Read(raw);
            return into;
        }

        /// <summary>A copy: changing it changes nothing in the world.</summary>
        public Profile Profile(Id body)
        {
            var raw = profile.Sized;
            Errors.Check(Api.maniple_world_profile(handle, body, ref raw));
            return new Profile(raw);
        }

        /// <summary>A copy: changing it changes nothing in the world.</summary>
        public Tactics Tactics(Id squad)
        {
            var raw = tactics.Sized;
            Errors.Check(Api.maniple_world_tactics(handle, squad, ref raw));
            return new Tactics(raw);
        }

        public string Identity(Id id)
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_identity(handle, id, out byte* identity));
            return Utf8.Read(identity);
        }

        public ulong UserData(Id id)
        {
            Errors.Check(Api.maniple_world_user_data(handle, id, out ulong value));
            return value;
        }

        public void SetUserData(Id id, ulong value) => Errors.Check(Api.maniple_world_set_user_data(handle, id, value));

        /// <summary>Why it stands there. <paramref name="nameOf"/> gives the text the host's own names.</summary>
        public Explanation Explain(Id id, Func<Id, string?>? nameOf = null)
        {
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            using var loan = new Loan(nameOf is null ? null : (nameOf, scratch));
            var names = new namer { name_of = Callbacks.Namer, context = loan.Pointer };
            var raw = explanation.Sized;
            Errors.Check(Api.maniple_world_explain(handle, id, nameOf is null ? null : &names, ref raw));
            return new Explanation(raw);
        }

        /// <summary><paramref name="draw"/> may ask the world questions, but not change it.</summary>
        public void Draw(IDebugDraw draw)
        {
            using var loan = new Loan(Errors.NotNull(draw, nameof(draw)));
            debug_draw raw = Drawing.ToRaw(loan);
            Errors.Check(Api.maniple_world_draw(handle, &raw));
        }
    }
}
