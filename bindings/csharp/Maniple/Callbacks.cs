using System;

namespace Maniple
{
    /// <summary>
    /// The host's job system. It calls <paramref name="task"/> for each number below <paramref name="count"/>, on any
    /// threads. What it has not begun when it returns or throws is done on the calling thread.
    /// </summary>
    public delegate void ParallelFor(int count, Action<int> task);

    /// <summary>Takes overlays, in named layers. Points lie on the floor; lift them a little to draw them.</summary>
    public interface IDebugDraw
    {
        /// <summary>Every layer is announced. Return false to be spared its shapes.</summary>
        bool BeginLayer(string name);

        void Line(Vec3 from, Vec3 to, Colour colour);

        void Triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour);

        void Circle(Vec3 centre, float radius, Colour colour);
    }
}
