// The part of kartwit's C# binding that is not generated. docs/csharp.md shows how to use it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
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

    internal KartwitException(string cause, Status status) : base($"{Kwit.StatusText(status)}: {cause}") {
        Status = status;
    }
}

/// <summary>An object of the library. Dispose of it when you no longer need it, in any order: a track or a behaviour
/// stays in memory for as long as a race uses it. There is no finaliser.</summary>
public abstract class Owner : IDisposable {
    // Why one object uses another. From 0 on, the purpose is to be the behaviour of the racer in that slot.
    internal const long Basis = -1, Extra = -2;

    static readonly Dictionary<long, Owner> living = new Dictionary<long, Owner>(); // by address; also the lock

    readonly IntPtr pointer;
    readonly Owner original; // itself, or the object that owns what this one only refers to
    Dictionary<long, Owner> used;
    List<Loan> loans;
    int users;
    bool disposed;

    internal Owner(IntPtr pointer, bool owned) {
        this.pointer = pointer;
        lock (living) {
            if (owned) {
                living[pointer.ToInt64()] = this;
                users = 1;
            }
            original = Find(pointer);
        }
    }

    /// <summary>For the calls of Native.</summary>
    public IntPtr Pointer {
        get {
            if (disposed || original?.users == 0)
                throw Stale(GetType());
            return pointer;
        }
    }

    public void Dispose() {
        lock (living) {
            if (!disposed && original == this)
                Release();
            disposed = true;
        }
        Callbacks.Returned();
    }

    protected abstract void Destroy(IntPtr pointer);

    internal static IntPtr PointerOf(Owner owner) => owner == null ? IntPtr.Zero : owner.Pointer;

    // A struct holds only an address, and its object may have gone since the field was set.
    internal static void Require<T>(IntPtr pointer) where T : Owner {
        lock (living) {
            if (pointer != IntPtr.Zero && !(Find(pointer) is T))
                throw Stale(typeof(T));
        }
    }

    // Keeps an object alive, in place of whatever served that purpose before.
    internal void Use(long purpose, IntPtr other) {
        lock (living) {
            used = used ?? new Dictionary<long, Owner>();
            Owner previous, next = Find(other);
            used.TryGetValue(purpose, out previous);
            used[purpose] = next;
            if (next != null)
                next.users++;
            previous?.Release();
        }
    }

    internal void UseForGood(IntPtr other) => Use(long.MinValue + other.ToInt64(), other);

    internal void UseInstead(IntPtr old, IntPtr fresh) {
        foreach (long purpose in new List<long>(used.Keys)) {
            if (used[purpose]?.pointer == old)
                Use(purpose, fresh);
        }
    }

    // The id of a callback that the library may call for as long as this object lives.
    internal IntPtr Borrow(Delegate callback, IntPtr user) {
        var loan = new Loan(callback, user);
        (loans = loans ?? new List<Loan>()).Add(loan);
        return loan.Id;
    }

    // Callbacks.Returned calls this, since a callback must not destroy what the library is in the middle of using.
    internal void End() {
        Destroy(pointer);
        loans?.ForEach(loan => loan.Dispose());
        if (used == null)
            return;
        lock (living) {
            foreach (Owner other in used.Values)
                other?.Release();
        }
    }

    void Release() {
        if (--users > 0)
            return;
        living.Remove(pointer.ToInt64());
        Callbacks.EndSoon(this);
    }

    static Owner Find(IntPtr pointer) {
        Owner owner;
        return living.TryGetValue(pointer.ToInt64(), out owner) ? owner : null;
    }

    static Exception Stale(Type type) =>
        new ObjectDisposedException(type.Name, $"{Kwit.StatusText(Status.StaleHandle)}: this {type.Name} has been disposed of");
}

public sealed partial class Agents {
    /// <summary>Reads the behaviour's files again, into a new behaviour that the agents own. If a file is bad, the old
    /// behaviour keeps running.</summary>
    public void Reload() {
        // kwit_agents_reload would make a behaviour of whose end this binding could not know.
        using (Behaviour fresh = Behaviour().Reload())
            SetBehaviour(fresh);
    }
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
    readonly List<Loan> loans = new List<Loan>();

    /// <summary>An array, which is not copied.</summary>
    public IntPtr Array<T>(T[] values) where T : struct =>
        values == null ? IntPtr.Zero : Pin(values).AddrOfPinnedObject();

    /// <summary>A copy of one value, such as a Vehicle.</summary>
    public IntPtr Value<T>(T value) where T : struct => Array(new[] { value });

    public Text Text(string text) => new Text { start = Array(Kartwit.Text.Encode(text)) };

    /// <summary>A sink that writes to a stream. If the stream throws, the sink refuses the bytes.</summary>
    public Sink Sink(Stream stream) {
        var loan = new Loan(new SinkWriteFn((user, data, length) => Write(stream, data, length)), IntPtr.Zero);
        loans.Add(loan);
        return new Sink { write = Trampolines.SinkWriteFn, user = loan.Id };
    }

    public void Dispose() {
        handles.ForEach(handle => handle.Free());
        handles.Clear();
        loans.ForEach(loan => loan.Dispose());
        loans.Clear();
    }

