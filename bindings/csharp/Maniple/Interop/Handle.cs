using System;
using System.Runtime.InteropServices;

namespace Maniple.Interop
{
    /// <summary>Any of the library's handles, with what must outlast it.</summary>
    internal sealed class Handle : SafeHandle
    {
        private Func<IntPtr, int>? destroy;
        private Context? context;
        private Handle? terrain;
        private Handle? owner;

        public Handle() : base(IntPtr.Zero, ownsHandle: true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Checks the call that made <paramref name="pointer"/>, and frees that if a callback threw.</summary>
        internal static Handle Own(
            int status, IntPtr pointer, Func<IntPtr, int> destroy, Context? context = null, Handle? terrain = null)
        {
            var made = new Handle { destroy = destroy };
            if (status == Api.MANIPLE_OK)
            {
                made.context = context?.Share();
                made.terrain = terrain;
                terrain?.context?.Share();
                made.SetHandle(pointer);
            }
            try
            {
                Errors.Check(status);
                return made;
            }
            catch
            {
                made.Dispose();
                throw;
            }
        }

        /// <summary>A part of this one, which keeps it from being destroyed.</summary>
        internal Handle Lend(IntPtr pointer)
        {
            bool isHeld = false;
            DangerousAddRef(ref isHeld);
            var part = new Handle { owner = this };
            part.SetHandle(pointer);
            return part;
        }

        protected override bool ReleaseHandle()
        {
            int status = destroy?.Invoke(handle) ?? Api.MANIPLE_OK;
            context?.Dispose();
            // The library keeps a terrain for as long as its worlds, so its callbacks must last as long.
            terrain?.context?.Dispose();
            owner?.DangerousRelease();
            return status == Api.MANIPLE_OK;
        }
    }

    /// <summary>Holds a handle open while its bare pointer is in a definition.</summary>
    internal readonly ref struct Hold
    {
        private readonly Handle? handle;

        internal Hold(Handle? handle)
        {
            bool isHeld = false;
            handle?.DangerousAddRef(ref isHeld);
            this.handle = handle;
        }

        internal IntPtr Pointer => handle?.DangerousGetHandle() ?? IntPtr.Zero;

        public void Dispose() => handle?.DangerousRelease();
    }
}
