using System;
using System.Runtime.InteropServices;

namespace Grue
{
    /// <summary>Gets debug drawing. A shape's points and text last only until this returns.</summary>
    public interface IGrueCanvas
    {
        void Draw(ref GrueShape shape);
    }

    sealed unsafe class Drawer : CallbackTarget
    {
        static readonly GrueDrawDef.DrawCallback OnDraw = Draw;
        static readonly IntPtr Callback = Marshal.GetFunctionPointerForDelegate(OnDraw);

        IGrueCanvas canvas;

        public GrueStatus Draw(IntPtr world, IGrueCanvas onto, GrueLayer? layers, GrueActor actor)
        {
            GrueDrawDef def;
            Native.grue_draw_defaults(&def, (UIntPtr)sizeof(GrueDrawDef));
            def.Draw = Callback;
            def.User = User;
            def.Actor = actor;
            if (layers.HasValue) def.Layers = (uint)layers.Value;
            canvas = onto;
            return Native.grue_world_draw(world, &def);
        }

        [MonoPInvokeCallback(typeof(GrueDrawDef.DrawCallback))]
        static void Draw(void* user, GrueShape* shape)
        {
            var self = Of<Drawer>(user);
            GrueShape copy = *shape;
            try
            {
                if (self.Failure == null) self.canvas.Draw(ref copy);
            }
            catch (Exception failure)
            {
                self.Failure = failure;
            }
        }
    }
}
