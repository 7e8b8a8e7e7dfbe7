using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    // Bodies, squads and their orders.
    public sealed unsafe partial class World
    {
        public Id AddUnit(UnitDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_unit(handle, scratch.Put(def), out Id id));
            return id;
        }

        public Id AddPlayer(PlayerDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_player(handle, scratch.Put(def), out Id id));
            return id;
        }

        /// <summary>Makes the squad and its soldiers, who start on their slots.</summary>
        public Id AddSquad(SquadDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_add_squad(handle, scratch.Put(def), out Id id));
            return id;
        }

        /// <summary>Removes anything. A squad goes with its soldiers.</summary>
        public void Remove(Id id) => Errors.Check(Api.maniple_world_remove(handle, id));

        public void Teleport(Id id, Vec3 to) => Errors.Check(Api.maniple_world_teleport(handle, id, to));

        public void Enlist(Id squad, Id unit) => Errors.Check(Api.maniple_world_enlist(handle, squad, unit));

        public void Discharge(Id soldier) => Errors.Check(Api.maniple_world_discharge(handle, soldier));

        public void SetTactics(Id squad, Tactics tactics)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_set_tactics(handle, squad, scratch.Put(tactics)));
        }

        public void Damage(Id unit, float amount, Id by = default) =>
            Errors.Check(Api.maniple_world_damage(handle, unit, amount, by));

        /// <summary>Exactly one <see cref="EventKind.MoveEnded"/> will carry the serial that it returns.</summary>
        public ulong Move(Id id, MoveDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_move(handle, id, scratch.Put(def), out ulong serial));
            return serial;
        }

        /// <summary>Sends squads as one, and returns a serial for each.</summary>
        public ulong[] MoveTogether(ReadOnlySpan<Id> squads, MoveDef def)
        {
            using var hold = new Hold(handle);
            using var scratch = Scratch.Take();
            fixed (Id* data = &MemoryMarshal.GetReference(squads))
            {
                var list = new id_list(data, squads.Length);
                Errors.Check(Api.maniple_world_move_together(handle, list, scratch.Put(def), out serial_list serials));
                return serials.ToArray();
            }
        }

        public ulong Follow(Id id, FollowDef def)
        {
            using var scratch = Scratch.Take();
            Errors.Check(Api.maniple_world_follow(handle, id, scratch.Put(def), out ulong serial));
            return serial;
        }

        /// <summary>Pushes a player straight at a point, with no path and no events.</summary>
        public void Walk(Id player, Vec3 to) => Errors.Check(Api.maniple_world_walk(handle, player, to));

        public void Stop(Id id, Id owner = default) => Errors.Check(Api.maniple_world_stop(handle, id, owner));

        public void SetMover(Id id, Mover mover) => Errors.Check(Api.maniple_world_set_mover(handle, id, mover));

        /// <summary>Says where a body that the host moves really is. Call it before each step.</summary>
        public void Report(Id body, Vec3 position, Vec3 facing = default) =>
            Errors.Check(Api.maniple_world_report(handle, body, position, facing));

        /// <summary>Answers a <see cref="EventKind.PathRequested"/>. False if the request is over.</summary>
        public bool Answer(Request request, PathResult result) =>
            Errors.CheckUnless(Api.MANIPLE_STALE_REQUEST, Api.maniple_world_answer_path(handle, request, result));
    }
}
