using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Maniple.Interop
{
    /// <summary>
    /// The pointers by which native code names managed objects, for as long as any handle may call them. They are
    /// weak, and the handles keep the objects, so a callback that captures its own world does not keep it for ever.
    /// </summary>
    internal sealed class Context : IDisposable
    {
        private readonly List<(GCHandle Pointer, object Target)> entries = new();
        private int users = 1;

        /// <summary>For what a callback hands to the library, and must keep until its next call.</summary>
        internal Scratch Memory { get; } = new();

        /// <summary>Null only while the handle is being finalised.</summary>
        internal static T Target<T>(IntPtr pointer) => (T)GCHandle.FromIntPtr(pointer).Target;

        internal IntPtr Add(object target)
        {
            GCHandle pointer = GCHandle.Alloc(target, GCHandleType.Weak);
            lock (entries) entries.Add((pointer, target));
            return GCHandle.ToIntPtr(pointer);
        }

        /// <summary>Takes one more <see cref="Dispose"/> to end.</summary>
        internal Context Share()
        {
            Interlocked.Increment(ref users);
            return this;
        }

        public void Dispose()
        {
            if (Interlocked.Decrement(ref users) != 0) return;
            foreach ((GCHandle pointer, _) in entries) pointer.Free();
            entries.Clear();
            Memory.Clear();
        }
    }

    /// <summary>The pointer to an object that is called back during one call only.</summary>
    internal readonly ref struct Loan
    {
        internal Loan(object? target) => Pointer = target is null ? default : GCHandle.ToIntPtr(GCHandle.Alloc(target));

        internal IntPtr Pointer { get; }

        public void Dispose()
        {
            if (Pointer != IntPtr.Zero) GCHandle.FromIntPtr(Pointer).Free();
        }
    }
}
