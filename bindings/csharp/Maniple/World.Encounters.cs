using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    // Units that live by themselves, formations and encounters.
    public sealed unsafe partial class World
    {
        public Id AddZone(ZoneDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_zone(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddCharger(SpotDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_charger(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddMarker(SpotDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_marker(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddGroup()
        {
            Errors.Check(Api.maniple_world_add_group(handle, out Id id));
            return id;
        }

        public void SetZone(Id unit, Id zone) => Errors.Check(Api.maniple_world_set_zone(handle, unit, zone));

        public void SetGroup(Id unit, Id group) => Errors.Check(Api.maniple_world_set_group(handle, unit, group));

        public void SetHome(Id unit, Vec3 home) => Errors.Check(Api.maniple_world_set_home(handle, unit, home));

        public void SetConduct(Id unit, Profile profile)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_set_conduct(handle, unit, scratch.Put(profile)));
        }

        public Id[] Reserve(Id group, ReserveDef def)
        {
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_reserve(handle, group, scratch.Put(def), out id_list units));
            return units.ToArray();
        }

        /// <summary>Frees a reserved unit or all of a group's, or ends a formation.</summary>
        public void Release(Id id) => Errors.Check(Api.maniple_world_release(handle, id));

        public void SetGrace(float seconds) => Errors.Check(Api.maniple_world_set_grace(handle, seconds));

        /// <summary>Too few units, or no room, is no exception: <see cref="EventKind.FormationFailed"/> says so.</summary>
        public Id Form(FormDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_form(handle, scratch.Put(def), out Id id));
            return id;
        }

        public void Advance(Id formation, Vec3 to, float speed = 1.5f) =>
            Errors.Check(Api.maniple_world_advance(handle, formation, to, speed));

        public void OpenWay(Id formation, Way way) => Errors.Check(Api.maniple_world_open_way(handle, formation, way));

        /// <summary>Answers a <see cref="EventKind.SupportRequested"/>. False if the request is over.</summary>
        public bool Answer(Request request, Reply reply) =>
            Errors.CheckUnless(Api.MANIPLE_STALE_REQUEST, Api.maniple_world_answer_support(handle, request, reply));

        public void SetCue(EventKind cue, CueDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_set_cue(handle, cue, scratch.Put(def)));
        }

        /// <summary>Ends an action. False if it is over.</summary>
        public bool Acknowledge(Request action, bool succeeded = true) =>
            Errors.CheckUnless(Api.MANIPLE_STALE_REQUEST, Api.maniple_world_acknowledge(handle, action, succeeded));

        public ulong Lock(Id player, LockDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_lock(handle, player, scratch.Put(def), out ulong token));
            return token;
        }

        /// <summary>False if the token has ended already.</summary>
        public bool Unlock(ulong token) =>
            Errors.CheckUnless(Api.MANIPLE_STALE_REQUEST, Api.maniple_world_unlock(handle, token));

        public void SetControls(Id player, Controls enabled) =>
            Errors.Check(Api.maniple_world_set_controls(handle, player, enabled));

        public void SetCamera(Id player, CameraDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_set_camera(handle, player, scratch.Put(def)));
        }

        public void Converse(Id unit, Id custodian) =>
            Errors.Check(Api.maniple_world_converse(handle, unit, custodian));

        public Wake Wake(Id player, WakeDef? def = null)
        {
            using var scratch = Scratch.Take();
            var info = Maniple.Wake.Sized;
            Errors.Check(Api.maniple_world_wake(handle, player, scratch.Put(def ?? new WakeDef()), ref info));
            return info;
        }

        /// <summary>What a game keeps from one sitting to the next. Unlike a snapshot it outlives edits to the level.</summary>
        public byte[] Save()
        {
            using var hold = new Hold(handle);
            Errors.Check(Api.maniple_world_save(handle, out byte_list bytes));
            return bytes.ToArray();
        }

        public void LoadSave(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* data = &MemoryMarshal.GetReference(bytes))
            {
                Errors.Check(Api.maniple_world_load_save(handle, new(data, bytes.Length)));
            }
        }
    }
}
