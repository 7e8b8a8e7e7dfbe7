using System;
using System.Collections.Generic;
using Maniple.Interop;

namespace Maniple
{
    /// <summary>What Maniple asks of a world. Use a <see cref="Level"/>, or derive from this to answer yourself.</summary>
    public abstract class Terrain : IDisposable
    {
        private readonly object gate = new();
        private Handle? handle;
        private bool isDisposed;

        protected Terrain()
        {
        }

        private protected Terrain(Handle handle) => this.handle = handle;

        /// <summary>Tells one level from another, so that a snapshot of the wrong one is refused. It is read once.</summary>
        public virtual ulong Identity => 0;

        // A host's is opened at its first use, when its constructor has run and its identity can be asked for.
        internal Handle Handle
        {
            get
            {
                lock (gate)
                {
                    if (isDisposed) throw new ObjectDisposedException(GetType().Name);
                    return handle ??= Questions.Open(this);
                }
            }
        }

        /// <summary>A world asks when it first adds a body of that build, and never during a step.</summary>
        public abstract Surface Surface(Build build);

        /// <summary>The same for a body that opens doors. Its paths may report a shut door as their crossing.</summary>
        public virtual Surface OpenerSurface(Build build) => Surface(build);

        /// <summary>Whether a straight ray gets from one point to the other.</summary>
        public virtual Answer Sight(Vec3 from, Vec3 to) => Answer.Unknown;

        /// <summary>The same for all that stops bodies. Without it no wall counts towards containment.</summary>
        public virtual Answer Clearance(Vec3 from, Vec3 to) => Answer.Unknown;

        /// <summary>Worlds that are on it go on using it.</summary>
        public void Dispose()
        {
            Dispose(true);
            GC.SuppressFinalize(this);
        }

        protected virtual void Dispose(bool disposing)
        {
            if (!disposing) return;
            lock (gate) isDisposed = true;
            handle?.Dispose();
        }
    }

    /// <summary>
    /// Where the centre of a body of one build can stand. Equal questions must get equal answers, and with a
    /// <see cref="ParallelFor"/> all but <see cref="FindPath"/> are asked from several threads at once.
    /// </summary>
    public abstract class Surface
    {
        /// <summary>The nearest place to stand within <paramref name="reach"/> metres sideways.</summary>
        public abstract Place Locate(Vec3 point, float reach);

        /// <summary>The floor under a body that has just stepped to the point.</summary>
        public abstract Ground Ground(Vec3 point);

        /// <summary>Fills the list with at least the edges within reach. Maniple passes an empty one.</summary>
        public abstract void EdgesNear(Vec3 point, float reach, List<Edge> edges);

        /// <summary>Walks straight from a point on the surface.</summary>
        public abstract Trace Trace(Vec3 from, Vec3 to);

        /// <summary>Fills the list with the turning points between the two. Maniple passes an empty one.</summary>
        public abstract Search FindPath(Vec3 from, Vec3 to, List<Vec3> corners);

        /// <summary>Where a body whose place has been taken off the surface can walk straight to.</summary>
        public virtual Place WayOut(Vec3 point) => Locate(point, 2);
    }
}
