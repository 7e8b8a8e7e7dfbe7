using System;
using System.Runtime.InteropServices;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>A world's whole state at one tick. It may outlive its world and its level.</summary>
    public sealed unsafe class Snapshot : IDisposable
    {
        /// <summary>An empty one, for <see cref="World.Snapshot"/> to fill.</summary>
        public Snapshot() =>
            Handle = Handle.Own(Api.maniple_snapshot_create(out IntPtr made), made, Api.maniple_snapshot_destroy);

        public bool IsEmpty
        {
            get
            {
                Errors.Check(Api.maniple_snapshot_empty(Handle, out bool isEmpty));
                return isEmpty;
            }
        }

        public ulong Tick
        {
            get
            {
                Errors.Check(Api.maniple_snapshot_tick(Handle, out ulong tick));
                return tick;
            }
        }

        /// <summary>Of the release that took it.</summary>
        public uint SimulationVersion
        {
            get
            {
                Errors.Check(Api.maniple_snapshot_simulation_version(Handle, out uint version));
                return version;
            }
        }

        internal Handle Handle { get; }

        /// <summary>Reads what this release or an earlier one encoded.</summary>
        public static Snapshot Decode(ReadOnlySpan<byte> bytes)
        {
            var snapshot = new Snapshot();
            try
            {
                fixed (byte* data = &MemoryMarshal.GetReference(bytes))
                {
                    Errors.Check(Api.maniple_snapshot_decode(snapshot.Handle, new(data, bytes.Length)));
                }
                return snapshot;
            }
            catch
            {
                snapshot.Dispose();
                throw;
            }
        }

        public byte[] Encode()
        {
            using var hold = new Hold(Handle);
            Errors.Check(Api.maniple_snapshot_encode(Handle, out byte_list bytes));
            return bytes.ToArray();
        }

        public void CopyTo(Snapshot into) =>
            Errors.Check(Api.maniple_snapshot_copy(Errors.NotNull(into, nameof(into)).Handle, Handle));

        public void Dispose() => Handle.Dispose();
    }
}
