using System.Numerics;
using Maniple.Interop;

namespace Maniple
{
    public partial struct Vec3
    {
        public static implicit operator Vector3(Vec3 point) => new(point.x, point.y, point.z);

        public static implicit operator Vec3(Vector3 point) => new(point.X, point.Y, point.Z);
    }

    public partial struct Id
    {
        /// <summary>True of <c>default</c>, the id that names nothing.</summary>
        public readonly bool IsNone => generation == 0;
    }

    public partial struct Region
    {
        /// <summary>Throws a <see cref="ManipleException"/> if anything in it is wrong.</summary>
        public readonly void Check() => Errors.Check(Api.maniple_region_check(this));
    }

    public partial struct Event
    {
        /// <summary>What to give back when answering or acknowledging it.</summary>
        public readonly Request Request => new(who, serial, epoch);
    }
}
