using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace Grue
{
    /// <summary>Lets Grue read content through a game's function from a path to its bytes.</summary>
    sealed unsafe class FileReader : CallbackTarget
    {
        static readonly GrueFiles.OpenCallback OnOpen = Open;
        static readonly GrueFiles.ReadCallback OnRead = Read;
        static readonly GrueFiles.CloseCallback OnClose = Close;

        readonly Func<string, byte[]> read;
        readonly List<MemoryStream> opened = new List<MemoryStream>();
        readonly byte[] piece = new byte[16384];

        public FileReader(Func<string, byte[]> read)
        {
            this.read = read;
        }

        public GrueFiles Hooks => new GrueFiles
        {
            Open = Marshal.GetFunctionPointerForDelegate(OnOpen),
            Read = Marshal.GetFunctionPointerForDelegate(OnRead),
            Close = Marshal.GetFunctionPointerForDelegate(OnClose),
            User = User,
        };

        [MonoPInvokeCallback(typeof(GrueFiles.OpenCallback))]
        static void* Open(void* user, byte* path)
        {
            var self = Of<FileReader>(user);
            try
            {
                byte[] bytes = self.read(Utf8.Read(path));
                if (bytes == null) return null;
                self.opened.Add(new MemoryStream(bytes));
                return (void*)self.opened.Count;
            }
            catch (Exception failure)
            {
                self.Failure = self.Failure ?? failure;
                return null;
            }
        }

        [MonoPInvokeCallback(typeof(GrueFiles.ReadCallback))]
        static long Read(void* user, void* file, void* buffer, UIntPtr size)
        {
            var self = Of<FileReader>(user);
            int most = (int)Math.Min((ulong)size, (ulong)self.piece.Length);
            int count = self.opened[(int)file - 1].Read(self.piece, 0, most);
            Marshal.Copy(self.piece, 0, (IntPtr)buffer, count);
            return count;
        }

        [MonoPInvokeCallback(typeof(GrueFiles.CloseCallback))]
        static void Close(void* user, void* file) => Of<FileReader>(user).opened[(int)file - 1] = null;
    }
}
