// The part of kartwit's C# binding that is not generated. docs/csharp.md shows how to use it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Kartwit {

public static partial class Native {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
    const string Library = "__Internal";
#else
    const string Library = "kartwit";
#endif
}

/// <summary>A call failed. The message names the cause, with its file and line if it has them.</summary>
public sealed class KartwitException : Exception {
    public readonly Status Status;

    internal unsafe KartwitException(Status status, Error* error)
        : base(error != null && error->Status == status ? error->Text : Kwit.StatusText(status)) {
        Status = status;
    }
}

/// <summary>An object of the library. Dispose of it after all that use it: a race before its track and its
/// behaviours. No finaliser does that for you, since finalisers run in any order.</summary>
public abstract class Owner : IDisposable {
    readonly bool owned;
    IntPtr pointer;

    internal Owner(IntPtr pointer, bool owned) {
        this.pointer = pointer;
        this.owned = owned;
    }

    /// <summary>For the calls of Native.</summary>
    public IntPtr Pointer {
        get {
            if (pointer == IntPtr.Zero)
                throw new ObjectDisposedException(GetType().Name);
            return pointer;
        }
    }

    public void Dispose() {
        if (owned && pointer != IntPtr.Zero)
            Destroy();
        pointer = IntPtr.Zero;
    }

    protected abstract void Destroy();

    internal static IntPtr PointerOf(Owner owner) => owner == null ? IntPtr.Zero : owner.Pointer;
}

/// <summary>UTF-8 text in a struct or a callback. It converts to a string; Pins.Text makes one.</summary>
[StructLayout(LayoutKind.Sequential)]
public unsafe struct Text {
    internal IntPtr start;

    public override string ToString() => Decode((byte*)start) ?? "";
    public static implicit operator string(Text text) => Decode((byte*)text.start);

    internal static byte[] Encode(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

    internal static string Decode(byte* start) {
        if (start == null)
            return null;
        int length = 0;
        while (start[length] != 0)
            length++;
        return Encoding.UTF8.GetString(start, length);
    }
}

/// <summary>Holds what the fields of a struct point to, until it is disposed of.</summary>
public sealed class Pins : IDisposable {
    readonly List<GCHandle> handles = new List<GCHandle>();

    /// <summary>An array, which is not copied.</summary>
    public IntPtr Array<T>(T[] values) where T : struct =>
        values == null ? IntPtr.Zero : Hold(values, GCHandleType.Pinned).AddrOfPinnedObject();

    /// <summary>A copy of one value, such as a Vehicle.</summary>
    public IntPtr Value<T>(T value) where T : struct => Array(new[] { value });

    public Text Text(string text) => new Text { start = Array(Kartwit.Text.Encode(text)) };

    /// <summary>A sink that writes to a stream. If the stream throws, the sink refuses the bytes.</summary>
    public Sink Sink(Stream stream) =>
        new Sink { Write = WriteToStream, User = GCHandle.ToIntPtr(Hold(stream, GCHandleType.Normal)) };

    public void Dispose() {
        handles.ForEach(handle => handle.Free());
        handles.Clear();
    }

    GCHandle Hold(object value, GCHandleType type) {
        GCHandle handle = GCHandle.Alloc(value, type);
        handles.Add(handle);
        return handle;
    }

    [MonoPInvokeCallback(typeof(SinkWriteFn))]
    static bool WriteToStream(IntPtr user, IntPtr data, UIntPtr length) {
        try {
            var bytes = new byte[checked((int)length.ToUInt64())];
            Marshal.Copy(data, bytes, 0, bytes.Length);
            ((Stream)GCHandle.FromIntPtr(user).Target).Write(bytes, 0, bytes.Length);
            return true;
        } catch (Exception) { // it must not unwind through C
            return false;
        }
    }
}

public partial struct Vec3 {
    public Vec3(double x, double y, double z) {
        X = x;
        Y = y;
        Z = z;
    }
}

public partial struct BySpeed {
    /// <summary>The same value at every speed.</summary>
    public static BySpeed AtAnySpeed(float value) {
        var figure = new BySpeed { Count = 1 };
        figure.Value[0] = value;
        return figure;
    }
}

// Ahead-of-time compilers look for an attribute of this name on the methods that C calls.
[AttributeUsage(AttributeTargets.Method)]
sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) {}
}

static class Marshalling {
    static readonly Dictionary<Delegate, IntPtr> kept = new Dictionary<Delegate, IntPtr>();

    // For a callback that the library keeps. The collector cannot see that, so the delegate lives for good.
    public static IntPtr Keep(Delegate callback) {
        if (callback == null)
            return IntPtr.Zero;
        lock (kept) {
            IntPtr pointer;
            if (!kept.TryGetValue(callback, out pointer))
                kept[callback] = pointer = Lend(callback);
            return pointer;
        }
    }

    public static IntPtr Lend(Delegate callback) =>
        callback == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(callback);

    public static int Count(Array array) => array == null ? 0 : array.Length;

    public static int Count(Array first, Array second) {
        if (second != null && second.Length != Count(first))
            throw new ArgumentException("the arrays must have the same length");
        return Count(first);
    }

    public static int Within(int index, int length) {
        if (index < 0 || index >= length)
            throw new IndexOutOfRangeException();
        return index;
    }
}

}
