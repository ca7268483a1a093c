using System;
using System.Runtime.InteropServices;

namespace Grue
{
    /// <summary>A game's own answers about its level, as in grue/space.h.</summary>
    public interface IGrueSpace
    {
        /// <summary>
        /// Sets the answer's Status and its Value or Point, and adds any corners to `path`. An answer
        /// that is left alone gets its fallback.
        /// </summary>
        void Ask(ref GrueQuestion question, ref GrueAnswer answer, GruePath path);
    }

    /// <summary>The corners after the start. It keeps a whole batch's, where the collector cannot move them.</summary>
    public sealed unsafe class GruePath
    {
        internal GrueVec3* Corners;
        internal int* Links;
        internal int Used;
        int capacity;
        bool freed;

        internal GruePath()
        {
        }

        /// <param name="link">The game's number for the ladder or jump that leads to this corner, if any.</param>
        public void Add(GrueVec3 corner, int link = GrueConstants.None)
        {
            if (freed) throw new ObjectDisposedException(nameof(GruePath));
            if (Used == capacity)
            {
                int more = 2 * capacity + 16;
                Corners = (GrueVec3*)Resize(Corners, (long)more * sizeof(GrueVec3));
                Links = (int*)Resize(Links, (long)more * sizeof(int));
                capacity = more;
            }
            Corners[Used] = corner;
            Links[Used++] = link;
        }

        static void* Resize(void* block, long size)
        {
            void* resized = Native.grue_resize(null, block, (UIntPtr)size);
            if (resized == null && size > 0) throw new OutOfMemoryException();
            return resized;
        }

        internal void Free()
        {
            Corners = (GrueVec3*)Resize(Corners, 0);
            Links = (int*)Resize(Links, 0);
            freed = true;
        }
    }

    sealed unsafe class Asker : CallbackTarget
    {
        static readonly GrueSpace.AskCallback OnAsk = Ask;

        readonly IGrueSpace space;
        readonly GruePath path = new GruePath();

        public Asker(IGrueSpace space)
        {
            this.space = space;
        }

        public GrueSpace Hooks => new GrueSpace { Ask = Marshal.GetFunctionPointerForDelegate(OnAsk), User = User };

        [MonoPInvokeCallback(typeof(GrueSpace.AskCallback))]
        static void Ask(void* user, GrueQuestion* questions, GrueAnswer* answers, int count)
        {
            var self = Of<Asker>(user);
            try
            {
                if (self.Failure == null) self.AskAll(questions, answers, count);
            }
            catch (Exception failure)
            {
                self.Failure = failure;
                for (int i = 0; i < count; i++) answers[i] = default(GrueAnswer);
            }
        }

        void AskAll(GrueQuestion* questions, GrueAnswer* answers, int count)
        {
            path.Used = 0;
            for (int i = 0; i < count; i++)
            {
                GrueQuestion question = questions[i];
                int before = path.Used;
                space.Ask(ref question, ref answers[i], path);
                answers[i].PathCount = path.Used - before;
            }
            for (int i = 0, first = 0; i < count; first += answers[i++].PathCount)
            {
                answers[i].Path = path.Corners + first;
                answers[i].Links = path.Links + first;
            }
        }

        public override void Dispose()
        {
            path.Free();
            base.Dispose();
        }
    }
}
