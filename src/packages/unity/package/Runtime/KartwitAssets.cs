// Loads the library's files from text assets, since a built game has no files on disk.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;

namespace Kartwit {

public static class KartwitAssets {
    sealed class Loading {
        public TextAsset[] Assets;
        public Action<string> Warn;
        public Pins Pins;
    }

    // A host's callbacks live for good, so they find the load here instead of capturing it.
    static Loading loading;

    /// <summary>The host for Unity's axes, for calls that you make on the binding yourself.</summary>
    public static Host Host {
        get {
            Host host = Host.Default;
            host.Axes = Axes.Unity;
            return host;
        }
    }

    public static Vec3 ToVec3(this Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);

    public static Vector3 ToVector3(this Vec3 vector) => new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);

    // Unity drops a text asset's folder and extension.
    internal static string NameOf(TextAsset asset) => asset.name + ".yaml";

    // Runs a load that may read the given assets. Its warnings go to `warn`.
    internal static T Load<T>(IEnumerable<TextAsset> assets, Action<string> warn, Func<Host, T> load) {
        Host host = Host;
        host.ReadFile = ReadFile;
        host.Report = Report;
        Loading outer = loading;
        using (var pins = new Pins()) {
            TextAsset[] present = assets.Where(asset => asset != null).Distinct().ToArray();
            loading = new Loading { Assets = present, Warn = warn, Pins = pins };
            try {
                return load(host);
            } finally {
                loading = outer;
            }
        }
    }

    // The same for one asset, or none, whose warnings go to the console.
    internal static T Load<T>(TextAsset asset, UnityEngine.Object context, Func<Host, T> load) =>
        Load(new[] { asset }, text => Debug.LogWarning(Plain(text), context), load);

    // The console reads <b> and the like as markup, and a file's text may hold anything.
    internal static string Plain(string text) => text.Replace("<", "<\u200b");

    static bool ReadFile(IntPtr user, Text path, ref Bytes content) {
        string name = Path.GetFileNameWithoutExtension(path);
        TextAsset[] found = loading?.Assets.Where(asset => asset.name == name).ToArray();
        if (found == null || found.Length == 0)
            return false;
        if (found.Length > 1)
            throw new KartwitException($"two of the files are named '{name}'; rename one", Status.BadArgument);
        byte[] bytes = found[0].bytes;
        content = new Bytes { Data = loading.Pins.Array(bytes), Length = (UIntPtr)bytes.Length };
        return true;
    }

    static void Report(IntPtr user, ref Error diagnostic) {
        if (diagnostic.Status == Status.Ok)
            loading?.Warn(diagnostic.Text);
    }
}

}
