using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Grue
{
    public class GrueException : Exception
    {
        public GrueStatus Status { get; }

        public GrueException(GrueStatus status, string message) : base(message)
        {
            Status = status;
        }

        public static unsafe void Check(GrueStatus status, string doing, string detail = null)
        {
            if (status != GrueStatus.Ok)
                throw new GrueException(status, $"{doing}: {detail ?? Utf8.Read(Native.grue_status_text(status))}");
        }
    }

    /// <summary>IL2CPP knows this by its name, so the binding needs no reference to Unity.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public Type Signature { get; }

        public MonoPInvokeCallbackAttribute(Type signature)
        {
            Signature = signature;
        }
    }

    public static unsafe class Utf8
    {
        /// <summary>With a zero at the end. Null stays null.</summary>
        public static byte[] Bytes(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0)
                throw new ArgumentException("A zero character would cut this text short.");
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }
    }

    /// <summary>
    /// What a static callback reaches through its `user` pointer. An exception cannot pass through C, so it
    /// waits here until the call has returned.
    /// </summary>
    abstract class CallbackTarget : IDisposable
    {
        GCHandle handle;
        protected Exception Failure;

        protected CallbackTarget()
        {
            handle = GCHandle.Alloc(this);
        }

        protected unsafe void* User => (void*)GCHandle.ToIntPtr(handle);

        protected static unsafe T Of<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target;

        public void Rethrow()
        {
            Exception failure = Failure;
            Failure = null;
            if (failure != null) System.Runtime.ExceptionServices.ExceptionDispatchInfo.Capture(failure).Throw();
        }

        public virtual void Dispose()
        {
            if (handle.IsAllocated) handle.Free();
        }
    }
}
