using System;

namespace Maniple
{
    /// <summary>A call has failed. The message has the place, the cause and the way out.</summary>
    public sealed class ManipleException : Exception
    {
        public ManipleException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }

        /// <summary>Tells apart failures that share a <see cref="Code"/>.</summary>
        public Cause Cause { get; internal set; }

        /// <summary>The field, argument or setting to change, as C spells it; empty unless there is just one.</summary>
        public string Field { get; internal set; } = "";

        /// <summary>The message without the name of the C function.</summary>
        public string Reason { get; internal set; } = "";
    }
}
