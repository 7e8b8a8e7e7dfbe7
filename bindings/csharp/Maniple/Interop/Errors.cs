using System;
using System.Runtime.ExceptionServices;

namespace Maniple.Interop
{
    /// <summary>Turns statuses into exceptions, and carries a callback's exception past the native frames.</summary>
    internal static unsafe class Errors
    {
        [ThreadStatic]
        private static Exception? held;

        internal static bool IsHolding => held != null;

        /// <summary>Keeps the first exception for this thread's next <see cref="Check"/>.</summary>
        internal static void Hold(Exception? exception) => held ??= exception;

        internal static Exception? TakeHeld()
        {
            Exception? exception = held;
            held = null;
            return exception;
        }

        internal static void Check(int status)
        {
            if (held != null) ExceptionDispatchInfo.Throw(TakeHeld());
            if (status != Api.MANIPLE_OK)
            {
                throw new ManipleException((ErrorCode)status, Utf8.Read(Api.maniple_last_error()))
                {
                    Cause = Api.maniple_last_error_cause(),
                    Field = Utf8.Read(Api.maniple_last_error_field()),
                    Reason = Utf8.Read(Api.maniple_last_error_reason()),
                };
            }
        }

        /// <summary>False for the one status that is no failure of this call.</summary>
        internal static bool CheckUnless(int ordinary, int status)
        {
            Check(status == ordinary ? Api.MANIPLE_OK : status);
            return status != ordinary;
        }

        internal static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);
    }
}
