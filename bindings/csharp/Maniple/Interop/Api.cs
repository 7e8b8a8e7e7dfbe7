using System;

namespace Maniple.Interop
{
    internal static partial class Api
    {
        private const string LibraryName = "maniple";
    }

    /// <summary>Has an ahead-of-time compiler make an entry for native code. IL2CPP knows it by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
