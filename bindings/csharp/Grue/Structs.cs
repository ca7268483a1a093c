using System;
using System.Globalization;

namespace Grue
{
    /// <summary>C's one-byte bool. A struct that held a System.Boolean would not be blittable.</summary>
    public struct GrueBool
    {
        byte value;

        public static implicit operator bool(GrueBool flag) => flag.value != 0;
        public static implicit operator GrueBool(bool flag) => new GrueBool { value = (byte)(flag ? 1 : 0) };
        public override string ToString() => ((bool)this).ToString();
    }

    public partial struct GrueVec3
    {
        public GrueVec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => string.Format(CultureInfo.InvariantCulture, "({0}, {1}, {2})", X, Y, Z);
    }

    /// <summary>A handle, whose default is nobody. As a dictionary's key it is never boxed.</summary>
    public partial struct GrueActor : IEquatable<GrueActor>
    {
        public bool IsNobody => Slot == 0 && Generation == 0;

        public bool Equals(GrueActor other) => Slot == other.Slot && Generation == other.Generation;
        public override bool Equals(object other) => other is GrueActor && Equals((GrueActor)other);
        public override int GetHashCode() => unchecked((int)(Slot ^ (Generation << 20)));
        public static bool operator ==(GrueActor a, GrueActor b) => a.Equals(b);
        public static bool operator !=(GrueActor a, GrueActor b) => !a.Equals(b);
    }

    public partial struct GrueValue
    {
        public GrueValueType ValueType => (GrueValueType)Type;

        static GrueValue Of(GrueValueType type, Union value) => new GrueValue { Type = (ushort)type, As = value };

        public static implicit operator GrueValue(bool flag) =>
            Of(GrueValueType.Bool, new Union { Number = flag ? 1 : 0 });
        public static implicit operator GrueValue(double number) =>
            Of(GrueValueType.Number, new Union { Number = number });
        public static implicit operator GrueValue(GrueActor actor) =>
            Of(GrueValueType.Actor, new Union { Actor = actor });
        public static implicit operator GrueValue(GrueVec3 point) =>
            new GrueValue { Type = (ushort)GrueValueType.Point, Point = point };
    }

    public unsafe partial struct GrueShape
    {
        public GrueVec3 this[int index] =>
            (uint)index < PointCount ? Points[index] : throw new IndexOutOfRangeException();

        /// <summary>Makes a new string.</summary>
        public string ReadText() => Utf8.Read(Text);
    }
}
