using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Grue
{
    /// <summary>Compiled content. It may be disposed of at any time: its worlds keep what they need.</summary>
    public sealed unsafe class GruePack : IDisposable
    {
        readonly Dictionary<string, string[]> names = new Dictionary<string, string[]>();
        IntPtr pack;
        int users = 1, disposed;

        /// <summary>Each is ready to print, with its file, line and column.</summary>
        public string[] Warnings { get; private set; }

        /// <summary>The grue_pack*, for Native.</summary>
        public IntPtr Pointer => pack != IntPtr.Zero ? pack : throw new ObjectDisposedException(nameof(GruePack));

        /// <param name="text">Stands in for the file at `path`.</param>
        /// <param name="read">Gives a path's bytes, or null, in place of the file system.</param>
        /// <param name="sets">Overrides such as "creatures.dog.hp=50".</param>
        /// <param name="schema">In place of the core's. It must outlive the pack and its worlds.</param>
        public GruePack(string path, string text = null, Func<string, byte[]> read = null, string[] sets = null,
            IntPtr schema = default(IntPtr))
        {
            CheckVersion();
            var strings = new List<GCHandle>();
            try
            {
                using (FileReader files = read == null ? null : new FileReader(read))
                    Load(schema, path, text, files, sets ?? new string[0], strings);
            }
            catch
            {
                Dispose();
                throw;
            }
            finally
            {
                foreach (GCHandle each in strings) each.Free();
            }
        }

        // A library serves the bindings of its own release, and of earlier ones with its major number.
        static void CheckVersion()
        {
            Version have = new Version(Utf8.Read(Native.grue_version())), need = new Version(GrueConstants.Version);
            if (have.Major != need.Major || have.Minor < need.Minor)
                throw new NotSupportedException($"This binding is for Grue {need}, but the library is {have}.");
        }

        static byte* Pin(string text, List<GCHandle> strings)
        {
            if (text == null) return null;
            strings.Add(GCHandle.Alloc(Utf8.Bytes(text), GCHandleType.Pinned));
            return (byte*)strings[strings.Count - 1].AddrOfPinnedObject();
        }

        void Load(IntPtr schema, string path, string text, FileReader files, string[] sets, List<GCHandle> strings)
        {
            GrueLoadDef def;
            Native.grue_load_defaults(&def, (UIntPtr)sizeof(GrueLoadDef));
            def.Schema = schema;
            def.Path = Pin(path, strings);
            def.Text = Pin(text, strings);
            if (files != null) def.Files = files.Hooks;
            var overrides = new IntPtr[sets.Length];
            for (int i = 0; i < sets.Length; i++) overrides[i] = (IntPtr)Pin(sets[i], strings);
            IntPtr made = IntPtr.Zero, diagnostics = IntPtr.Zero;
            GrueStatus status;
            fixed (IntPtr* first = overrides)
            {
                def.Sets = (byte**)first;
                def.SetCount = sets.Length;
                status = Native.grue_pack_load(&def, &made, &diagnostics);
            }
            pack = made;
            Warnings = new string[Native.grue_diagnostics_count(diagnostics)];
            for (int i = 0; i < Warnings.Length; i++)
                Warnings[i] = Utf8.Read(Native.grue_diagnostics_get(diagnostics, i)->Text);
            Native.grue_diagnostics_destroy(diagnostics);
            files?.Rethrow();
            string detail = Warnings.Length > 0 ? "\n" + string.Join("\n", Warnings) : null;
            GrueException.Check(status, $"loading {path}", detail);
        }

        /// <summary>A name's id within its kind, such as "creatures". Look it up once, and keep it.</summary>
        public int Find(string kind, string name)
        {
            fixed (byte* kindText = Utf8.Bytes(kind), nameText = Utf8.Bytes(name))
            {
                int id = Native.grue_pack_find(Pointer, kindText, nameText);
                if (id >= 0) return id;
            }
            throw new GrueException(GrueStatus.ErrorNotFound, $"the content has no '{name}' among its {kind}");
        }

        /// <summary>An id's name, or null. Only the first call for each kind allocates.</summary>
        public string Name(string kind, int id)
        {
            string[] all;
            lock (names)
                if (!names.TryGetValue(kind, out all)) names[kind] = all = ReadNames(kind);
            return id >= 0 && id < all.Length ? all[id] : null;
        }

        /// <summary>A name as a variable or an order takes it.</summary>
        public GrueValue Value(string kind, string name)
        {
            var value = new GrueValue { Type = (ushort)GrueValueType.Name };
            value.As.Name = Find(kind, name);
            fixed (byte* text = Utf8.Bytes(kind)) value.Kind = (ushort)Native.grue_pack_kind(Pointer, text);
            return value;
        }

        string[] ReadNames(string kind)
        {
            fixed (byte* text = Utf8.Bytes(kind))
            {
                var all = new string[Native.grue_pack_count(Pointer, text)];
                for (int id = 0; id < all.Length; id++) all[id] = Utf8.Read(Native.grue_pack_name(Pointer, text, id));
                return all;
            }
        }

        internal GruePack Retain()
        {
            Interlocked.Increment(ref users);
            return this;
        }

        internal void Release()
        {
            if (Interlocked.Decrement(ref users) > 0) return;
            Native.grue_pack_destroy(pack);
            pack = IntPtr.Zero;
        }

        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0) Release();
        }
    }
}
