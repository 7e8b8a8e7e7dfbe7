using System.Collections.Generic;

namespace Maniple.Interop
{
    internal static class Optional
    {
        internal static optional_vec3 ToRaw(Vec3? point) =>
            point is Vec3 value ? new optional_vec3 { is_set = 1, value = value } : default;

        internal static T ToRaw<T>(T? optional, T unset, string name) where T : struct
        {
            if (optional is not T value) return unset;
            // The library would take this wrong value for none.
            if (EqualityComparer<T>.Default.Equals(value, unset))
            {
                throw new ManipleException(ErrorCode.InvalidArgument, $"{name} cannot be -1; use null for the default");
            }
            return value;
        }
    }
}
