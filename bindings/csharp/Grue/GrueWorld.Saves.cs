using System;
using System.Runtime.InteropServices;

namespace Grue
{
    // A load or reload gives notes of what it had to change. One that throws leaves the world as it was.
    public sealed unsafe partial class GrueWorld
    {
        public byte[] Save()
        {
            var buffer = default(GrueBuffer);
            try
            {
                Check(Native.grue_world_save(Pointer, null, UIntPtr.Zero, &buffer), "saving");
                var save = new byte[(int)buffer.Size];
                Marshal.Copy((IntPtr)buffer.Data, save, 0, save.Length);
                return save;
            }
            finally
            {
                Native.grue_buffer_free(&buffer);
            }
        }

        public string[] Load(byte[] save)
        {
            IntPtr notes = IntPtr.Zero;
            GrueStatus status;
            fixed (byte* first = save) status = Native.grue_world_load(Pointer, first, (UIntPtr)save.Length, &notes);
            return Changed(status, notes, "loading");
        }

        /// <summary>Goes on under other content. Ids must then be looked up again.</summary>
        public string[] Reload(GruePack pack)
        {
            IntPtr notes = IntPtr.Zero;
            GrueStatus status = Native.grue_world_reload(Pointer, pack.Pointer, &notes);
            string[] messages = Changed(status, notes, "reloading");
            GruePack old = Pack;
            Pack = pack.Retain();
            old.Release();
            return messages;
        }

        string[] Changed(GrueStatus status, IntPtr notes, string doing)
        {
            var messages = new string[Native.grue_notes_count(notes)];
            for (int i = 0; i < messages.Length; i++) messages[i] = Utf8.Read(Native.grue_notes_get(notes, i)->Message);
            Native.grue_notes_destroy(notes);
            GrueException.Check(status, doing, messages.Length > 0 ? messages[0] : null);
            if (why != IntPtr.Zero) Native.grue_why_forget(why);
            return messages;
        }
    }
}