    GCHandle Pin(object value) {
        GCHandle handle = GCHandle.Alloc(value, GCHandleType.Pinned);
        handles.Add(handle);
        return handle;
    }

    static bool Write(Stream stream, IntPtr data, UIntPtr length) {
        try {
            var bytes = new byte[checked((int)length.ToUInt64())];
            Marshal.Copy(data, bytes, 0, bytes.Length);
            stream.Write(bytes, 0, bytes.Length);
            return true;
        } catch (Exception) { // a full disk stops the dump, and not the race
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

// One call from the library into the game.
struct Callback {
    public Delegate Target; // null once its loan has ended
    public IntPtr User;
    public Exception Thrown;
}

// A delegate that the library may call until this is disposed of.
struct Loan : IDisposable {
    public readonly IntPtr Id;

    public Loan(Delegate callback, IntPtr user) {
        Id = Callbacks.Lend(callback, user);
    }

    public void Dispose() => Callbacks.Forget(Id);
}

// The library calls only the static methods of Trampolines. What it holds as `user` is the id of an entry here, which
// has the game's delegates and the game's own `user`. So a closure works under IL2CPP, and an exception never unwinds
// through C: it waits until the library has returned.
static class Callbacks {
    const int MostInAStruct = 16;

    sealed class Entry : IEquatable<Entry> {
        public readonly Delegate[] Targets = new Delegate[MostInAStruct];
        public IntPtr User;

        public Entry CopyOf(Entry other) {
            other.Targets.CopyTo(Targets, 0);
            User = other.User;
            return this;
        }

        public bool Equals(Entry other) {
            for (int i = 0; i < MostInAStruct; i++) {
                if (Targets[i] != other.Targets[i])
                    return false;
            }
            return User == other.User;
        }

        public override int GetHashCode() {
            int hash = User.GetHashCode();
            foreach (Delegate target in Targets)
                hash = 31 * hash + RuntimeHelpers.GetHashCode(target?.Target);
            return hash;
        }
    }

    static readonly Dictionary<long, Entry> entries = new Dictionary<long, Entry>(); // by id; also the lock
    // A struct may be copied anywhere, so its entry lasts for good. Equal ones are shared, and making one again is free.
    static readonly Dictionary<Entry, IntPtr> lasting = new Dictionary<Entry, IntPtr>();
    static readonly Entry empty = new Entry(), draft = new Entry();
    static int lastId;

    [ThreadStatic] static int depth;
    [ThreadStatic] static Exception thrown;
    [ThreadStatic] static Queue<Owner> ending;

    public static IntPtr UserOf(IntPtr id) => Find(id).User;

    public static IntPtr With(IntPtr id, int place, Delegate callback) {
        lock (entries) {
            draft.CopyOf(Find(id)).Targets[place] = callback;
            return KeepDraft();
        }
    }

    public static IntPtr WithUser(IntPtr id, IntPtr user) {
        lock (entries) {
            draft.CopyOf(Find(id)).User = user;
            return KeepDraft();
        }
    }

    public static IntPtr Lend(Delegate callback, IntPtr user) {
        var entry = new Entry { User = user };
        entry.Targets[0] = callback;
        return Add(entry);
    }

    public static void Forget(IntPtr id) {
        lock (entries)
            entries.Remove(id.ToInt64());
    }

    // An earlier callback's exception is put aside, or this one's own calls into the library would throw it.
    public static Callback Enter(IntPtr id, int place) {
        Entry entry = Find(id);
        var call = new Callback { Target = entry.Targets[place], User = entry.User, Thrown = thrown };
        thrown = null;
        depth++;
        return call;
    }

    public static void Leave(Callback call) {
        thrown = call.Thrown;
        depth--;
    }

    public static void EndSoon(Owner owner) => (ending = ending ?? new Queue<Owner>()).Enqueue(owner);

    // Follows every call into the library.
    public static void Returned() {
        while (depth == 0 && ending?.Count > 0)
            ending.Dequeue().End();
        if (thrown == null)
            return;
        ExceptionDispatchInfo first = ExceptionDispatchInfo.Capture(thrown);
        thrown = null;
        first.Throw();
    }

    static Entry Find(IntPtr id) {
        Entry entry;
        lock (entries)
            return entries.TryGetValue(id.ToInt64(), out entry) ? entry : empty;
    }

    static IntPtr Add(Entry entry) {
        lock (entries) {
            entries[++lastId] = entry;
            return new IntPtr(lastId);
        }
    }

    static IntPtr KeepDraft() {
        IntPtr id;
        if (!lasting.TryGetValue(draft, out id)) {
            Entry entry = new Entry().CopyOf(draft);
            lasting[entry] = id = Add(entry);
        }
        return id;
    }
}

static class Marshalling {
    static readonly List<Delegate> kept = new List<Delegate>();

    // The collector cannot see that the library holds a function pointer.
    public static IntPtr Keep<T>(T callback) {
        kept.Add((Delegate)(object)callback);
        return Marshal.GetFunctionPointerForDelegate(callback);
    }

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
