using System;

namespace Maniple
{
    /// <summary>A call has failed. The message has the place, the cause and the way out.</summary>
    public sealed class ManipleException : Exception
    {
        public ManipleException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }
    }
}
